//! Describes some words and all that they reach, without the addresses, which differ between runs.

use super::heap::peek;
use super::layout::{Class, TAG, Ty};
use std::fmt;
use tracewright::Vm;
use tracewright_ir::jitcode::{Access, value};

const MAX_ITEMS: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Word(u64),
    /// Every NaN is the same one.
    Float(u64),
    WideInt(u64),
    /// Objects are numbered as they are met.
    Reference(usize),
    /// The fields of the next object follow. This is its header.
    Object(u64, u64),
}

impl Item {
    pub fn float(bits: u64) -> Item {
        Item::Float(if f64::from_bits(bits).is_nan() { f64::NAN.to_bits() } else { bits })
    }
}

#[derive(Debug, Hash)]
pub struct Description(pub Vec<Item>);

impl Description {
    /// The `known` objects get the first numbers, and are described even if no word reaches them.
    pub fn of(vm: &Vm, words: &[u64], known: &[u64]) -> Description {
        let (mut objects, heap) = (Vec::with_capacity(32), &vm.machine().heap);
        objects.extend_from_slice(known);
        let read = |access, object, index| peek(vm, access, object, index).unwrap_or(u64::MAX);
        let item = |objects: &mut Vec<u64>, word: u64| {
            let address = value::address(word) as usize;
            if !(heap.addresses().contains(&address) && heap.contains(address)) {
                return Item::Word(word);
            } else if word != value::address(word) {
                return Item::WideInt(read(Access::LEN, value::address(word), 0));
            }
            Item::Reference(objects.iter().position(|&seen| seen == word).unwrap_or_else(|| {
                objects.push(word);
                objects.len() - 1
            }))
        };
        let mut items = Vec::with_capacity(128);
        words.iter().for_each(|&word| items.push(item(&mut objects, word)));
        let mut done = 0;
        while let Some(&object) = objects.get(done) {
            done += 1;
            let id = read(Access::CLASS, object, 0);
            items.push(Item::Object(id, read(Access::REFERENCES, object, 0)));
            let Some(class) = Class::with_id(id) else { continue };
            let len = class.stride().map_or(1, |_| read(Access::LEN, object, 0).min(MAX_ITEMS));
            for index in 0..len {
                for field in class.fields() {
                    if field.variant.is_none_or(|variant| variant == read(TAG.access, object, 0)) {
                        let word = read(field.access, object, index);
                        items.push(match field.ty {
                            Ty::Float => Item::float(word),
                            _ => item(&mut objects, word),
                        });
                    }
                }
            }
        }
        Description(items)
    }

    /// Whether each object has the header of its class.
    pub fn is_well_formed(&self) -> bool {
        self.0.iter().all(|item| match *item {
            Item::Object(id, references) => {
                Class::with_id(id).is_some_and(|class| class.header()[1].1 == references)
            }
            _ => true,
        })
    }

    /// Only `self` need know which of its first words are floats.
    pub fn matches(&self, other: &Description) -> bool {
        let alike = |(ours, theirs): (&Item, &Item)| {
            ours == theirs || matches!(*theirs, Item::Word(bits) if Item::float(bits) == *ours)
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(alike)
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut numbers = 0..;
        self.0.iter().try_for_each(|item| match *item {
            Item::Word(word) => write!(f, " {}", word as i64),
            Item::Float(bits) => write!(f, " {:?}", f64::from_bits(bits)),
            Item::WideInt(word) => write!(f, " wide({})", word as i64),
            Item::Reference(number) => write!(f, " #{number}"),
            Item::Object(id, references) => {
                let class = Class::with_id(id).map_or("?".into(), |class| format!("{class:?}"));
                write!(f, "\n#{} {class}/{references:x}:", numbers.next().unwrap_or_default())
            }
        })
    }
}
