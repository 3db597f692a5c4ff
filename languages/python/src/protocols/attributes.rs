//! Getting, setting and deleting attributes, in full.

use crate::objects::callables::{Binding, Super, Wrapper};
use crate::objects::dict::Module;
use crate::prelude::*;
use crate::space::Special;
use crate::types::{descriptors, exceptions::AttributeError, functions, module};

impl TypeDef {
    /// Its objects keep their attributes in a dictionary, and so do those of its subclasses.
    pub fn has_own_dict(&self) -> bool {
        [
            &functions::FUNCTION,
            &module::MODULE,
            &descriptors::STATIC_METHOD,
            &descriptors::CLASS_METHOD,
        ]
        .iter()
        .any(|class| std::ptr::eq(self, *class))
    }
}

impl Py<'_> {
    pub fn class_attribute(self, object: Value, name: Gc<Name>) -> Option<Value> {
        self.type_of(object).lookup(self.vm, self.space(), name)
    }

    pub fn special_method(self, object: Value, special: Special) -> Option<Value> {
        self.class_attribute(object, self.special(special))
    }

    /// What `value` gives when it is found in `class`, for `instance` or for the class itself.
    pub fn bound(self, value: Value, instance: Option<Value>, class: Gc<Type>) -> Outcome {
        let method = |receiver| Ok(self.bind(self.vm, value, receiver));
        if let Some(function) = value.downcast::<Function>() {
            return instance.filter(|_| function.binds()).map_or(Ok(value), method);
        }
        match (value.downcast::<Builtin>(), instance) {
            (Some(builtin), _) if builtin.binding == Binding::Class => method(class.boxed()),
            (Some(builtin), Some(instance)) if builtin.binding == Binding::Instance => {
                method(instance)
            }
            (Some(builtin), Some(instance)) if builtin.binding == Binding::Getter => {
                self.apply_builtin(builtin, &[instance], None)
            }
            (Some(_), _) => Ok(value),
            _ => match self.special_method(value, Special::Get) {
                Some(get) => nested!(self, "")
                    .call(get, &[value, instance.unwrap_or(self.none), class.boxed()]),
                None => Ok(value),
            },
        }
    }

    /// The dictionary of a function, a module or a method wrapper.
    pub fn own_dict(self, object: Value) -> Option<Gc<Dict>> {
        let module = || self.view::<Module>(object).map(|module| module.dict);
        let wrapper = || self.view::<Wrapper>(object).map(|wrapper| wrapper.dict);
        object
            .downcast::<Function>()
            .map(|function| function.dictionary(self))
            .or_else(module)
            .or_else(wrapper)
    }

    /// `object.__getattribute__`, which also serves classes, modules and `super`.
    pub fn default_attribute(self, object: Value, name: Gc<Name>) -> Raises<Option<Value>> {
        let (vm, space, class) = (self.vm, self.space(), self.type_of(object));
        if let Some(proxy) =
            self.view::<Super>(object).filter(|_| name.text.bytes() != b"__class__")
            && let [Some(start), Some(within)] =
                [0, 1].map(|index| proxy.shape.keys.get(index)?.downcast::<Type>())
            && let Some(value) =
                within.cell_after(vm, space, start, name).and_then(|cell| cell.read())
        {
            return self
                .bound(
                    value,
                    Some(proxy.receiver).filter(|&receiver| receiver != within.boxed()),
                    within,
                )
                .map(Some);
        }
        let inherited = class.lookup(vm, space, name);
        let bind = |value| self.bound(value, Some(object), class).map(Some);
        let has_priority = |&value: &Value| {
            self.is_data_descriptor(vm, value) && self.special_method(value, Special::Get).is_some()
        };
        if let Some(descriptor) = inherited.filter(has_priority) {
            return bind(descriptor);
        }
        let own = match (object.downcast::<Type>(), self.own_dict(object)) {
            (Some(own), _) => {
                own.lookup(vm, space, name).map(|value| self.bound(value, None, own)).transpose()?
            }
            (_, Some(dict)) => dict.get_text(vm, name.text),
            _ => object.downcast::<Instance>().and_then(|instance| {
                instance
                    .slot_value(name.boxed())
                    .or_else(|| instance.moved(&self)?.get_text(vm, name.text))
            }),
        };
        match (own, inherited) {
            (Some(_), _) => Ok(own),
            (_, Some(value)) => bind(value),
            _ if let Some(method) = object.downcast::<Method>() => {
                self.optional_attribute(method.function, name)
            }
            _ if let Some(module) = self.view::<Module>(object) => {
                match crate::modules::import::resolve_lazy(self, module.dict, name.text)? {
                    None if module.dict == self.builtins => {
                        crate::modules::builtins::load_late(self, &name.text.lossy())
                    }
                    None => module
                        .dict
                        .named("__getattr__")
                        .map(|fallback| self.call(fallback, &[name.text.boxed()]))
                        .transpose(),
                    found => Ok(found),
                }
            }
            _ => Ok(None),
        }
    }

    /// With `__getattribute__` and `__getattr__`. A missing attribute may or may not be an error.
    fn find_attribute(self, object: Value, name: Gc<Name>) -> Raises<Option<Value>> {
        let ask = |special| {
            self.special_method(object, special)
                .map(|method| self.call_found(method, object, &[name.text.boxed()]))
        };
        let is_custom =
            self.type_of(object).overrides(self.vm, self.space(), Special::GetAttribute);
        let found = if is_custom {
            ask(Special::GetAttribute).transpose()
        } else {
            self.default_attribute(object, name)
        };
        match found {
            Ok(Some(_)) => found,
            Err(raised) if !raised.is_a(self, &AttributeError) => found,
            _ => ask(Special::GetAttr).map_or(found, |outcome| outcome.map(Some)),
        }
    }

    pub fn attribute(self, object: Value, name: Gc<Name>) -> Outcome {
        let missing = match self.find_attribute(object, name) {
            Ok(Some(value)) => return Ok(value),
            Err(raised)
                if !raised.is_a(self, &AttributeError)
                    || raised.detail(self, "name") != self.none =>
            {
                return Err(raised);
            }
            Err(raised) => raised,
            Ok(None) => self.no_attribute(object, name),
        };
        Err(missing.with_detail(self, "name", name.text.boxed()).with_detail(self, "obj", object))
    }

    pub fn optional_attribute(self, object: Value, name: Gc<Name>) -> Raises<Option<Value>> {
        self.find_attribute(object, name).or_else(|raised| {
            if raised.is_a(self, &AttributeError) { Ok(None) } else { Err(raised) }
        })
    }

    pub fn get_attr(self, object: Value, name: &str) -> Outcome {
        self.attribute(object, self.name(name))
    }

    pub fn find_attr(self, object: Value, name: &str) -> Raises<Option<Value>> {
        self.optional_attribute(object, self.name(name))
    }

    pub fn set_attr(self, object: Value, name: &str, value: Value) -> Raises<()> {
        self.change_attribute(object, self.name(name), Some(value))
    }

    /// The name that a guest value stands for.
    pub fn to_name(self, name: Value) -> Raises<Gc<Name>> {
        let text = self.view::<Str>(name).ok_or_else(|| {
            error!(self, TypeError, "attribute name must be string, not '{}'", self.type_name(name))
        })?;
        Ok(self.intern(self.vm, text.bytes()))
    }

    pub fn no_attribute(self, object: Value, name: Gc<Name>) -> Raised {
        let module = || self.view::<Module>(object)?.dict.named("__name__")?.downcast::<Str>();
        let owner = match (object.downcast::<Type>(), module()) {
            (Some(class), _) => format!("type object '{}'", class.title()),
            (_, Some(module)) => format!("module '{}'", module.lossy()),
            _ => format!("'{}' object", self.type_name(object)),
        };
        error!(self, AttributeError, "{owner} has no attribute '{}'", name.text.lossy())
    }

    /// Sets an attribute, or deletes it if there is no value.
    pub fn change_attribute(
        self,
        object: Value,
        name: Gc<Name>,
        value: Option<Value>,
    ) -> Raises<()> {
        let special =
            if value.is_some() { self.special(Special::SetAttr) } else { self.name("__delattr__") };
        let method = self.class_attribute(object, special);
        match method.filter(|_| !crate::interpreter::operators::is_from_object(method)) {
            Some(method) => self
                .call_found(
                    method,
                    object,
                    &[name.text.boxed(), value.unwrap_or(object)]
                        [..1 + usize::from(value.is_some())],
                )
                .map(drop),
            None => self.default_change(object, name, value),
        }
    }

    /// `object.__setattr__` and `object.__delattr__`.
    pub fn default_change(self, object: Value, name: Gc<Name>, value: Option<Value>) -> Raises<()> {
        let (vm, class) = (self.vm, self.type_of(object));
        if let Some(own) = object.downcast::<Type>().filter(|own| own.dict.is_none()) {
            raise!(
                self,
                TypeError,
                "cannot set '{}' attribute of immutable type '{}'",
                name.text.lossy(),
                own.title()
            );
        }
        let inherited = class.lookup(vm, self.space(), name);
        if let Some(descriptor) = inherited.filter(|&value| self.is_data_descriptor(vm, value)) {
            let special = if value.is_some() { Special::Set } else { Special::Delete };
            let Some(method) = self.special_method(descriptor, special) else {
                raise!(self, AttributeError, "{}", self.special(special).text.lossy())
            };
            return self
                .call_found(
                    method,
                    descriptor,
                    &[object, value.unwrap_or(object)][..1 + usize::from(value.is_some())],
                )
                .map(drop);
        }
        let instance = object.downcast::<Instance>().filter(|_| class.instances_have_dict);
        let existed = match (object.downcast::<Type>(), self.own_dict(object), instance, value) {
            (Some(own), ..) => own.assign(self, name, value),
            (_, Some(dict), _, Some(value)) => return Ok(dict.set_text(vm, name.text, value)),
            (_, Some(dict), _, None) => dict.remove_text(vm, name.text).is_some(),
            (_, _, Some(instance), Some(value)) => {
                return Ok(instance.assign(self, name.boxed(), value));
            }
            (_, _, Some(instance), None) => {
                instance.remove_slot(self, name.boxed())
                    || instance
                        .moved(&self)
                        .and_then(|dict| dict.remove_text(vm, name.text))
                        .is_some()
            }
            _ if inherited.is_some() => raise!(
                self,
                AttributeError,
                "'{}' object attribute '{}' is read-only",
                class.title(),
                name.text.lossy()
            ),
            _ => raise!(
                self,
                AttributeError,
                "'{}' object has no attribute '{}' and no __dict__ for setting new attributes",
                class.title(),
                name.text.lossy()
            ),
        };
        if existed || value.is_some() { Ok(()) } else { Err(self.no_attribute(object, name)) }
    }
}
