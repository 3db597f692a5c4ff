//! The table of diagnostic codes. A code keeps its meaning once it is released.

macro_rules! codes {
    ($($name:ident = $id:literal,)*) => {
        /// The kind of a diagnostic. [`Code::explanation`] describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code { $(#[doc = $id] $name,)* }

        impl Code {
            /// Every code, in order.
            pub const ALL: &[Code] = &[$(Code::$name,)*];

            /// The code as users see it, such as `TW0201`.
            pub fn id(self) -> &'static str {
                match self { $(Code::$name => $id,)* }
            }
        }
    };
}

codes! {
    Syntax = "TW0101",
    Limit = "TW0102",
    UnknownName = "TW0103",
    DuplicateName = "TW0104",
    Arity = "TW0105",
    UseBeforeAssignment = "TW0106",
    Malformed = "TW0107",
    OutsideSubset = "TW0108",
    NotFlowCode = "TW0109",
    NoEntry = "TW0110",
    TypeConflict = "TW0201",
    NoSuchAttribute = "TW0202",
    InfiniteType = "TW0203",
    LiteralRange = "TW0204",
    ImmutableWrite = "TW0205",
    NoLayout = "TW0206",
    NeverConstructed = "TW0301",
    NeverWritten = "TW0302",
    NeverReturns = "TW0303",
    CastNeverSucceeds = "TW0304",
    NoSuchOperation = "TW0305",
    AlwaysNull = "TW0306",
    ImpureElidable = "TW0401",
    RedGreen = "TW0402",
    LiveAcrossMergePoint = "TW0403",
    RegistersEscape = "TW0404",
    MalformedPortal = "TW0405",
    Unreached = "TW0501",
}

impl Code {
    /// The code with this id, in either case.
    pub fn parse(id: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.id().eq_ignore_ascii_case(id))
    }

    /// Whether translation goes on regardless.
    pub fn is_warning(self) -> bool {
        self == Code::Unreached
    }

    /// What the code means and how to mend it, in Markdown.
    pub fn explanation(self) -> &'static str {
        let mut sections = include_str!("explanations.md").split("### ");
        sections.find(|section| section.starts_with(self.id())).unwrap_or_default().trim_end()
    }
}
