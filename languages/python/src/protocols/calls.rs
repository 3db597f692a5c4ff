//! Calls in full: with a dictionary of keywords, and with the reasons why arguments don't fit.

use crate::interpreter::calls::{call_any, call_bound, call_few, call_found, takes_self};
use crate::objects::callables::Binding;
use crate::prelude::*;
use crate::space::Special;
use crate::types::{class::TYPE, int::INT, object::OBJECT};

pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Py<'_> {
    pub fn call(self, callee: Value, arguments: &[Value]) -> Outcome {
        self.deeper("")?;
        let nth = |index| arguments.get(index).copied().unwrap_or(callee);
        if arguments.len() <= 3 {
            return call_few(self.vm, *self.cx, callee, arguments.len(), nth(0), nth(1), nth(2));
        }
        self.call_many(callee, arguments)
    }

    #[inline(never)]
    fn call_many(self, callee: Value, arguments: &[Value]) -> Outcome {
        call_any(self.vm, *self.cx, callee, None, arguments.len(), None, |index| arguments[index])
    }

    /// Calls what the class of `receiver` has as a special method.
    pub fn call_found(self, method: Value, receiver: Value, arguments: &[Value]) -> Outcome {
        self.deeper("")?;
        let nth = |index| arguments.get(index).copied().unwrap_or(receiver);
        if arguments.len() <= 2 {
            return call_found(
                self.vm,
                *self.cx,
                method,
                1 + arguments.len(),
                receiver,
                nth(0),
                nth(1),
            );
        }
        self.call(self.bound(method, Some(receiver), self.type_of(receiver))?, arguments)
    }

    /// Nothing if the class of `receiver` has no such method.
    pub fn call_special(
        self,
        receiver: Value,
        name: &str,
        arguments: &[Value],
    ) -> Raises<Option<Value>> {
        self.class_attribute(receiver, self.name(name))
            .map(|method| self.call_found(method, receiver, arguments))
            .transpose()
    }

    pub fn call_method(self, receiver: Value, name: &str, arguments: &[Value]) -> Outcome {
        self.call(self.get_attr(receiver, name)?, arguments)
    }

    /// Calls a function of the library, which is imported if need be.
    pub fn call_in(self, module: &str, function: &str, arguments: &[Value]) -> Outcome {
        let arguments = Frozen::from_slice(self.vm, arguments);
        self.call_method(self.library_module(module)?, function, &arguments)
    }

    pub fn is_callable(self, value: Value) -> bool {
        self.special_method(value, Special::Call).is_some()
    }

    /// The keys of `keywords` are strings, and the callee does not keep it.
    pub fn apply(self, callee: Value, arguments: &[Value], keywords: Option<Gc<Dict>>) -> Outcome {
        let keywords = keywords.filter(|keywords| keywords.size() > 0);
        if let Some(function) = callee.downcast::<Function>() {
            call_bound(
                self.vm,
                *self.cx,
                function,
                self.bind_arguments(function, arguments, keywords)?,
            )
        } else if let Some(builtin) = callee.downcast::<Builtin>() {
            self.apply_builtin(builtin, arguments, keywords)
        } else if let Some(method) = callee.downcast::<Method>() {
            self.apply_to(method.function, method.receiver, arguments, keywords)
        } else if let Some(method) = self.special_method(callee, Special::Call) {
            self.apply_found(method, callee, arguments, keywords)
        } else {
            raise!(self, TypeError, "'{}' object is not callable", self.type_name(callee))
        }
    }

    pub fn apply_to(
        self,
        callee: Value,
        first: Value,
        arguments: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Outcome {
        let inner = nested!(self, " while calling a Python object");
        match *arguments {
            [] => inner.apply(callee, &[first], keywords),
            [second] => inner.apply(callee, &[first, second], keywords),
            _ => inner.apply(callee, &Frozen::concat(self.vm, &[first], arguments), keywords),
        }
    }

    pub fn apply_found(
        self,
        method: Value,
        receiver: Value,
        arguments: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Outcome {
        if takes_self(method) {
            return self.apply_to(method, receiver, arguments, keywords);
        }
        let bound = self.bound(method, Some(receiver), self.type_of(receiver))?;
        nested!(self, " while calling a Python object").apply(bound, arguments, keywords)
    }

    /// `type.__call__`.
    pub fn construct(
        self,
        class: Gc<Type>,
        arguments: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Outcome {
        let new =
            class.lookup(self.vm, self.space(), self.special(Special::New)).unwrap_or(self.none);
        let object =
            self.apply_to(self.bound(new, None, class)?, class.boxed(), arguments, keywords)?;
        let asks_for_class = arguments.len() == 1 && class == self.class(&TYPE);
        if let Some(init) = self
            .special_method(object, Special::Init)
            .filter(|_| self.type_of(object).extends(class) && !asks_for_class)
        {
            let result = self.apply_found(init, object, arguments, keywords)?;
            if result != self.none {
                raise!(
                    self,
                    TypeError,
                    "__init__() should return None, not '{}'",
                    self.type_name(result)
                );
            }
        }
        Ok(object)
    }

    fn bind_arguments(
        self,
        function: Gc<Function>,
        arguments: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Raises<Array<Value>> {
        let (vm, frame, description) = (self.vm, function.code.frame, function.code.description);
        let values = Array::new(
            vm,
            frame.parameters + usize::from(frame.has_rest) + usize::from(frame.has_keywords),
            self.unbound,
        );
        let (given, rest) = arguments.split_at(arguments.len().min(frame.positional));
        values.copy_from_slice(vm, 0, given);
        if frame.has_rest {
            values.set(vm, frame.parameters, self.tuple(rest));
        }
        let others = frame.has_keywords.then(|| self.new_dict());
        others.inspect(|others| values.set(vm, values.len() - 1, others.boxed()));
        let title = || function.qualname(self).lossy().into_owned();
        let names = &description.variables[..frame.parameters];
        for (key, value) in keywords.iter().flat_map(|keywords| keywords.pairs()) {
            let name = self.text_of(self.plain(key))?;
            match (
                (description.positional_only..names.len()).find(|&index| names[index].equals(name)),
                others,
            ) {
                (Some(index), _) if values.get(index) == self.unbound => {
                    values.set(vm, index, value)
                }
                (Some(_), _) => raise!(
                    self,
                    TypeError,
                    "{}() got multiple values for argument '{}'",
                    title(),
                    name.lossy()
                ),
                (None, Some(others)) => others.set_text(vm, name, value),
                (None, None) => {
                    let is_named = |name: &&Gc<Str>| {
                        keywords.is_some_and(|keywords| keywords.get_text(vm, **name).is_some())
                    };
                    let misplaced: Vec<_> = names[..description.positional_only]
                        .iter()
                        .filter(is_named)
                        .map(|name| name.lossy())
                        .collect();
                    if !misplaced.is_empty() {
                        raise!(
                            self,
                            TypeError,
                            "{}() got some positional-only arguments passed as keyword arguments: '{}'",
                            title(),
                            misplaced.join(", ")
                        );
                    }
                    let candidates = names[description.positional_only..]
                        .iter()
                        .map(|name| name.lossy().into_owned());
                    return Err(self.unexpected_keyword(&title(), &name.lossy(), candidates));
                }
            }
        }
        let default = |index| function.default(self, index);
        if !rest.is_empty() && !frame.has_rest {
            let least = (0..frame.positional).take_while(|&index| default(index).is_none()).count();
            let takes = if least == frame.positional {
                format!("{least} positional argument{}", plural(least))
            } else {
                format!("from {least} to {} positional arguments", frame.positional)
            };
            let (count, named) = (
                arguments.len(),
                (frame.positional..frame.parameters)
                    .filter(|&index| values.get(index) != self.unbound)
                    .count(),
            );
            let also = if named > 0 {
                format!(
                    " positional argument{} (and {named} keyword-only argument{})",
                    plural(count),
                    plural(named)
                )
            } else {
                String::new()
            };
            raise!(
                self,
                TypeError,
                "{}() takes {takes} but {count}{also} {} given",
                title(),
                if count == 1 && named == 0 { "was" } else { "were" }
            );
        }
        for (kind, range) in [
            ("positional", given.len()..frame.positional),
            ("keyword-only", frame.positional..frame.parameters),
        ] {
            let absent = range.filter(|&index| values.get(index) == self.unbound);
            let missing = absent.filter(|&index| {
                default(index).map(|default| values.set(vm, index, default)).is_none()
            });
            let missing: Vec<_> =
                missing.map(|index| format!("'{}'", names[index].lossy())).collect();
            let list = match &missing[..] {
                [] => continue,
                [_] | [_, _] => missing.join(" and "),
                [earlier @ .., last] => format!("{}, and {last}", earlier.join(", ")),
            };
            raise!(
                self,
                TypeError,
                "{}() missing {} required {kind} argument{}: {list}",
                title(),
                missing.len(),
                plural(missing.len())
            );
        }
        Ok(values)
    }

    fn unexpected_keyword(
        self,
        title: &str,
        name: &str,
        candidates: impl Iterator<Item = String>,
    ) -> Raised {
        let distances = candidates.map(|each| (strsim::levenshtein(name, &each), each));
        let near = distances
            .filter(|(distance, each)| *distance > 0 && distance * 6 <= name.len() + each.len() + 3)
            .min_by_key(|near| near.0);
        let hint = near.map_or(String::new(), |near| format!(". Did you mean '{}'?", near.1));
        error!(self, TypeError, "{title}() got an unexpected keyword argument '{name}'{hint}")
    }

    #[inline(always)]
    pub fn apply_builtin(
        self,
        builtin: Gc<Builtin>,
        values: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Outcome {
        let mut first = values.first().copied().unwrap_or(self.unbound);
        let fits = (builtin.arity.least..=builtin.arity.most).contains(&values.len())
            && keywords.is_none();
        let is_exact = match (builtin.binding, builtin.owner) {
            (Binding::Static, _) | (_, None) => true,
            (Binding::Instance | Binding::Getter, Some(owner)) => {
                // An instance of a subclass holds a plain object of the class that has the method.
                first = self.plain(first);
                self.shape_of(first).class.get() == Some(owner)
            }
            (_, Some(owner)) => owner.boxed() == first,
        };
        if fits && is_exact {
            (builtin.def.run)(
                self,
                &Args { first, values, keywords, builtin, unbound: self.unbound },
            )
        } else {
            self.apply_builtin_carefully(builtin, values, keywords)
        }
    }

    #[inline(never)]
    fn apply_builtin_carefully(
        self,
        builtin: Gc<Builtin>,
        values: &[Value],
        keywords: Option<Gc<Dict>>,
    ) -> Outcome {
        let unsorted = keywords.filter(|&keywords| !builtin.arity.takes_as_they_are(keywords));
        let arranged =
            unsorted.map(|keywords| self.arrange(builtin, values, keywords)).transpose()?;
        let (values, keywords) =
            arranged.as_ref().map_or((values, keywords), |(values, keywords)| (values, *keywords));
        if !(builtin.arity.least..=builtin.arity.most).contains(&values.len()) {
            return Err(self.wrong_count(builtin, values.len()));
        }
        let mut args = Args {
            first: values.first().copied().unwrap_or(self.unbound),
            values,
            keywords,
            builtin,
            unbound: self.unbound,
        };
        let (Some(owner), false) = (builtin.owner, builtin.binding == Binding::Static) else {
            return (builtin.def.run)(self, &args);
        };
        if matches!(builtin.binding, Binding::Instance | Binding::Getter) {
            if !self.type_of(args.first).has_layout_of(owner) {
                raise!(
                    self,
                    TypeError,
                    "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
                    builtin.def.name(),
                    owner.title(),
                    self.type_name(args.first)
                );
            } else if std::ptr::eq(owner.built_in, &INT) {
                args.first = self.as_integer(args.first).unwrap_or(args.first);
            } else if !std::ptr::eq(owner.built_in, &OBJECT) {
                args.first = self.plain(args.first);
            }
            return (builtin.def.run)(self, &args);
        }
        let title = || format!("{}.{}", owner.title(), builtin.def.name());
        let Some(class) = args.first.downcast::<Type>() else {
            raise!(
                self,
                TypeError,
                "{}(X): X is not a type object ({})",
                title(),
                self.type_name(args.first)
            );
        };
        if !class.has_layout_of(owner) {
            raise!(
                self,
                TypeError,
                "{}({2}): {2} is not a subtype of {}",
                title(),
                owner.title(),
                class.title()
            );
        }
        let makes_its_own = owner.is_exception
            || std::ptr::eq(owner.built_in, &OBJECT)
            || std::ptr::eq(owner.built_in, &TYPE);
        if builtin.binding == Binding::Class || makes_its_own || class == owner {
            return (builtin.def.run)(self, &args);
        } else if !std::ptr::eq(class.built_in, owner.built_in) {
            raise!(
                self,
                TypeError,
                "{}({1}) is not safe, use {1}.__new__()",
                title(),
                class.title()
            );
        }
        Ok(self.instance_of(class, self.plain((builtin.def.run)(self, &args)?)))
    }

    /// A built-in object as an instance of `class`, which is its own or a subclass of that.
    pub fn instance_of(self, class: Gc<Type>, plain: Value) -> Value {
        if class.dict.is_none() {
            return plain;
        }
        self.adopt(self.vm.alloc(Derived { base: Instance::of(&self, class.instances), plain }))
    }

    /// Moves the keywords that name positional parameters to their places, and checks the others.
    fn arrange(
        self,
        builtin: Gc<Builtin>,
        values: &[Value],
        keywords: Gc<Dict>,
    ) -> Raises<(Frozen<Value>, Option<Gc<Dict>>)> {
        let (positional, named) = builtin.def.parameters();
        let (mut values, mut others, title) = (values.to_vec(), None, || builtin.title());
        let nameable = positional.clone().map(|parameter| parameter.strip_suffix(['=', '!']));
        for (key, value) in keywords.pairs() {
            let key = self.text_of(self.plain(key))?;
            let (name, known) = (key.lossy(), nameable.clone().flatten().chain(named.clone()));
            match nameable.clone().position(|parameter| parameter == Some(&name)) {
                Some(index) if values.get(index).is_some_and(|&given| given != self.unbound) => {
                    raise!(
                        self,
                        TypeError,
                        "argument for {}() given by name ('{name}') and position ({})",
                        title(),
                        index + usize::from(builtin.binding == Binding::Static)
                    );
                }
                Some(index) => {
                    values.resize(values.len().max(index + 1), self.unbound);
                    values[index] = value;
                }
                None if named.clone().any(|parameter| parameter == name || parameter == "**") => {
                    others.get_or_insert_with(|| self.new_dict()).set_text(self.vm, key, value)
                }
                None if known.clone().next().is_none() => {
                    raise!(self, TypeError, "{}() takes no keyword arguments", builtin.full_title())
                }
                None => {
                    return Err(self.unexpected_keyword(&title(), &name, known.map(String::from)));
                }
            }
        }
        if let Some(missing) = (0..builtin.arity.least)
            .find(|&index| values.get(index).is_none_or(|&value| value == self.unbound))
        {
            return Err(self.wrong_count(builtin, missing));
        }
        Ok((Frozen::from_slice(self.vm, &values), others))
    }

    #[cold]
    fn wrong_count(self, builtin: Gc<Builtin>, count: usize) -> Raised {
        let (own, (mut positional, _)) =
            (usize::from(builtin.binding != Binding::Static), builtin.def.parameters());
        let (title, full_title) = (builtin.title(), builtin.full_title());
        let Some(given) = count.checked_sub(own) else {
            return error!(self, TypeError, "unbound method {full_title}() needs an argument");
        };
        let (least, most) = (builtin.arity.least - own, builtin.arity.most - own);
        let takes_names = positional.clone().any(|parameter| parameter.ends_with(['=', '!']));
        let message = match positional.nth(count).and_then(|parameter| parameter.strip_suffix('!'))
        {
            Some(name) => {
                format!("{title}() missing required argument '{name}' (pos {})", given + 1)
            }
            None if most == 0 => format!("{full_title}() takes no arguments ({given} given)"),
            None if (least, most) == (1, 1) && builtin.binding != Binding::Constructor => {
                format!("{full_title}() takes exactly one argument ({given} given)")
            }
            None if takes_names && given > most => {
                format!("{title}() takes at most {most} argument{} ({given} given)", plural(most))
            }
            None if takes_names => format!(
                "{title}() takes at least {least} positional argument{} ({given} given)",
                plural(least)
            ),
            None if least == most => {
                format!("{title} expected {most} argument{}, got {given}", plural(most))
            }
            None if given < least => {
                format!("{title} expected at least {least} argument{}, got {given}", plural(least))
            }
            None => {
                format!("{title} expected at most {most} argument{}, got {given}", plural(most))
            }
        };
        error!(self, TypeError, "{message}")
    }
}

impl Builtin {
    /// Its name in messages.
    fn title(&self) -> String {
        match self.owner {
            Some(owner) if matches!(self.def.name(), "__new__" | "__init__") => {
                owner.name.get().lossy().into()
            }
            _ => self.def.name().into(),
        }
    }

    fn full_title(&self) -> String {
        match self.owner {
            Some(owner) if self.title() == self.def.name() => {
                format!("{}.{}", owner.name.get().lossy(), self.def.name())
            }
            None if self.module.get() != "builtins" => {
                format!("{}.{}", self.module.get(), self.def.name())
            }
            _ => self.title(),
        }
    }
}
