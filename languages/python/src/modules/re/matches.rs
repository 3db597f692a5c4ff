//! `re.Match`.

use super::backtrack::UNSET;
use super::pattern::{COPIED, RePattern, Search};
use super::subject::{Subject, range_of};
use super::template::Template;
use crate::prelude::*;

#[class]
pub struct ReMatch {
    base: Obj,
    pattern: Gc<RePattern>,
    object: Value,
    text: Option<Gc<Str>>,
    data: Option<Frozen<u8>>,
    pos: usize,
    endpos: usize,
    /// The offsets in bytes of each group's ends, and then the group that closed last.
    marks: Frozen<usize>,
}

impl ReMatch {
    pub fn create(py: Py, search: &Search, registers: &[usize]) -> Value {
        let Search { pattern, subject: Subject { object, text, data }, pos, endpos, .. } = *search;
        let marks = Frozen::from_slice(
            py.vm,
            &registers[..=pattern.engine().program.last_group_register()],
        );
        py.vm
            .alloc(ReMatch {
                base: py.base(&MATCH),
                pattern,
                object,
                text,
                data,
                pos,
                endpos,
                marks,
            })
            .boxed()
    }

    fn subject(&self) -> Subject {
        Subject { object: self.object, text: self.text, data: self.data }
    }

    fn group_count(&self) -> usize {
        self.marks.len() / 2 - 1
    }

    fn last_group(&self) -> Option<usize> {
        self.marks.last().copied().filter(|&group| group != UNSET)
    }

    fn number(&self, py: Py, key: Option<Value>) -> Raises<usize> {
        let Some(key) = key else { return Ok(0) };
        let number = match py.view::<Str>(key) {
            Some(name) => self.pattern.numbers.get_text(py.vm, name),
            None => py.try_integer(key)?,
        };
        let number = number.and_then(Value::as_int).map(|number| number as usize);
        number
            .filter(|&number| number <= self.group_count())
            .ok_or_else(|| error!(py, IndexError, "no such group"))
    }

    fn group(&self, py: Py, key: Option<Value>) -> Outcome {
        Ok(self.subject().group(py, &self.marks, self.number(py, key)?).unwrap_or(py.none))
    }

    /// The start of a group if `side` is 0, and its end if it is 1.
    fn edge(&self, py: Py, group: usize, side: usize) -> Value {
        match range_of(&self.marks, group) {
            Some(_) => py.count(self.subject().position_of(py, self.marks[2 * group + side])),
            None => py.int(-1),
        }
    }

    fn span(&self, py: Py, group: usize) -> Value {
        py.pair_of(py.vm, self.edge(py, group, 0), self.edge(py, group, 1))
    }
}

fn this(a: &Args) -> Gc<ReMatch> {
    a.this()
}

pub static MATCH: TypeDef = TypeDef::sealed("re.Match", &[METHODS, COPIED, crate::types::GENERIC]);

const METHODS: &[Def] = &[
    def("group(self, *)", |py, a| {
        if a.values.len() <= 2 {
            return this(a).group(py, a.optional(1));
        }
        let groups = py.new_list();
        for &key in &a.values[1..] {
            groups.append(py.vm, this(a).group(py, Some(key))?);
        }
        Ok(py.tuple_of(py.vm, groups.frozen(py.vm)))
    }),
    def("__getitem__(self, group)", |py, a| this(a).group(py, Some(a[1]))),
    def("start(self, group?)", |py, a| Ok(this(a).edge(py, this(a).number(py, a.optional(1))?, 0))),
    def("end(self, group?)", |py, a| Ok(this(a).edge(py, this(a).number(py, a.optional(1))?, 1))),
    def("span(self, group?)", |py, a| Ok(this(a).span(py, this(a).number(py, a.optional(1))?))),
    def("groups(self, default=)", |py, a| {
        let this = this(a);
        Ok(this.subject().groups(
            py,
            &this.marks,
            this.group_count(),
            a.optional(1).unwrap_or(py.none),
        ))
    }),
    def("groupdict(self, default=)", |py, a| {
        let (this, groups) = (this(a), py.new_dict());
        for (name, number) in this.pattern.numbers.pairs() {
            let group = this.subject().group(py, &this.marks, this.number(py, Some(number))?);
            groups.set_item(py, name, group.or(a.optional(1)).unwrap_or(py.none))?;
        }
        Ok(groups.boxed())
    }),
    def("expand(self, template!)", |py, a| {
        let (this, mut out) = (this(a), Vec::new());
        let template = Template::new(py, a[1], &this.pattern.engine().syntax)?;
        template.expand(py, &mut out, &this.subject(), &this.marks)?;
        Ok(this.subject().alike(py, &out))
    }),
    def("lastindex", |py, a| Ok(this(a).last_group().map_or(py.none, |group| py.count(group)))),
    def("lastgroup", |py, a| {
        Ok(this(a).last_group().map_or(py.none, |group| this(a).pattern.names[group]))
    }),
    def("string", |_, a| Ok(this(a).object)),
    def("re", |_, a| Ok(this(a).pattern.boxed())),
    def("pos", |py, a| Ok(py.count(this(a).pos))),
    def("endpos", |py, a| Ok(py.count(this(a).endpos))),
    def("regs", |py, a| {
        let spans: Vec<_> =
            (0..=this(a).group_count()).map(|group| this(a).span(py, group)).collect();
        Ok(py.tuple(&spans))
    }),
    def("__repr__(self)", |py, a| {
        let (span, text) = (py.show(this(a).span(py, 0))?, py.show(this(a).group(py, None)?)?);
        Ok(py.str(&format!("<re.Match object; span={span}, match={text:.50}>")))
    }),
];
