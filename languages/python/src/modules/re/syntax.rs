//! The tree of a pattern, with its flags already applied.

use super::sets::Set;

pub const IGNORE_CASE: u32 = 2;
pub const LOCALE: u32 = 4;
pub const MULTILINE: u32 = 8;
pub const DOT_ALL: u32 = 16;
pub const UNICODE: u32 = 32;
pub const VERBOSE: u32 = 64;
pub const DEBUG: u32 = 128;
pub const ASCII: u32 = 256;
/// The flags that say what a letter is. They exclude one another.
pub const ALPHABETS: u32 = ASCII | UNICODE | LOCALE;

pub const UNBOUNDED: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    End,
    /// `$`, which also holds before a last newline.
    LastLineEnd,
    LineStart,
    LineEnd,
    Boundary {
        is_unicode: bool,
        is_wanted: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

/// Which letters are the same in either case.
#[derive(Clone, Copy, PartialEq)]
pub enum Folding {
    Exact,
    Ascii,
    Unicode,
}

#[derive(Clone, Copy)]
pub struct Times {
    pub least: usize,
    pub most: usize,
    pub greed: Greed,
}

pub enum Node {
    Literal(u32),
    Set(Set),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Group(usize, Box<Node>),
    Repeat(Times, Box<Node>),
    Atomic(Box<Node>),
    /// It starts `back` characters earlier.
    Look {
        back: usize,
        is_wanted: bool,
        body: Box<Node>,
    },
    Reference(usize, Folding),
    Conditional(usize, Box<[Node; 2]>),
}

/// The least and the most characters that something matches.
pub type Width = (usize, usize);

impl Node {
    /// `groups` has the widths of the groups that it refers to.
    pub fn width(&self, groups: &[Option<Width>]) -> Width {
        let widest = |nodes: &[Node]| {
            let widths = nodes.iter().map(|node| node.width(groups));
            widths.fold((UNBOUNDED, 0), |a: Width, b| (a.0.min(b.0), a.1.max(b.1)))
        };
        match self {
            Node::Literal(_) | Node::Set(_) => (1, 1),
            Node::Anchor(_) | Node::Look { .. } => (0, 0),
            Node::Sequence(nodes) => nodes
                .iter()
                .map(|node| node.width(groups))
                .fold((0, 0), |a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1))),
            Node::Either(nodes) => widest(nodes),
            Node::Conditional(_, nodes) => widest(&nodes[..]),
            Node::Group(_, body) | Node::Atomic(body) => body.width(groups),
            Node::Repeat(times, body) => {
                let (least, most) = body.width(groups);
                (least.saturating_mul(times.least), most.saturating_mul(times.most))
            }
            Node::Reference(group, _) => {
                groups.get(*group).copied().flatten().unwrap_or((0, UNBOUNDED))
            }
        }
    }
}

pub struct Syntax {
    pub root: Node,
    pub flags: u32,
    pub groups: usize,
    pub names: indexmap::IndexMap<String, usize>,
    /// How deeply its brackets nest.
    pub depth: usize,
    pub warnings: Vec<String>,
}

/// What is wrong with a pattern or a template.
pub enum Fault {
    /// With the position, in characters.
    Pattern(String, Option<usize>),
    Flags(&'static str),
    UnknownGroup(String),
    TooMany,
    TooDeep,
}

pub type Parsed<T> = Result<T, Fault>;

pub fn fault<T>(at: usize, message: impl Into<String>) -> Parsed<T> {
    Err(Fault::Pattern(message.into(), Some(at)))
}
