//! `_random`: Matsumoto and Nishimura's Mersenne Twister, MT19937.

use crate::prelude::*;
use crate::types::int::digits;
use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use sha2::{Digest, Sha512};
use std::cell::RefCell;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_functions(attributes, "_random", FUNCTIONS);
    Ok(py.define_classes(attributes, &[&RANDOM]))
}

const WORDS: usize = 624;
/// A new word also depends on the one that is so far ahead.
const REACH: usize = 397;

struct State {
    words: [u32; WORDS],
    taken: usize,
}

impl State {
    fn seeded(key: &[u32]) -> State {
        let (mut words, mut at) = ([19_650_218_u32; WORDS], 1);
        let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
        for index in 1..WORDS {
            words[index] = spread(words[index - 1], 1_812_433_253).wrapping_add(index as u32);
        }
        let keyed = WORDS.max(key.len());
        for round in 0..keyed + WORDS - 1 {
            let (factor, addend) = match round % key.len() {
                index if round < keyed => (1_664_525, key[index].wrapping_add(index as u32)),
                _ => (1_566_083_941, (at as u32).wrapping_neg()),
            };
            words[at] = (words[at] ^ spread(words[at - 1], factor)).wrapping_add(addend);
            at += 1;
            if at == WORDS {
                (words[0], at) = (words[WORDS - 1], 1);
            }
        }
        words[0] = 1 << 31;
        State { words, taken: WORDS }
    }

    #[cold]
    fn twist(&mut self) {
        let words = &mut self.words;
        let mut renew = |index: usize, next: usize, far: usize| {
            let joined = words[index] & 1 << 31 | words[next] & !(1 << 31);
            words[index] = words[far] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        };
        (0..WORDS - REACH).for_each(|index| renew(index, index + 1, index + REACH));
        (WORDS - REACH..WORDS - 1).for_each(|index| renew(index, index + 1, index + REACH - WORDS));
        renew(WORDS - 1, 0, REACH - 1);
        self.taken = 0;
    }

    /// From 1 to 32 bits.
    #[inline]
    fn word(&mut self, bits: u32) -> u32 {
        if self.taken >= WORDS {
            self.twist();
        }
        let mut word = self.words[self.taken];
        self.taken += 1;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        (word ^ word >> 18) >> (32 - bits)
    }

    /// Up to 63 bits.
    #[inline]
    fn bits(&mut self, count: u32) -> i64 {
        match count {
            0 => 0,
            1..=32 => self.word(count).into(),
            _ => i64::from(self.word(32)) | i64::from(self.word(count - 32)) << 32,
        }
    }

    fn many_bits(&mut self, count: usize) -> UBig {
        let sizes = (0..count).step_by(32).map(|done| (count - done).min(32) as u32);
        UBig::from_le_bytes(
            &sizes.flat_map(|bits| self.word(bits).to_le_bytes()).collect::<Vec<_>>(),
        )
    }
}

#[class]
pub struct Twister {
    base: Obj,
    #[native]
    state: RefCell<Box<State>>,
}

// These change only what no trace knows of, so they need no `Vm`.
#[native]
impl Twister {
    pub fn fraction(&self, _vm: &Allocator) -> f64 {
        let mut state = self.state.borrow_mut();
        (i64::from(state.word(27)) << 26 | i64::from(state.word(26))) as f64 / (1_u64 << 53) as f64
    }

    pub fn few_bits(&self, _vm: &Allocator, count: u32) -> i64 {
        self.state.borrow_mut().bits(count)
    }

    /// `limit` is positive. It gives up in time for a caller to poll, as a state may never fit.
    pub fn below(&self, _vm: &Allocator, limit: i64) -> Option<i64> {
        let (mut state, bits) = (self.state.borrow_mut(), limit.ilog2() + 1);
        (0..64).map(|_| state.bits(bits)).find(|&drawn| drawn < limit)
    }
}

fn entropy(py: Py, count: usize) -> Raises<Vec<u8>> {
    let mut bytes = vec![0; py.affordable(count, 1)?];
    getrandom::fill(&mut bytes).map_err(|problem| error!(py, OSError, "{problem}"))?;
    Ok(bytes)
}

fn size(py: Py, count: Value) -> Raises<usize> {
    usize::try_from(py.to_index(count)?)
        .map_err(|_| error!(py, ValueError, "Cannot convert negative int"))
}

fn seed(py: Py, a: &Args) -> Outcome {
    let bytes = match a.given(py, 1) {
        None => entropy(py, 32)?.into(),
        Some(seed) if let Some(int) = py.as_integer(seed) => {
            digits(int).unsigned_abs().to_le_bytes()
        }
        Some(seed) => UBig::from(py.hash(seed)?).to_le_bytes(),
    };
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    let mut key: Vec<_> = bytes.chunks(4).map(word).collect();
    key.resize(key.len().max(1), 0);
    **a.this::<Twister>().state.borrow_mut() = State::seeded(&key);
    Ok(py.none)
}

fn set_state(py: Py, a: &Args) -> Outcome {
    let Some(items) = py.view::<Tuple>(a[1]).map(|tuple| tuple.items) else {
        raise!(py, TypeError, "state vector must be a tuple");
    };
    if items.len() != WORDS + 1 {
        raise!(py, ValueError, "state vector is the wrong size");
    }
    let mut words = [0; WORDS];
    for (word, &item) in words.iter_mut().zip(items.iter()) {
        *word = u64::try_from(py.to_index(item)?).map_err(|_| {
            error!(py, OverflowError, "can't convert negative value to unsigned int")
        })? as u32;
    }
    let Ok(taken @ ..=WORDS) = usize::try_from(py.to_index(items[WORDS])?) else {
        raise!(py, ValueError, "invalid state");
    };
    **a.this::<Twister>().state.borrow_mut() = State { words, taken };
    Ok(py.none)
}

const FUNCTIONS: &[Def] = &[
    def("entropy(count)", |py, a| Ok(py.bytes(&entropy(py, size(py, a[0])?)?))),
    def("sha512(data)", |py, a| Ok(py.bytes(&Sha512::digest(&py.to_bytes(a[0])?[..])))),
];

static RANDOM: TypeDef = TypeDef::open(
    "_random.Random",
    &[&[
        def("__new__(cls, *, **)", |py, _| {
            let (base, state) = (py.base(&RANDOM), State { words: [0; WORDS], taken: WORDS });
            let make = || Twister { base, state: RefCell::new(Box::new(state)) };
            Ok(py.vm.alloc_charged(size_of::<State>(), make).boxed())
        }),
        def("__init__(self, seed?)", seed),
        def("seed(self, seed?)", seed),
        def("random(self)", |py, a| Ok(a.this::<Twister>().fraction(py.vm).boxed()))
            .inlined(Intrinsic::Random),
        def("getrandbits(self, k)", |py, a| {
            let count = size(py, a[1])?;
            py.affordable(count / 8, 1)?;
            Ok(py.big(a.this::<Twister>().state.borrow_mut().many_bits(count)))
        })
        .inlined(Intrinsic::RandomBits),
        def("_randbelow(self, limit)", |py, a| {
            let limit = UBig::try_from(digits(py.to_integer(a[1])?)).unwrap_or_default();
            if limit.is_zero() {
                raise!(py, ValueError, "the limit must be positive");
            }
            loop {
                let drawn = a.this::<Twister>().state.borrow_mut().many_bits(limit.bit_len());
                if drawn < limit {
                    return Ok(py.big(drawn));
                }
                py.pause()?;
            }
        })
        .inlined(Intrinsic::RandomBelow),
        def("getstate(self)", |py, a| {
            let twister = a.this::<Twister>();
            let state = twister.state.borrow();
            let numbers = state.words.into_iter().chain([state.taken as u32]);
            Ok(py.tuple(&numbers.map(|number| py.int(number.into())).collect::<Vec<_>>()))
        }),
        def("setstate(self, state)", set_state),
    ]],
);
