// Shapes, or hidden classes: what objects with the same attributes share.

use tracewright::prelude::*;

/// A shape remembers so many of those that extend it. Beyond that it starts again, so a program that
/// makes ever new ones gets equivalent shapes that are not identical, and no leak.
const MAX_TRANSITIONS: u32 = 256;

/// One attribute of a shape. What its parts mean is up to the language.
#[flow]
#[derive(Clone, Copy, PartialEq)]
pub struct Attribute {
    pub name: Value,
    pub kind: u8,
    /// What is the same in all objects of the shape, such as a method.
    pub constant: Value,
    /// Each object has a value of its own for it.
    pub is_stored: bool,
}

/// A list of attributes. It never changes, so whatever is computed from it is elidable.
#[class]
pub struct Shape {
    base: Object,
    /// This one without its last attribute. The empty shape has none, and `last` means nothing.
    pub shorter: Option<Gc<Shape>>,
    pub last: Attribute,
    /// How many values an object of this shape stores.
    pub stored: usize,
    transitions: Cache<Option<Gc<Shape>>>,
    /// The shape that `shorter` was extended to before this one, and how many there were.
    earlier: Option<Gc<Shape>>,
    rank: u32,
}

#[flow]
impl Shape {
    /// A new shape without attributes, which shares nothing with any other.
    pub fn empty(vm: &Allocator) -> Gc<Shape> {
        let nothing = Value::from_int(vm, 0);
        let last = Attribute { name: nothing, kind: 0, constant: nothing, is_stored: false };
        vm.alloc(Shape {
            base: Object::NEW,
            shorter: None,
            last,
            stored: 0,
            transitions: Cache::new(None),
            earlier: None,
            rank: 0,
        })
    }

    /// This shape and then `last`. If that is stored, its value comes after the others.
    #[elidable]
    pub fn with(&self, vm: &Allocator, last: Attribute) -> Gc<Shape> {
        let newest = self.transitions.get();
        let mut next = newest;
        while let Some(known) = next {
            if known.last == last {
                return known;
            }
            next = known.earlier;
        }
        let earlier = newest.filter(|newest| newest.rank < MAX_TRANSITIONS);
        let (stored, rank) =
            (self.stored + last.is_stored as usize, earlier.map_or(0, |earlier| earlier.rank + 1));
        let shape = vm.alloc(Shape {
            base: Object::NEW,
            shorter: Some(self.gc()),
            last,
            stored,
            transitions: Cache::new(None),
            earlier,
            rank,
        });
        self.transitions.set(vm, Some(shape));
        shape
    }

    /// The part of this shape that ends with the attribute `name`. Its value, if it has one, is the
    /// last that this part stores.
    #[elidable]
    pub fn up_to(&self, name: Value) -> Option<Gc<Shape>> {
        let mut shape = self.gc();
        while let Some(shorter) = shape.shorter {
            if shape.last.name == name {
                return Some(shape);
            }
            shape = shorter;
        }
        None
    }
}

impl Shape {
    /// Each attribute as the part of this shape that ends with it, from the last to the first.
    pub fn parts(&self) -> impl Iterator<Item = Gc<Shape>> + use<> {
        std::iter::successors(Some(self.gc()), |shape| shape.shorter)
            .filter(|shape| shape.shorter.is_some())
    }

    /// This shape with the attribute at the end of `part` replaced, or removed.
    pub fn replacing(
        &self,
        vm: &Allocator,
        part: Gc<Shape>,
        replacement: Option<Attribute>,
    ) -> Gc<Shape> {
        let later: Vec<Attribute> =
            self.parts().take_while(|&each| each != part).map(|each| each.last).collect();
        let attributes = replacement.into_iter().chain(later.into_iter().rev());
        attributes.fold(part.shorter.unwrap_or(part), |shape, attribute| shape.with(vm, attribute))
    }
}
