//! Boxing and unboxing of `Value`s, which cancel.
//!
//! A boxed number stays just its number until something needs the word. Unlike an object it has no
//! identity, so at a merge any `Value` that is known to hold a number can stand in for one.

use super::Optimiser;
use super::bounds::{FULL, between};
use super::state::{Def, Expr, State, Val, ZERO};
use super::virtuals::Object;
use tracewright_ir::jitcode::value::{self, Holding};
use tracewright_ir::jitcode::{Kind, Op};

fn holding(kind: Kind) -> Holding {
    if kind == Kind::Word { Holding::Int } else { Holding::Float }
}

impl State {
    pub fn unboxed(&self, val: Val) -> Option<(Kind, Val)> {
        if let Object::Number(kind, number) =
            *self.objects.get(&val.base).filter(|_| val.offset == 0)?
        {
            Some((kind, number))
        } else {
            None
        }
    }

    /// The kind of number that `val` is, if it needs no word: it has none, or that is a constant.
    pub fn wordless(&self, val: Val) -> Option<Kind> {
        let is_small = val.base == ZERO && value::to_small(val.offset as u64).is_some();
        self.unboxed(val).map(|(kind, _)| kind).or(is_small.then_some(Kind::Word))
    }

    /// The number of this kind that `val` is known to hold.
    pub fn number(&self, val: Val, kind: Kind) -> Option<Val> {
        match (self.unboxed(val), val.bits()) {
            (Some((own, number)), _) => Some(number).filter(|_| own == kind),
            (_, Some(word)) if kind == Kind::Word => value::to_small(word).map(Val::word),
            (_, Some(word)) => (value::holding(word) == Holding::Float)
                .then(|| Val::constant(value::to_float(word).to_bits(), kind)),
            _ => self.lookup(&Expr::new(Op::Unbox(kind), &[val])),
        }
    }
}

impl Optimiser<'_> {
    pub(super) fn box_number(&mut self, kind: Kind, number: Val) -> Val {
        if let Some(word) = number.bits().and_then(|bits| Op::Box(kind).fold(bits, bits)) {
            return Val::word(word as i64);
        }
        let name = self.new_var(Kind::Word, Def::UNKNOWN);
        self.state.objects.insert(name, Object::Number(kind, number));
        name.into()
    }

    pub(super) fn unbox(&mut self, kind: Kind, boxed: Val) -> Val {
        match self.state.number(boxed, kind) {
            Some(number) => self.resolve(number),
            None => self.emit_pure(Expr::new(Op::Unbox(kind), &[boxed]), FULL),
        }
    }

    pub(super) fn tag(&mut self, boxed: Val) -> Val {
        let known = match (self.state.unboxed(boxed), boxed.bits()) {
            (Some((kind, _)), _) => Some(holding(kind)),
            (_, Some(word)) => Some(value::holding(word)),
            _ => self.state.virtual_object(boxed).map(|_| Holding::Object),
        };
        let expr = Expr::new(Op::Tag, &[boxed]);
        known
            .map(|known| Val::word(known as i64))
            .or_else(|| self.recall(&expr))
            .unwrap_or_else(|| self.emit_pure(expr, between(0, 2)))
    }

    /// Emits the word for `val`, if that is a number which has none yet.
    pub(super) fn give_word(&mut self, val: Val) -> Option<Val> {
        let (kind, number) = self.state.unboxed(val.base.into())?;
        let word = self.emit(Op::Box(kind), &[number], FULL);
        self.state.objects.insert(val.base, Object::Escaped(word.base));
        self.state.known.insert(Expr::new(Op::Tag, &[word]), Val::word(holding(kind) as i64));
        self.state.known.insert(Expr::new(Op::Unbox(kind), &[word]), number);
        Some(word.plus(val.offset))
    }
}
