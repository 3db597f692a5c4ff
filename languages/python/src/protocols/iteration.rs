//! Going through an iterable from Rust.

use crate::interpreter::iteration::{iterate, next_item};
use crate::prelude::*;
use crate::space::Special;

impl Py<'_> {
    pub fn is_iterable(self, value: Value) -> bool {
        self.special_method(value, Special::Iter).is_some()
            || self.special_method(value, Special::GetItem).is_some()
    }

    pub fn check_unpackable(self, value: Value) -> Raises<()> {
        if !self.is_iterable(value) {
            raise!(self, TypeError, "cannot unpack non-iterable {} object", self.type_name(value));
        }
        Ok(())
    }

    pub fn iterate(self, iterable: Value) -> Outcome {
        iterate(self.vm, *self.cx, iterable)
    }

    #[inline(always)]
    pub fn next_of(self, iterator: Value) -> Raises<Option<Value>> {
        self.pause()?;
        next_item(self.vm, *self.cx, iterator)
    }

    /// Stops at the first item for which `test` holds.
    #[inline(always)]
    pub fn any(self, iterable: Value, mut test: impl FnMut(Value) -> Raises<bool>) -> Raises<bool> {
        let (list, mut index) = (iterable.downcast::<List>(), 0..);
        let iterator = if list.is_some() { iterable } else { self.iterate(iterable)? };
        let mut next = || match list {
            Some(list) => self.pause().map(|()| list.item(index.next()?)),
            None => self.next_of(iterator),
        };
        while let Some(item) = next()? {
            if test(item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn each(self, iterable: Value, mut visit: impl FnMut(Value) -> Raises<()>) -> Raises<()> {
        self.any(iterable, |item| visit(item).map(|()| false)).map(drop)
    }

    pub fn extend(self, list: Gc<List>, iterable: Value) -> Raises<()> {
        let end = list.size();
        if let Some(other) = iterable.downcast::<List>() {
            let count = other.size();
            list.reshape(self.vm, end..end, self.affordable(count, 8)?);
            list.storage.get().copy_from(self.vm, end, other.storage.get(), 0..count);
        } else if let Some(tuple) = iterable.downcast::<Tuple>() {
            list.splice(self.vm, end..end, &tuple.items);
        } else if let Some(dict) = iterable.downcast::<Dict>() {
            list.reserve(self.vm, dict.size());
            dict.pairs().for_each(|(key, _)| list.append(self.vm, key));
        } else {
            let is_sized =
                iterable.is::<Obj>() && self.special_method(iterable, Special::Len).is_some();
            list.reserve(
                self.vm,
                if is_sized { self.affordable(self.length(iterable)?, 8)? } else { 0 },
            );
            self.each(iterable, |item| Ok(list.append(self.vm, item)))?;
        }
        Ok(())
    }

    /// A new list of its items.
    pub fn collect(self, iterable: Value) -> Raises<Gc<List>> {
        let list = self.new_list();
        self.extend(list, iterable).map(|()| list)
    }

    /// Its items, as they are now.
    pub fn items_of(self, iterable: Value) -> Raises<Frozen<Value>> {
        Ok(match (iterable.downcast::<Tuple>(), iterable.downcast::<List>()) {
            (Some(tuple), _) => tuple.items,
            (_, Some(list)) => list.frozen(self.vm),
            _ => self.collect(iterable)?.frozen(self.vm),
        })
    }

    /// Visits the keys and values of what has `keys`. It says whether `mapping` has.
    pub fn each_entry(
        self,
        mapping: Value,
        mut visit: impl FnMut(Value, Value) -> Raises<()>,
    ) -> Raises<bool> {
        let keeps_order = mapping.is::<Dict>()
            || !self.type_of(mapping).overrides(self.vm, self.space(), Special::Iter);
        if let Some(dict) = self.view::<Dict>(mapping).filter(|_| keeps_order) {
            let size = dict.size();
            for (key, value) in dict.pairs() {
                visit(key, value)?;
                if dict.size() != size {
                    raise!(self, RuntimeError, "dict mutated during update");
                }
            }
            return Ok(true);
        }
        let Some(keys) = self.find_attr(mapping, "keys")? else { return Ok(false) };
        self.items_of(self.call(keys, &[])?)?
            .iter()
            .try_for_each(|&key| visit(key, self.get_item(mapping, key)?))
            .map(|()| true)
    }
}
