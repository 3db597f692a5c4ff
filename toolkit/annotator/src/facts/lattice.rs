//! What can be known about the values of a variable, beyond its static type.

use std::sync::Arc;
use tracewright_ir::DefId;

/// A larger set of classes is not tracked.
const MAX_CLASSES: usize = 8;

/// A set of values.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Fact {
    /// No value.
    #[default]
    Never,
    /// One scalar.
    Const(u64),
    /// References.
    Object {
        /// The exact classes, in order, or `None` for any that the static type allows.
        classes: Option<Arc<[DefId]>>,
        /// Whether null is among them.
        nullable: bool,
    },
    /// Tuples, structs, enums or function values.
    Variants {
        /// Variants that can occur, in order, with a fact for each field.
        known: Arc<[(usize, Vec<Fact>)]>,
        /// Whether the other variants can occur too.
        open: bool,
    },
    /// Any value of the static type that has no null in it.
    Any,
}

impl Fact {
    pub(crate) fn null() -> Fact {
        Fact::Object { classes: Some(Arc::new([])), nullable: true }
    }

    pub(crate) fn object(classes: &[DefId]) -> Fact {
        if classes.is_empty() {
            Fact::Never
        } else {
            Fact::Object { classes: Some(classes.into()), nullable: false }
        }
    }

    pub(crate) fn variant(index: usize, fields: Vec<Fact>) -> Fact {
        Fact::Variants { known: Arc::new([(index, fields)]), open: false }
    }

    pub(crate) fn boolean(may_be_true: bool, may_be_false: bool) -> Fact {
        if may_be_true && may_be_false { Fact::Any } else { Fact::Const(may_be_true.into()) }
    }

    /// Whether null is one of the values.
    pub fn is_nullable(&self) -> bool {
        matches!(self, Fact::Object { nullable: true, .. })
    }

    pub(crate) fn without_null(&self) -> Fact {
        match self {
            Fact::Object { classes: Some(classes), .. } => Fact::object(classes),
            Fact::Object { .. } => Fact::Any,
            other => other.clone(),
        }
    }

    /// Whether some of the values are of this variant.
    pub fn may_be_variant(&self, index: usize) -> bool {
        match self {
            Fact::Variants { known, open } => {
                *open || known.iter().any(|variant| variant.0 == index)
            }
            other => *other != Fact::Never,
        }
    }

    /// The variant that all the values have.
    pub fn only_variant(&self) -> Option<usize> {
        match self {
            Fact::Variants { known, open: false } if known.len() == 1 => Some(known[0].0),
            _ => None,
        }
    }

    /// What is known about one field of one variant.
    pub fn field(&self, variant: usize, field: usize) -> Fact {
        let listed = match self {
            Fact::Variants { known, .. } => known.iter().find(|known| known.0 == variant),
            _ => None,
        };
        match listed.and_then(|known| known.1.get(field)) {
            Some(fact) => fact.clone(),
            None if self.may_be_variant(variant) => Fact::Any,
            None => Fact::Never,
        }
    }

    /// The least fact that covers both.
    pub(crate) fn join(&self, other: &Fact) -> Fact {
        match (self, other) {
            (Fact::Never, only) | (only, Fact::Never) => only.clone(),
            _ if self == other => self.clone(),
            (Fact::Object { classes: a, .. }, Fact::Object { classes: b, .. }) => {
                let mut all = a.as_ref().zip(b.as_ref()).map(|(a, b)| [&a[..], b].concat());
                all.iter_mut().for_each(|all| {
                    all.sort_unstable();
                    all.dedup();
                });
                let classes = all.filter(|all| all.len() <= MAX_CLASSES).map(Arc::from);
                match (classes, self.is_nullable() || other.is_nullable()) {
                    (None, false) => Fact::Any,
                    (classes, nullable) => Fact::Object { classes, nullable },
                }
            }
            _ if self.is_nullable() || other.is_nullable() => {
                Fact::Object { classes: None, nullable: true }
            }
            (Fact::Variants { .. }, _) | (_, Fact::Variants { .. }) => self.join_variants(other),
            _ => Fact::Any,
        }
    }

    fn join_variants(&self, other: &Fact) -> Fact {
        let mut open = false;
        let mut shapes = Vec::new();
        for side in [self, other] {
            if let Fact::Variants { known, .. } = side {
                shapes.extend(known.iter().map(|(index, fields)| (*index, fields.len())));
            }
            open |= !matches!(side, Fact::Variants { open: false, .. });
        }
        shapes.sort_unstable();
        shapes.dedup_by_key(|shape| shape.0);
        let joined = shapes.into_iter().map(|(index, count)| {
            let fields = (0..count).map(|at| self.field(index, at).join(&other.field(index, at)));
            (index, fields.collect::<Vec<_>>())
        });
        // What `open` implies is left out, so that equal sets are equal facts.
        let known: Arc<[_]> =
            joined.filter(|(_, fields)| !open || fields.iter().any(|f| *f != Fact::Any)).collect();
        if open && known.is_empty() { Fact::Any } else { Fact::Variants { known, open } }
    }
}
