//! How built-in functions and classes are written in Rust.

use crate::objects::callables::Binding;
use crate::objects::sequences::Bytes;
use crate::prelude::*;
use std::borrow::Cow;

/// A larger object is a `MemoryError`.
const MAX_OBJECT_BYTES: usize = 1 << 35;
/// No limit on the heap is below the first, and no machine has less than the second.
const SMALL_OBJECT_BYTES: usize = 1 << 20;
const SURE_TO_FIT: usize = 1 << 28;
/// How often natives may be on the stack within one another, as `repr` is for nested containers.
const MAX_NESTING: u64 = 50_000;
/// Natives run guest code only while this much of the stack is left.
const STACK_MARGIN: usize = 1 << 20;

/// What a native runs in. It dereferences to the [`Space`], and has the protocols as methods.
///
/// A method that returns [`Raises`] may collect garbage, so across one no `Vec` may be all that holds
/// an object: use a [`List`] or a `Frozen`.
#[derive(Clone, Copy)]
pub struct Py<'a> {
    pub vm: &'a Vm,
    /// By reference, since two words are passed in registers, and copying three stalls the processor.
    pub cx: &'a Cx,
}

/// The same `Py`, one level further into a container. It returns the error if that is too deep.
macro_rules! nested {
    ($py:expr, $doing:expr) => {
        Py { vm: $py.vm, cx: &$py.deeper($doing)? }
    };
}
pub(crate) use nested;

impl std::ops::Deref for Py<'_> {
    type Target = Space;

    #[inline(always)]
    fn deref(&self) -> &Space {
        &self.cx.code.space
    }
}

pub trait Boxed {
    fn boxed(self) -> Value;
}

impl<T: Class> Boxed for Gc<T> {
    #[inline(always)]
    fn boxed(self) -> Value {
        Value::from_object(self)
    }
}

impl Boxed for Value {
    #[inline(always)]
    fn boxed(self) -> Value {
        self
    }
}

impl Boxed for f64 {
    #[inline(always)]
    fn boxed(self) -> Value {
        Value::from_float(self)
    }
}

impl Str {
    /// For messages, and for names that Rust takes. A surrogate is replaced.
    pub fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

impl<'a> Py<'a> {
    #[inline(always)]
    pub fn new(vm: &'a Vm, cx: &'a Cx) -> Py<'a> {
        Py { vm, cx }
    }

    #[inline(always)]
    pub fn space(self) -> Gc<Space> {
        self.cx.code.space
    }

    /// For going one level into a container.
    #[inline(always)]
    pub fn deeper(self, doing: &str) -> Raises<Cx> {
        if self.cx.depths >> 32 >= MAX_NESTING || self.vm.stack_left() < STACK_MARGIN {
            return Err(self.too_deep(doing));
        }
        Ok(Cx { depths: self.cx.depths + (1 << 32), ..*self.cx })
    }

    #[cold]
    fn too_deep(self, doing: &str) -> Raised {
        error!(self, RecursionError, "maximum recursion depth exceeded{doing}")
    }

    /// A native that runs for long calls this now and then.
    #[inline(always)]
    pub fn pause(self) -> Raises<()> {
        self.vm.poll();
        if self.vm.is_interrupted() {
            Err(crate::interpreter::errors::interruption(self.vm, *self.cx))
        } else {
            Ok(())
        }
    }

    /// `count`, if so many items of `size` bytes can be allocated.
    #[inline]
    pub fn affordable(self, count: usize, size: usize) -> Raises<usize> {
        match count.saturating_mul(size) {
            ..SMALL_OBJECT_BYTES => Ok(count),
            bytes => self.check_large(bytes).map(|()| count),
        }
    }

    #[inline(never)]
    fn check_large(self, bytes: usize) -> Raises<()> {
        // The system would end the process for more than it has.
        let is_beyond_machine = || {
            let system = rustix::system::sysinfo();
            (system.totalram + system.totalswap) * u64::from(system.mem_unit) < bytes as u64
        };
        if bytes > MAX_OBJECT_BYTES || bytes > SURE_TO_FIT && is_beyond_machine() {
            return Err(self.exception(&crate::types::exceptions::MemoryError, &[]));
        }
        Ok(self.vm.check_size(bytes))
    }

    pub fn name(self, text: &str) -> Gc<Name> {
        self.intern(self.vm, text.as_bytes())
    }

    pub fn class(self, class: &'static TypeDef) -> Gc<Type> {
        self.space().class(self.vm, class)
    }

    /// The `base` of a new object of a built-in class.
    pub fn base(self, class: &'static TypeDef) -> Obj {
        Obj::of(self.class(class).instances)
    }

    pub fn is_a(self, value: Value, class: &'static TypeDef) -> bool {
        self.type_of(value).extends(self.class(class))
    }

    pub fn type_name(self, value: Value) -> String {
        self.type_of(value).title()
    }

    #[inline(always)]
    pub fn bool(self, truth: bool) -> Value {
        self.truth_value(truth)
    }

    #[inline(always)]
    pub fn int(self, int: i64) -> Value {
        Value::from_int(self.vm, int)
    }

    #[inline(always)]
    pub fn count(self, count: usize) -> Value {
        self.int(count as i64)
    }

    #[inline]
    pub fn str(self, text: &str) -> Value {
        self.utf8(text.as_bytes())
    }

    #[inline]
    pub fn utf8(self, text: &[u8]) -> Value {
        self.string(self.vm, text).boxed()
    }

    pub fn bytes(self, bytes: &[u8]) -> Value {
        self.bytes_of(Frozen::from_slice(self.vm, bytes))
    }

    pub fn bytes_of(self, data: Frozen<u8>) -> Value {
        self.vm.alloc(Bytes { base: Obj::of(self.shapes.bytes), data }).boxed()
    }

    #[inline]
    pub fn tuple(self, items: &[Value]) -> Value {
        self.tuple_of(self.vm, Frozen::from_slice(self.vm, items))
    }

    pub fn list(self, items: &[Value]) -> Value {
        self.list_of(self.vm, Array::from_slice(self.vm, items)).boxed()
    }

    pub fn new_list(self) -> Gc<List> {
        self.list_of(self.vm, self.no_items)
    }

    pub fn new_dict(self) -> Gc<Dict> {
        Dict::with_shape(self.vm, self.shapes.dict)
    }

    pub fn or_none<T: Boxed>(self, object: Option<T>) -> Value {
        object.map_or(self.none, T::boxed)
    }

    /// `None`, for a native that only has an effect.
    pub fn done<T>(self, _: T) -> Value {
        self.none
    }
}

type Run = fn(Py, &Args) -> Outcome;

/// A built-in function, method or attribute.
///
/// Its signature is `name(parameters)`, or just `name` for an attribute. If the first parameter is
/// `self` or `cls`, it is a method or a class method. A parameter is positional and required, or ends
/// in `?` (optional), `=` (optional, and may be named) or `!` (required, and may be named). Those after
/// `*` (any number more) or `;` are optional keywords, and `**` takes any. An attribute that ends in `=`
/// can be set: then it gets the value too, or `unbound` to delete it.
pub struct Def {
    signature: &'static str,
    pub run: Run,
    pub intrinsic: Intrinsic,
}

pub const fn def(signature: &'static str, run: Run) -> Def {
    Def { signature, run, intrinsic: Intrinsic::Native }
}

/// How many positional arguments a built-in takes.
#[derive(Clone, Copy)]
pub struct Arity {
    pub least: usize,
    pub most: usize,
    /// The end of its signature, with its keywords. It is `None` if a positional parameter can be named too.
    pub keywords: Option<&'static str>,
}

impl Def {
    pub const fn inlined(self, intrinsic: Intrinsic) -> Def {
        Def { intrinsic, ..self }
    }

    pub fn name(&self) -> &'static str {
        let end = self.signature.bytes().position(|byte| byte == b'(' || byte == b'=');
        &self.signature[..end.unwrap_or(self.signature.len())]
    }

    pub fn is_named(&self, name: &[u8]) -> bool {
        self.signature
            .as_bytes()
            .strip_prefix(name)
            .is_some_and(|rest| matches!(rest.first(), None | Some(b'(' | b'=')))
    }

    #[inline(always)]
    pub fn starts_with(&self, prefix: &str) -> bool {
        self.signature.starts_with(prefix)
    }

    pub fn is_settable(&self) -> bool {
        self.signature.ends_with('=')
    }

    pub fn binding(&self) -> Binding {
        match &self.signature[self.name().len()..] {
            "" | "=" => Binding::Getter,
            _ if self.name() == "__new__" => Binding::Constructor,
            rest if rest.starts_with("(self") => Binding::Instance,
            rest if rest.starts_with("(cls") => Binding::Class,
            _ => Binding::Static,
        }
    }

    /// The positional parameters, and the keywords.
    pub fn parameters(
        &self,
    ) -> (
        impl Iterator<Item = &'static str> + Clone + use<>,
        impl Iterator<Item = &'static str> + Clone + use<>,
    ) {
        let all = self.signature[self.name().len()..].trim_matches(['(', ')']);
        let (positional, keywords) = match all.find(['*', ';']) {
            Some(at) if all[at..].starts_with("**") => all.split_at(at),
            Some(at) => (&all[..at], &all[at + 1..]),
            None => (all, ""),
        };
        let words = |text: &'static str| text.split([',', ' ']).filter(|word| !word.is_empty());
        (words(positional), words(keywords))
    }

    pub fn arity(&self) -> Arity {
        if self.binding() == Binding::Getter {
            return Arity { least: 1, most: 2, keywords: None };
        }
        let (positional, _) = self.parameters();
        let least = positional.clone().filter(|parameter| !parameter.ends_with(['?', '='])).count();
        let is_variadic = self.signature.split([',', ' ', '(', ')']).any(|word| word == "*");
        let keywords = self
            .signature
            .find(['*', ';'])
            .map(|at| &self.signature[at..])
            .filter(|_| !self.signature.contains(['=', '!']));
        Arity { least, most: if is_variadic { usize::MAX } else { positional.count() }, keywords }
    }
}

impl Arity {
    /// Whether these are all keywords of its own, which stay where they are.
    pub fn takes_as_they_are(self, given: Gc<Dict>) -> bool {
        let is_among = |known: &str, name: Gc<Str>| {
            known.as_bytes().split(|byte| b" ,)".contains(byte)).any(|word| word == name.bytes())
        };
        self.keywords.is_some_and(|known| {
            known.ends_with("**)")
                || given
                    .pairs()
                    .all(|(name, _)| name.downcast().is_some_and(|name| is_among(known, name)))
        })
    }
}

/// The arguments of a built-in, in the order of its parameters. `self` is the plain object.
pub struct Args<'a> {
    pub first: Value,
    pub values: &'a [Value],
    pub keywords: Option<Gc<Dict>>,
    pub builtin: Gc<Builtin>,
    pub unbound: Value,
}

impl std::ops::Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, index: usize) -> &Value {
        if index == 0 { &self.first } else { &self.values[index] }
    }
}

impl Args<'_> {
    /// `self`, which has been checked to be of the class that the method is in.
    #[inline(always)]
    pub fn this<T: Class>(&self) -> Gc<T> {
        self.first.downcast().expect("a method is called on its own class")
    }

    /// `self` as the caller has it, which may be an instance of a subclass.
    #[inline(always)]
    pub fn original(&self) -> Value {
        self.values[0]
    }

    #[inline(always)]
    pub fn optional(&self, index: usize) -> Option<Value> {
        self.values.get(index).copied().filter(|value| value.word() != self.unbound.word())
    }

    /// An optional argument that is not `None` either.
    #[inline(always)]
    pub fn given(&self, py: Py, index: usize) -> Option<Value> {
        self.optional(index).filter(|&value| value != py.none)
    }

    pub fn keyword(&self, name: &str) -> Option<Value> {
        let is_it =
            |key: Value| key.downcast::<Str>().is_some_and(|key| key.bytes() == name.as_bytes());
        self.keywords?.pairs().find(|pair| is_it(pair.0)).map(|pair| pair.1)
    }

    pub fn int_or(&self, py: Py, index: usize, default: i64) -> Raises<i64> {
        self.optional(index).map_or(Ok(default), |value| py.to_index(value))
    }

    pub fn flag(&self, py: Py, name: &str) -> Raises<bool> {
        self.keyword(name).map_or(Ok(false), |value| py.truth(value))
    }

    /// An argument that must be a string.
    pub fn text(&self, py: Py, index: usize) -> Raises<Gc<Str>> {
        py.view(self[index]).ok_or_else(|| {
            let (name, found) = (self.builtin.def.name(), py.type_name(self[index]));
            let number = index + usize::from(self.builtin.binding == Binding::Static);
            let alone = self.builtin.arity.most == index + 1 && number == 1;
            let number = if alone { String::new() } else { format!(" {number}") };
            error!(
                py,
                TypeError,
                "{name}() argument{number} must be str, not {}",
                if found == "NoneType" { "None" } else { &found }
            )
        })
    }

    /// For an attribute that can be set: what it is being set to, if it is.
    pub fn assigned(&self, py: Py) -> Raises<Option<Value>> {
        if self.values.len() > 1 && self.optional(1).is_none() {
            raise!(py, TypeError, "cannot delete attribute '{}'", self.builtin.def.name());
        }
        Ok(self.optional(1))
    }
}

/// A built-in class.
pub struct TypeDef {
    /// With its module, unless that is `builtins`.
    pub name: &'static str,
    pub base: Option<&'static TypeDef>,
    pub members: &'static [&'static [Def]],
    pub is_final: bool,
    pub is_hashable: bool,
}

impl TypeDef {
    /// A class that can't be subclassed.
    pub const fn sealed(name: &'static str, members: &'static [&'static [Def]]) -> TypeDef {
        TypeDef {
            name,
            base: Some(&crate::types::object::OBJECT),
            members,
            is_final: true,
            is_hashable: true,
        }
    }

    pub const fn open(name: &'static str, members: &'static [&'static [Def]]) -> TypeDef {
        TypeDef { is_final: false, ..TypeDef::sealed(name, members) }
    }

    pub const fn unhashable(self) -> TypeDef {
        TypeDef { is_hashable: false, ..self }
    }

    pub fn address(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }

    pub fn is_within(&'static self, ancestor: &TypeDef) -> bool {
        std::iter::successors(Some(self), |class| class.base)
            .any(|class| std::ptr::eq(class, ancestor))
    }

    /// Its own member of this name. The `__hash__` of a class that is not hashable has no definition.
    pub fn member(&self, name: &[u8]) -> Option<Option<&'static Def>> {
        if !self.is_hashable && name == b"__hash__" {
            return Some(None);
        }
        self.members.iter().copied().flatten().find(|member| member.is_named(name)).map(Some)
    }

    pub fn member_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.members
            .iter()
            .copied()
            .flatten()
            .map(Def::name)
            .chain((!self.is_hashable).then_some("__hash__"))
    }
}
