//! Dictionaries, and the cells that make those of modules and classes fast.

use super::instance::Shape;
use crate::library::dict::Dict as Table;
use crate::prelude::*;
use crate::protocols::hashing::{quick_equal, quick_hash};
use std::convert::Infallible;

const NEVER_BOUND: u8 = 0;
/// It has had only one value, which a trace takes for a constant.
const FIXED: u8 = 1;
const VARIABLE: u8 = 2;
const DELETED: u8 = 3;

/// A variable of a module or a class. Code refers to it directly, so reading one takes no lookup.
#[class]
pub struct Global {
    base: Object,
    pub key: Value,
    state: Quasi<u8>,
    fixed: Quasi<Value>,
    variable: Field<Value>,
    /// The built-in of this name, which shows through while this has no value.
    pub builtin: Cache<Option<Gc<Global>>>,
}

#[flow]
impl Global {
    #[inline(always)]
    pub fn read(&self) -> Option<Value> {
        let state = self.state.get();
        if state == FIXED {
            Some(self.fixed.get())
        } else {
            (state == VARIABLE).then(|| self.variable.get())
        }
    }

    #[elidable]
    #[inline(always)]
    pub fn behind(&self) -> Option<Gc<Global>> {
        self.builtin.get()
    }

    /// Sets it, if it is a variable already.
    #[inline(always)]
    pub fn update(&self, vm: &Vm, value: Value) -> bool {
        let is_variable = self.state.get() == VARIABLE;
        if is_variable {
            self.variable.set(vm, value);
        }
        is_variable
    }
}

impl Global {
    pub fn new(
        vm: &Allocator,
        key: Value,
        value: Option<Value>,
        builtin: Option<Gc<Global>>,
    ) -> Gc<Global> {
        vm.alloc(Global {
            base: Object::NEW,
            key,
            state: Quasi::new(if value.is_some() { FIXED } else { NEVER_BOUND }),
            fixed: Quasi::new(value.unwrap_or(key)),
            variable: Field::new(key),
            builtin: Cache::new(builtin),
        })
    }

    fn rebind(&self, vm: &Vm, value: Option<Value>) {
        match (self.state.get(), value) {
            (VARIABLE, Some(value)) => self.variable.set(vm, value),
            (FIXED, Some(value)) if value == self.fixed.get() => {}
            (NEVER_BOUND, Some(value)) => {
                self.state.set(vm, FIXED);
                self.fixed.set(vm, value);
            }
            (state, _) => {
                self.state.set(vm, if value.is_some() { VARIABLE } else { DELETED });
                self.variable.set(vm, value.unwrap_or(self.key));
                if state == FIXED {
                    self.fixed.set(vm, self.key);
                }
            }
        }
    }
}

#[class]
pub struct Dict {
    pub base: Obj,
    pub table: Gc<Table<Value, Value>>,
    /// If it has this, each value in `table` is a `Global`, and these are the ones without a value.
    vacant_cells: Field<Option<Gc<Dict>>>,
}

/// What a search that runs no guest code has found.
#[flow]
#[derive(Clone, Copy)]
pub enum Probe {
    At(usize),
    /// With the key's hash.
    Absent(u64),
    Undecided,
}

#[flow]
impl Dict {
    pub fn with_shape(vm: &Allocator, shape: Gc<Shape>) -> Gc<Dict> {
        Dict::with_room(vm, shape, 0)
    }

    /// `capacity` is 0 or a power of two.
    #[inline(always)]
    pub fn with_room(vm: &Allocator, shape: Gc<Shape>, capacity: usize) -> Gc<Dict> {
        let blank = Value::from_int(vm, 0);
        let table = Table::with_room(vm, capacity, blank, blank);
        vm.alloc(Dict {
            base: Obj { base: Object::NEW, shape },
            table,
            vacant_cells: Field::new(None),
        })
    }

    #[inline(always)]
    pub fn entry(&self, position: usize) -> Option<(Value, Value)> {
        let (key, value) = self.table.pair_at(position)?;
        if self.vacant_cells.get().is_none() {
            return Some((key, value));
        }
        Some((key, value.downcast::<Global>()?.read()?))
    }

    #[inline(always)]
    pub fn value_at(&self, position: usize) -> Value {
        self.entry(position).unwrap().1
    }

    /// Sets the key that a search was for.
    #[inline(always)]
    pub fn store(&self, vm: &Vm, found: Probe, key: Value, value: Value) {
        match found {
            _ if self.vacant_cells.get().is_some() => self.store_in_cell(vm, found, key, value),
            Probe::At(position) => self.table.replace_at(vm, position, value),
            Probe::Absent(hash) => self.add_key(vm, hash, key, value),
            Probe::Undecided => unreachable!(),
        }
    }

    #[opaque]
    #[inline]
    fn add_key(&self, vm: &Vm, hash: u64, key: Value, value: Value) {
        self.table.insert(vm, hash, key, value);
    }
}

#[native]
impl Dict {
    #[inline]
    pub fn probe(&self, vm: &Allocator, space: Gc<Space>, key: Value) -> Probe {
        let Some(hash) = quick_hash(vm, &space, key) else { return Probe::Undecided };
        match self.table.position(hash, |other| quick_equal(&space, key, other).ok_or(())) {
            Ok(found) => found.map_or(Probe::Absent(hash), Probe::At),
            Err(()) => Probe::Undecided,
        }
    }

    /// It never gives `Undecided`.
    pub fn search(&self, vm: &Vm, cx: Cx, key: Value) -> Result<Probe, Raised> {
        let py = Py::new(vm, &cx);
        self.search_hashed(py, py.hash_as(key, "dict key")?, key)
    }

    fn store_in_cell(&self, vm: &Vm, found: Probe, key: Value, value: Value) {
        let cell = match found {
            Probe::At(position) => self.cell_at(position),
            Probe::Absent(hash) => {
                let vacant = self.vacant_cells.get().zip(key.downcast::<Str>());
                let cell =
                    vacant.and_then(|(vacant, name)| vacant.remove_text(vm, name)?.downcast());
                let cell = cell.unwrap_or_else(|| Global::new(vm, key, None, None));
                self.table.insert(vm, hash, key, cell.boxed());
                Some(cell)
            }
            Probe::Undecided => None,
        };
        cell.inspect(|cell| cell.rebind(vm, Some(value)));
    }
}

impl Dict {
    pub fn size(&self) -> usize {
        self.table.length()
    }

    pub fn search_hashed(&self, py: Py, hash: u64, key: Value) -> Raises<Probe> {
        Ok(self
            .table
            .position(hash, |other| py.equal(other, key))?
            .map_or(Probe::Absent(hash), Probe::At))
    }

    #[inline]
    pub fn locate(&self, py: Py, key: Value) -> Raises<Probe> {
        match self.probe(py.vm, py.space(), key) {
            Probe::Undecided => self.search(py.vm, *py.cx, key),
            found => Ok(found),
        }
    }

    pub fn get_item(&self, py: Py, key: Value) -> Raises<Option<Value>> {
        Ok(if let Probe::At(position) = self.locate(py, key)? {
            Some(self.value_at(position))
        } else {
            None
        })
    }

    pub fn set_item(&self, py: Py, key: Value, value: Value) -> Raises<()> {
        self.store(py.vm, self.locate(py, key)?, key, value);
        Ok(())
    }

    pub fn remove_item(&self, py: Py, key: Value) -> Raises<Option<Value>> {
        Ok(if let Probe::At(position) = self.locate(py, key)? {
            Some(self.remove_at(py.vm, position))
        } else {
            None
        })
    }

    /// Gives the value that was there.
    pub fn remove_at(&self, vm: &Vm, position: usize) -> Value {
        let value = self.value_at(position);
        if let Some((vacant, cell)) = self.vacant_cells.get().zip(self.cell_at(position)) {
            cell.rebind(vm, None);
            cell.key.downcast().inspect(|&name| vacant.set_text(vm, name, cell.boxed()));
        }
        self.table.remove_at(vm, position);
        value
    }

    pub fn clear(&self, vm: &Vm) {
        while self.has_cells() && self.size() > 0 {
            self.remove_at(vm, self.table.first_position());
        }
        self.table.remove_all(vm);
    }

    /// The pairs that it has as the iteration comes to them.
    pub fn pairs(&self) -> impl Iterator<Item = (Value, Value)> + use<> {
        let dict = self.gc();
        let positions = (self.table.first_position()..)
            .take_while(move |&position| position < dict.table.positions());
        positions.filter_map(move |position| dict.entry(position))
    }

    pub fn duplicate(&self, py: Py) -> Gc<Dict> {
        if self.has_cells() || self.table.positions() > 2 * self.size() {
            let copy = py.new_dict();
            copy.table.reserve(py.vm, self.size());
            for position in self.table.first_position()..self.table.positions() {
                self.entry(position).inspect(|&(key, value)| {
                    copy.add_key(py.vm, self.table.hash_at(position), key, value)
                });
            }
            return copy;
        }
        py.vm.alloc(Dict {
            base: Obj::of(self.shape),
            table: self.table.copy(py.vm),
            vacant_cells: Field::new(None),
        })
    }

    /// A search for a string, which runs no guest code.
    fn probe_text(&self, hash: u64, text: &[u8]) -> Probe {
        let plain = |key: Value| key.downcast::<Derived>().map_or(key, |key| key.plain);
        let matches = |key| {
            Ok::<_, Infallible>(plain(key).downcast::<Str>().is_some_and(|key| key.bytes() == text))
        };
        let Ok(found) = self.table.position(hash, matches);
        found.map_or(Probe::Absent(hash), Probe::At)
    }

    fn position_of(&self, vm: &Allocator, name: Gc<Str>) -> Option<usize> {
        if let Probe::At(position) = self.probe_text(name.hash_code(vm), name.bytes()) {
            Some(position)
        } else {
            None
        }
    }

    pub fn get_text(&self, vm: &Allocator, name: Gc<Str>) -> Option<Value> {
        self.position_of(vm, name).map(|position| self.value_at(position))
    }

    pub fn set_text(&self, vm: &Vm, name: Gc<Str>, value: Value) {
        self.store(vm, self.probe_text(name.hash_code(vm), name.bytes()), name.boxed(), value);
    }

    pub fn remove_text(&self, vm: &Vm, name: Gc<Str>) -> Option<Value> {
        self.position_of(vm, name).map(|position| self.remove_at(vm, position))
    }

    pub fn named(&self, name: &str) -> Option<Value> {
        let found =
            self.probe_text(crate::library::string::hash_bytes(name.as_bytes()), name.as_bytes());
        if let Probe::At(position) = found { Some(self.value_at(position)) } else { None }
    }

    pub fn set_named(&self, py: Py, name: &str, value: Value) {
        self.set_text(py.vm, py.name(name).text, value);
    }

    pub fn has_cells(&self) -> bool {
        self.vacant_cells.get().is_some()
    }

    fn cell_at(&self, position: usize) -> Option<Gc<Global>> {
        self.table.pair_at(position)?.1.downcast()
    }

    pub fn bound_cell(&self, vm: &Allocator, name: Gc<Str>) -> Option<Gc<Global>> {
        self.cell_at(self.position_of(vm, name)?)
    }

    /// Makes it the namespace of a module or a class. It gives the table of vacant cells.
    pub fn use_cells(&self, vm: &Vm) -> Gc<Dict> {
        self.vacant_cells.get().unwrap_or_else(|| {
            for position in 0..self.table.positions() {
                if let Some((key, value)) = self.entry(position) {
                    self.table.replace_at(
                        vm,
                        position,
                        Global::new(vm, key, Some(value), None).boxed(),
                    );
                }
            }
            let vacant = Dict::with_shape(vm, self.shape);
            self.vacant_cells.set(vm, Some(vacant));
            vacant
        })
    }

    /// The cell for `name`, which need not have a value yet.
    pub fn cell(&self, vm: &Vm, name: Gc<Str>) -> Gc<Global> {
        let vacant = self.use_cells(vm);
        self.bound_cell(vm, name).or_else(|| vacant.get_text(vm, name)?.downcast()).unwrap_or_else(
            || {
                let cell = Global::new(vm, name.boxed(), None, None);
                vacant.set_text(vm, name, cell.boxed());
                cell
            },
        )
    }

    /// The cell that code with these globals uses for `name`.
    pub fn global(&self, py: Py, name: Gc<Str>) -> Gc<Global> {
        let cell = self.cell(py.vm, name);
        if cell.builtin.get().is_none() {
            cell.builtin.set(py.vm, Some(py.builtins_for(self.gc()).cell(py.vm, name)));
        }
        cell
    }
}

#[class]
pub struct Module {
    pub base: Obj,
    pub dict: Gc<Dict>,
}

impl Module {
    pub fn new(py: Py, dict: Gc<Dict>) -> Gc<Module> {
        dict.use_cells(py.vm);
        let shape =
            Shape::new(py.vm, Some(py.class(&crate::types::module::MODULE)), py.nothing, None);
        let module = py.vm.alloc(Module { base: Obj::of(shape), dict });
        shape.sole.set(py.vm, Some(module.upcast()));
        module
    }
}
