//! `re.Pattern`.

use super::backtrack::Memory;
use super::engine::{Cursor, Engine, Mode, with_memory};
use super::matches::ReMatch;
use super::subject::Subject;
use super::syntax::{self, Syntax};
use super::template::Template;
use crate::prelude::*;
use crate::types::iterators::{self, ITERATOR};

/// Roughly what a pattern takes outside the heap, for each byte of its source.
const CHARGE_PER_BYTE: usize = 256;

#[class]
pub struct RePattern {
    base: Obj,
    source: Value,
    /// The numbers of the groups, by their names.
    pub numbers: Gc<Dict>,
    /// The name of each group, or `None`.
    pub names: Frozen<Value>,
    #[native]
    compiled: Box<Engine>,
}

impl RePattern {
    pub fn create(py: Py, source: Subject, syntax: Syntax) -> Value {
        let (numbers, mut names) = (py.new_dict(), vec![py.none; syntax.groups + 1]);
        for (name, &group) in &syntax.names {
            let name = py.string(py.vm, name.as_bytes());
            numbers.set_text(py.vm, name, py.count(group));
            names[group] = name.boxed();
        }
        let (base, names) = (py.base(&PATTERN), Frozen::from_slice(py.vm, &names));
        let compiled = Box::new(Engine::new(syntax, source.is_bytes()));
        let create = || RePattern { base, source: source.object, numbers, names, compiled };
        py.vm.alloc_charged(CHARGE_PER_BYTE * source.bytes().len(), create).boxed()
    }

    pub fn engine(&self) -> &Engine {
        &self.compiled
    }

    fn flags(&self) -> u32 {
        self.compiled.syntax.flags
    }
}

/// A pattern on its way through a subject.
#[derive(Clone, Copy)]
pub struct Search {
    pub pattern: Gc<RePattern>,
    pub subject: Subject,
    pub pos: usize,
    pub endpos: usize,
    /// The offset of `endpos`.
    end: usize,
    cursor: Cursor,
}

impl Search {
    #[inline]
    fn new(
        py: Py,
        pattern: Gc<RePattern>,
        object: Value,
        bounds: [Option<Value>; 2],
    ) -> Raises<Search> {
        let bound = |index: usize, default| bounds[index].map_or(Ok(default), |it| py.to_index(it));
        let bounds = [bound(0, 0)?, bound(1, i64::MAX)?];
        let Some(subject) = Subject::of(py, object)? else {
            raise!(
                py,
                TypeError,
                "expected string or bytes-like object, got '{}'",
                py.type_name(object)
            );
        };
        match (pattern.engine().program.is_bytes, subject.is_bytes()) {
            (true, false) => {
                raise!(py, TypeError, "cannot use a bytes pattern on a string-like object")
            }
            (false, true) => {
                raise!(py, TypeError, "cannot use a string pattern on a bytes-like object")
            }
            _ => {}
        }
        let [pos, endpos] = bounds.map(|bound| (bound.max(0) as usize).min(subject.characters()));
        let cursor = Cursor { at: subject.offset_of(py, pos), must_advance: false };
        Ok(Search { pattern, subject, pos, endpos, end: subject.offset_of(py, endpos), cursor })
    }

    /// For the arguments `string`, `pos` and `endpos`.
    #[inline]
    fn bounded(py: Py, a: &Args) -> Raises<Search> {
        Search::new(py, a.this(), a[1], [a.optional(2), a.optional(3)])
    }

    #[inline]
    fn advance(&mut self, py: Py, memory: &mut Memory, mode: Mode) -> Raises<bool> {
        let text = (&self.subject.bytes()[..self.end], self.subject.is_wide());
        self.pattern.engine().find(py, memory, text, &mut self.cursor, mode)
    }

    fn next_match(&mut self, py: Py, mode: Mode) -> Raises<Option<Value>> {
        with_memory(|memory| {
            Ok(self
                .advance(py, memory, mode)?
                .then(|| ReMatch::create(py, self, &memory.registers)))
        })
    }

    /// Visits the registers of the first `limit` matches, or of all if that is 0, and counts them.
    fn each(
        mut self,
        py: Py,
        limit: i64,
        mut visit: impl FnMut(&[usize]) -> Raises<()>,
    ) -> Raises<i64> {
        with_memory(|memory| {
            let mut count = 0;
            while (limit == 0 || count < limit) && self.advance(py, memory, Mode::Search)? {
                visit(&memory.registers)?;
                py.pause()?;
                count += 1;
            }
            Ok(count)
        })
    }
}

fn first_match(py: Py, a: &Args, mode: Mode) -> Outcome {
    Ok(Search::bounded(py, a)?.next_match(py, mode)?.unwrap_or(py.none))
}

fn find_all(py: Py, a: &Args) -> Outcome {
    let (search, found) = (Search::bounded(py, a)?, py.new_list());
    let (subject, groups) = (search.subject, search.pattern.engine().program.groups);
    let empty = subject.alike(py, &[]);
    search.each(py, 0, |marks| {
        let item = match groups {
            0 | 1 => subject.group(py, marks, groups).unwrap_or(empty),
            _ => subject.groups(py, marks, groups, empty),
        };
        found.append(py.vm, item);
        Ok(())
    })?;
    Ok(found.boxed())
}

fn split(py: Py, a: &Args) -> Outcome {
    let limit = a.int_or(py, 2, 0)?;
    let (search, parts, mut done) = (Search::new(py, a.this(), a[1], [None; 2])?, py.new_list(), 0);
    let (subject, groups) = (search.subject, search.pattern.engine().program.groups);
    search.each(py, limit, |marks| {
        parts.append(py.vm, subject.part(py, done..marks[0]));
        (1..=groups).for_each(|group| {
            parts.append(py.vm, subject.group(py, marks, group).unwrap_or(py.none))
        });
        done = marks[1];
        Ok(())
    })?;
    parts.append(py.vm, subject.part(py, done..search.end));
    Ok(parts.boxed())
}

/// The new text, and how many matches were replaced.
fn substitute(py: Py, a: &Args) -> Raises<(Value, i64)> {
    let (pattern, limit) = (a.this::<RePattern>(), a.int_or(py, 3, 0)?);
    let is_function = !a[1].is::<Str>() && py.is_callable(a[1]);
    let template =
        if is_function { None } else { Some(Template::new(py, a[1], &pattern.engine().syntax)?) };
    let search = Search::new(py, pattern, a[2], [None; 2])?;
    let (subject, mut out, mut done, mut pieces) = (search.subject, Vec::new(), 0, 0);
    let count = search.each(py, limit, |marks| {
        out.extend_from_slice(&subject.bytes()[done..marks[0]]);
        py.affordable(out.len(), 1)?;
        pieces += usize::from(done < marks[0]);
        done = marks[1];
        if let Some(template) = &template {
            return template.expand(py, &mut out, &subject, marks);
        }
        let piece = nested!(py, "").call(a[1], &[ReMatch::create(py, &search, marks)])?;
        if piece != py.none {
            let text = Subject::of(py, piece)?.filter(|text| text.is_bytes() == subject.is_bytes());
            out.extend_from_slice(text.ok_or_else(|| subject.mismatch(py, pieces, piece))?.bytes());
            pieces += 1;
        }
        Ok(())
    })?;
    if count == 0 {
        return Ok((subject.part(py, 0..search.end), 0));
    }
    out.extend_from_slice(&subject.bytes()[done..]);
    Ok((subject.alike(py, &out), count))
}

/// A [`Search`] that is kept between calls.
#[class]
pub struct ReScanner {
    base: Obj,
    pattern: Gc<RePattern>,
    object: Value,
    text: Option<Gc<Str>>,
    data: Option<Frozen<u8>>,
    pos: usize,
    endpos: usize,
    end: usize,
    at: Field<usize>,
    must_advance: Field<bool>,
}

impl ReScanner {
    fn create(py: Py, a: &Args) -> Outcome {
        let Search { pattern, subject: Subject { object, text, data }, pos, endpos, end, cursor } =
            Search::bounded(py, a)?;
        let (base, at, must_advance) =
            (py.base(&SCANNER), Field::new(cursor.at), Field::new(false));
        Ok(py
            .vm
            .alloc(ReScanner {
                base,
                pattern,
                object,
                text,
                data,
                pos,
                endpos,
                end,
                at,
                must_advance,
            })
            .boxed())
    }

    fn next_match(&self, py: Py, mode: Mode) -> Raises<Option<Value>> {
        let ReScanner { pattern, object, text, data, pos, endpos, end, .. } = *self;
        let cursor = Cursor { at: self.at.get(), must_advance: self.must_advance.get() };
        let mut search =
            Search { pattern, subject: Subject { object, text, data }, pos, endpos, end, cursor };
        let found = search.next_match(py, mode)?;
        self.at.set(py.vm, if found.is_some() { search.cursor.at } else { end + 1 });
        self.must_advance.set(py.vm, search.cursor.must_advance);
        Ok(found)
    }
}

fn scan(py: Py, a: &Args, mode: Mode) -> Outcome {
    Ok(a.this::<ReScanner>().next_match(py, mode)?.unwrap_or(py.none))
}

static MATCH_ITERATOR: TypeDef = TypeDef::sealed("callable_iterator", &[ITERATOR]);
static SCANNER: TypeDef = TypeDef::sealed(
    "_sre.SRE_Scanner",
    &[&[
        def("match(self)", |py, a| scan(py, a, Mode::Prefix)),
        def("prefixmatch(self)", |py, a| scan(py, a, Mode::Prefix)),
        def("search(self)", |py, a| scan(py, a, Mode::Search)),
        def("pattern", |_, a| Ok(a.this::<ReScanner>().pattern.boxed())),
    ]],
);

fn repr(py: Py, a: &Args) -> Outcome {
    const NAMES: [&str; 8] =
        ["IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII"];
    let flags = this(a).flags() & !syntax::UNICODE;
    let named = NAMES.iter().enumerate().filter(|(index, _)| flags & 2 << index != 0);
    let mut parts: Vec<_> = named.map(|(_, name)| format!("re.{name}")).collect();
    let unnamed = flags & !0x1fe;
    parts.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
    let comma = if parts.is_empty() { "" } else { ", " };
    Ok(py.str(&format!("re.compile({:.200}{comma}{})", py.show(this(a).source)?, parts.join("|"))))
}

fn this(a: &Args) -> Gc<RePattern> {
    a.this()
}

/// For what never changes, and so is its own copy.
pub const COPIED: &[Def] =
    &[def("__copy__(self)", |_, a| Ok(a[0])), def("__deepcopy__(self, memo)", |_, a| Ok(a[0]))];

pub static PATTERN: TypeDef =
    TypeDef::sealed("re.Pattern", &[METHODS, COPIED, crate::types::GENERIC]);

const METHODS: &[Def] = &[
    def("match(self, string!, pos=, endpos=)", |py, a| first_match(py, a, Mode::Prefix)),
    def("prefixmatch(self, string!, pos=, endpos=)", |py, a| first_match(py, a, Mode::Prefix)),
    def("fullmatch(self, string!, pos=, endpos=)", |py, a| first_match(py, a, Mode::Whole)),
    def("search(self, string!, pos=, endpos=)", |py, a| first_match(py, a, Mode::Search)),
    def("findall(self, string!, pos=, endpos=)", find_all),
    def("finditer(self, string!, pos=, endpos=)", |py, a| {
        Ok(iterators::native(
            py,
            &MATCH_ITERATOR,
            ReScanner::create(py, a)?,
            py.none,
            |py, this| {
                this.source
                    .downcast::<ReScanner>()
                    .map_or(Ok(None), |it| it.next_match(py, Mode::Search))
            },
        ))
    }),
    def("scanner(self, string!, pos=, endpos=)", ReScanner::create),
    def("split(self, string!, maxsplit=)", split),
    def("sub(self, repl!, string!, count=)", |py, a| Ok(substitute(py, a)?.0)),
    def("subn(self, repl!, string!, count=)", |py, a| {
        substitute(py, a).map(|(text, count)| py.pair_of(py.vm, text, py.int(count)))
    }),
    def("pattern", |_, a| Ok(this(a).source)),
    def("flags", |py, a| Ok(py.int((this(a).flags() as i32).into()))),
    def("groups", |py, a| Ok(py.count(this(a).engine().program.groups))),
    def("groupindex", |py, a| {
        Ok(match this(a).numbers {
            numbers if numbers.size() == 0 => py.new_dict().boxed(),
            numbers => crate::types::dict::proxy(py, numbers.boxed()),
        })
    }),
    def("__repr__(self)", repr),
    def("__hash__(self)", |py, a| {
        Ok(py.int(((py.hash(this(a).source)? >> 2) ^ u64::from(this(a).flags())) as i64))
    }),
    def("__eq__(self, other)", |py, a| {
        let Some(other) = a[1].downcast::<RePattern>() else { return Ok(py.not_implemented) };
        Ok(py.bool(this(a).flags() == other.flags() && py.equal(this(a).source, other.source)?))
    }),
];
