//! Classes, virtual methods and natives.

use tracewright::prelude::*;

#[class]
struct Animal {
    base: Object,
    legs: u8,
    friend: Field<Option<Gc<Animal>>>,
}

#[class]
struct Bird {
    base: Animal,
    span: f64,
}

#[class]
struct Parrot {
    base: Bird,
    words: Field<i16>,
}

#[class]
struct Named {
    base: Animal,
    age: u8,
    #[native]
    name: String,
}

#[class]
struct Link<T: Copy> {
    base: Object,
    item: Field<T>,
    next: Option<Gc<Link<T>>>,
}

#[flow]
impl Animal {
    #[virtual_method]
    fn noise(&self, _vm: &Vm, (volume, _): (i64, bool)) -> i64 {
        volume
    }

    #[virtual_method]
    fn likes(&self, other: &Animal) -> bool {
        self.legs == other.legs
    }

    fn befriend(&self, vm: &Vm, other: Gc<Animal>) {
        other.friend.set(vm, Some(self.gc()));
    }
}

#[flow]
impl Parrot {
    #[virtual_method]
    fn noise(&self, vm: &Vm, (volume, _): (i64, bool)) -> i64 {
        self.words.set(vm, self.words.get() + 1);
        volume * self.words.get() as i64 + self.base.span as i64
    }
}

#[flow]
impl Bird {
    #[virtual_method]
    fn likes(&self, other: &Animal) -> bool {
        other.is::<Self>()
    }
}

#[native]
impl Named {
    fn create(vm: &Vm, name: &str) -> Gc<Self> {
        let base = Animal { base: Object::NEW, legs: 4, friend: Field::new(None) };
        vm.alloc(Named { base, age: 9, name: name.repeat(2) })
    }

    #[virtual_method]
    fn noise(&self, _vm: &Vm, (volume, _): (i64, bool)) -> i64 {
        volume ^ self.name.len() as i64
    }
}

#[flow]
fn animal(vm: &Vm, kind: u8) -> Gc<Animal> {
    match kind {
        0 => vm.alloc(Animal { base: Object::NEW, legs: 4, friend: Field::new(None) }),
        1 => vm
            .alloc(Bird {
                base: Animal { base: Object::NEW, legs: 2, friend: Field::new(None) },
                span: 1.5,
            })
            .upcast(),
        2 => {
            let parrot = vm.alloc(Parrot {
                words: Field::new(-3),
                base: Bird {
                    base: Animal { base: Object::NEW, legs: 2, friend: Field::new(None) },
                    span: 7.0,
                },
            });
            parrot.upcast()
        }
        _ => Named::create(vm, "rex").upcast(),
    }
}

#[flow]
pub fn dispatch(vm: &Vm, a: u8, b: u8) -> (i64, i64, bool, bool, bool) {
    let (a, b) = (animal(vm, a), animal(vm, b));
    a.befriend(vm, b);
    (
        a.noise(vm, (5, true)),
        Animal::noise(&a, vm, (7, false)),
        a.likes(&b),
        a == b,
        b.friend.get() == Some(a),
    )
}

#[flow]
pub fn tests(vm: &Vm, kind: u8) -> (bool, bool, Option<f64>, Option<u8>, i64) {
    let it = animal(vm, kind);
    let noise = if let Some(bird) = it.downcast::<Bird>() { bird.noise(vm, (2, true)) } else { 0 };
    (
        it.is::<Bird>(),
        it.is::<Animal>(),
        it.downcast::<Bird>().map(|bird| bird.span),
        it.downcast().map(|named: Gc<Named>| named.age + named.legs),
        noise,
    )
}

#[flow]
pub fn casts(vm: &Vm, kind: u8) -> f64 {
    animal(vm, kind).cast::<Bird>().span
}

#[flow]
impl<T: Copy + tracewright::glue::Flat + 'static> Link<T> {
    fn new(vm: &Vm, item: T, next: Option<Gc<Self>>) -> Gc<Self> {
        vm.alloc(Link { base: Object::NEW, item: Field::new(item), next })
    }

    fn last(&self) -> T {
        match self.next {
            Some(next) => next.last(),
            None => self.item.get(),
        }
    }
}

#[flow]
pub fn generic(vm: &Vm, byte: i8, x: f64) -> (i8, f64, u8) {
    let tail = Link::new(vm, 0, None);
    let bytes = Link::new(vm, 1, Some(tail));
    tail.item.set(vm, byte);
    (bytes.last(), Link::new(vm, x, None).last(), Link::new(vm, animal(vm, 1), None).last().legs)
}

#[native]
fn shout(io: &Io, text: &'static str, times: Option<u8>) -> Result<(usize, char), i8> {
    let text = text.to_uppercase().repeat(times.ok_or(-1)?.into());
    io.write_str(&text);
    Ok((text.len(), text.chars().next().expect("there is some text")))
}

#[native]
fn fail(_: &Io, code: i8) -> ! {
    panic!("failed with {code}")
}

#[flow]
pub fn natives(vm: &Vm, times: u8) -> Result<(usize, char), i8> {
    if times == 2 {
        fail(vm, 2);
    }
    shout(vm, "é!", times.checked_sub(1).filter(|&times| times < 3))
}
