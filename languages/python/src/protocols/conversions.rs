//! Asking an object for its truth, its length, its number or its text.

use crate::bytecode::Operator;
use crate::interpreter::errors::key_error;
use crate::interpreter::{items, operators};
use crate::library::integer::{self, is_integer};
use crate::prelude::*;

impl Py<'_> {
    #[inline]
    pub fn truth(self, value: Value) -> Raises<bool> {
        operators::truth(self.vm, *self.cx, value)
    }

    pub fn length(self, value: Value) -> Raises<usize> {
        let length = operators::plain_length(value).map_or_else(
            || operators::asked_length(self.vm, *self.cx, value),
            |length| Ok(Some(length)),
        )?;
        length.ok_or_else(|| {
            error!(self, TypeError, "object of type '{}' has no len()", self.type_name(value))
        })
    }

    pub fn arithmetic(self, operator: Operator, a: Value, b: Value) -> Outcome {
        operators::arithmetic(self.vm, *self.cx, operator, false, (a, b))
    }

    pub fn get_item(self, container: Value, key: Value) -> Outcome {
        items::get_item(self.vm, *self.cx, (container, key))
    }

    pub fn set_item(self, container: Value, key: Value, value: Value) -> Raises<()> {
        items::set_item(self.vm, *self.cx, container, (key, value))
    }

    pub fn delete_item(self, container: Value, key: Value) -> Raises<()> {
        if let Some(dict) = container.downcast::<Dict>() {
            let removed = dict.remove_item(self, key)?;
            return removed.map(drop).ok_or_else(|| key_error(self.vm, *self.cx, key));
        }
        let done = self.call_special(container, "__delitem__", &[key])?;
        let cannot = if self.as_integer(key).is_some()
            && self.special_method(container, crate::space::Special::GetItem).is_some()
        {
            "doesn't"
        } else {
            "does not"
        };
        done.map(drop).ok_or_else(|| {
            error!(
                self,
                TypeError,
                "'{}' object {cannot} support item deletion",
                self.type_name(container)
            )
        })
    }

    pub fn contains(self, container: Value, item: Value) -> Raises<bool> {
        items::contains(self.vm, *self.cx, container, item)
    }

    /// The plain integer, if `value` is an instance of `int`.
    #[inline]
    pub fn as_integer(self, value: Value) -> Option<Value> {
        let plain = self.plain(value);
        if is_integer(plain) {
            Some(plain)
        } else {
            self.small_int(plain).map(|truth| self.int(truth))
        }
    }

    /// Likewise, or what its `__index__` gives.
    pub fn try_integer(self, value: Value) -> Raises<Option<Value>> {
        if let Some(int) = self.as_integer(value) {
            return Ok(Some(int));
        }
        let Some(index) = self.call_special(value, "__index__", &[])? else { return Ok(None) };
        let int = self.as_integer(index);
        int.map(Some).ok_or_else(|| {
            error!(
                self,
                TypeError,
                "{}.__index__() must return an int, not {}",
                self.type_name(value),
                self.type_name(index)
            )
        })
    }

    pub fn to_integer(self, value: Value) -> Outcome {
        self.try_integer(value)?.ok_or_else(|| {
            error!(
                self,
                TypeError,
                "'{}' object cannot be interpreted as an integer",
                self.type_name(value)
            )
        })
    }

    #[inline]
    pub fn to_index(self, value: Value) -> Raises<i64> {
        if let Some(int) = value.as_int() {
            return Ok(int);
        }
        self.to_integer(value)?.as_int().ok_or_else(|| {
            error!(self, OverflowError, "cannot fit 'int' into an index-sized integer")
        })
    }

    /// A plain integer as a float.
    pub fn int_to_float(self, int: Value) -> Raises<f64> {
        let float = operators::as_real(int)
            .or_else(|| integer::to_float(int).filter(|float| float.is_finite()));
        float.ok_or_else(|| error!(self, OverflowError, "int too large to convert to float"))
    }

    /// Nothing if it has neither `__float__` nor `__index__`.
    pub fn try_float(self, value: Value) -> Raises<Option<f64>> {
        if let Some(float) = operators::as_real(value) {
            return Ok(Some(float));
        }
        match self.call_special(value, "__float__", &[])? {
            Some(float) => self.plain(float).as_float().map(Some).ok_or_else(|| {
                error!(
                    self,
                    TypeError,
                    "{}.__float__() must return a float, not {}",
                    self.type_name(value),
                    self.type_name(float)
                )
            }),
            None => self.try_integer(value)?.map(|int| self.int_to_float(int)).transpose(),
        }
    }

    #[inline]
    pub fn to_float(self, value: Value) -> Raises<f64> {
        if let Some(float) = operators::as_real(self.plain(value)) {
            return Ok(float);
        }
        self.try_float(value)?.ok_or_else(|| {
            error!(self, TypeError, "must be real number, not {}", self.type_name(value))
        })
    }

    fn text_by(self, method: &str, value: Value, doing: &str) -> Raises<Gc<Str>> {
        let inner = nested!(self, doing);
        let text = inner.call_special(value, method, &[])?.unwrap_or(self.none);
        self.view(text).ok_or_else(|| {
            error!(
                self,
                TypeError,
                "{}.{method}() must return a str, not {}",
                self.type_name(value),
                self.type_name(text)
            )
        })
    }

    pub fn repr(self, value: Value) -> Raises<Gc<Str>> {
        match value.as_int() {
            Some(int) => Ok(Str::from_text(self.vm, itoa::Buffer::new().format(int))),
            None => self.text_by("__repr__", value, " while getting the repr of an object"),
        }
    }

    /// `str(value)`.
    #[inline]
    pub fn text_of(self, value: Value) -> Raises<Gc<Str>> {
        match value.downcast() {
            Some(text) => Ok(text),
            None if value.as_int().is_some() || value.as_float().is_some() => self.repr(value),
            None => self.text_by("__str__", value, " while getting the str of an object"),
        }
    }

    /// Its `repr`, for a message.
    pub fn show(self, value: Value) -> Raises<String> {
        Ok(self.repr(value)?.lossy().into())
    }

    /// Adds the `repr` of `value` to `out`.
    pub fn write_repr(self, out: &mut Vec<u8>, value: Value) -> Raises<()> {
        match value.as_int() {
            Some(int) => out.extend(itoa::Buffer::new().format(int).as_bytes()),
            None => out.extend(self.repr(value)?.bytes()),
        }
        self.affordable(out.len(), 1)?;
        self.pause()
    }

    /// The text that `write` makes for a container, or `recursive` if that is being made already.
    pub fn repr_container(
        self,
        container: Value,
        recursive: &str,
        write: impl FnOnce(&mut Vec<u8>) -> Raises<()>,
    ) -> Outcome {
        if !self.tables.being_shown.borrow_mut().insert(container.word()) {
            return Ok(self.str(recursive));
        }
        let mut out = Vec::new();
        let written = write(&mut out);
        self.tables.being_shown.borrow_mut().remove(&container.word());
        written.map(|()| self.utf8(&out))
    }

    /// Adds the `repr` of each item, with commas between and brackets around.
    pub fn write_items(
        self,
        out: &mut Vec<u8>,
        open: &str,
        items: impl Iterator<Item = Value>,
        close: &str,
    ) -> Raises<()> {
        out.extend(open.as_bytes());
        for (index, item) in items.enumerate() {
            out.extend(&b", "[..index.min(1) * 2]);
            self.write_repr(out, item)?;
        }
        out.extend(close.as_bytes());
        Ok(())
    }
}
