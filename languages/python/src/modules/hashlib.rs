//! The module `hashlib`.

use crate::prelude::*;
use digest::core_api::{Buffer, UpdateCore, VariableOutputCore};
use digest::{DynDigest, ExtendableOutput, Update};
use std::cell::RefCell;

/// A hash that is under way.
trait State {
    fn absorb(&mut self, bytes: &[u8]);
    fn duplicate(&self) -> Box<dyn State>;
    fn output(&self, size: usize) -> Vec<u8>;
}

#[derive(Clone, Default)]
struct Fixed<T>(T);

impl<T: DynDigest + Clone + 'static> State for Fixed<T> {
    fn absorb(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn output(&self, _: usize) -> Vec<u8> {
        Box::new(self.0.clone()).finalize().into()
    }
}

#[derive(Clone, Default)]
struct Shake<T>(T);

impl<T: ExtendableOutput + Update + Clone + 'static> State for Shake<T> {
    fn absorb(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn output(&self, size: usize) -> Vec<u8> {
        self.0.clone().finalize_boxed(size).into()
    }
}

/// BLAKE2 takes its size, key and salt together only at the level of blocks.
macro_rules! blake {
    ($start:ident, $core:ty) => {
        impl State for ($core, Buffer<$core>) {
            fn absorb(&mut self, bytes: &[u8]) {
                self.1.digest_blocks(bytes, |blocks| self.0.update_blocks(blocks));
            }

            fn duplicate(&self) -> Box<dyn State> {
                Box::new(self.clone())
            }

            fn output(&self, size: usize) -> Vec<u8> {
                let ((mut core, mut buffer), mut out) = (self.clone(), Default::default());
                core.finalize_variable_core(&mut buffer, &mut out);
                out[..size].into()
            }
        }

        fn $start([key, salt, person]: [&[u8]; 3], size: usize) -> Box<dyn State> {
            Box::new((
                <$core>::new_with_params(salt, person, key.len(), size),
                Buffer::<$core>::default(),
            ))
        }
    };
}
blake!(blake2b, blake2::Blake2bVarCore);
blake!(blake2s, blake2::Blake2sVarCore);

struct Algorithm {
    name: &'static str,
    /// It is 0 if the caller of `digest` says.
    size: usize,
    block: usize,
    /// It takes BLAKE2's key, salt and person, and the size.
    start: fn([&[u8]; 3], usize) -> Box<dyn State>,
}

fn start<T: State + Default + 'static>(_: [&[u8]; 3], _: usize) -> Box<dyn State> {
    Box::new(T::default())
}

macro_rules! algorithms {
    ($($name:literal $size:literal $block:literal $start:expr;)+) => {
        const ALGORITHMS: &[Algorithm] = &[$(Algorithm { name: $name, size: $size, block: $block, start: $start }),+];
        const CONSTRUCTORS: &[Def] = &[$(def(concat!($name, "(data=; usedforsecurity, string, digest_size, key, salt, person)"), |py, a| create(py, $name, a, 0))),+];
    };
}

algorithms! {
    "md5" 16 64 start::<Fixed<md5::Md5>>;
    "sha1" 20 64 start::<Fixed<sha1::Sha1>>;
    "sha224" 28 64 start::<Fixed<sha2::Sha224>>;
    "sha256" 32 64 start::<Fixed<sha2::Sha256>>;
    "sha384" 48 128 start::<Fixed<sha2::Sha384>>;
    "sha512" 64 128 start::<Fixed<sha2::Sha512>>;
    "sha3_224" 28 144 start::<Fixed<sha3::Sha3_224>>;
    "sha3_256" 32 136 start::<Fixed<sha3::Sha3_256>>;
    "sha3_384" 48 104 start::<Fixed<sha3::Sha3_384>>;
    "sha3_512" 64 72 start::<Fixed<sha3::Sha3_512>>;
    "shake_128" 0 168 start::<Shake<sha3::Shake128>>;
    "shake_256" 0 136 start::<Shake<sha3::Shake256>>;
    "blake2b" 64 128 blake2b;
    "blake2s" 32 64 blake2s;
}

#[class]
struct HashObject {
    base: Obj,
    size: usize,
    #[native]
    algorithm: &'static Algorithm,
    #[native]
    state: RefCell<Box<dyn State>>,
}

pub fn install(py: Py, hashlib: Gc<Dict>) -> Raises<()> {
    py.define_functions(hashlib, "hashlib", CONSTRUCTORS);
    py.define_functions(hashlib, "hashlib", FUNCTIONS);
    let names = py.list(&ALGORITHMS.iter().map(|each| py.str(each.name)).collect::<Vec<_>>());
    for name in ["algorithms_guaranteed", "algorithms_available"] {
        hashlib.set_named(py, name, crate::types::set::to_set(py, names, false)?.boxed());
    }
    Ok(())
}

fn algorithm(py: Py, name: &str) -> Raises<&'static Algorithm> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let found = ALGORITHMS.iter().find(|each| letters(each.name).eq(letters(name)));
    found.ok_or_else(|| error!(py, ValueError, "unsupported hash algorithm {name}"))
}

fn data(py: Py, value: Value) -> Raises<Frozen<u8>> {
    if py.view::<Str>(value).is_some() {
        raise!(py, TypeError, "Strings must be encoded before hashing");
    }
    py.try_bytes(value)?
        .ok_or_else(|| error!(py, TypeError, "object supporting the buffer API required"))
}

fn object(py: Py, algorithm: &'static Algorithm, size: usize, state: Box<dyn State>) -> Value {
    let base = py.base(&HASH);
    py.vm.alloc_charged(256, || HashObject { base, size, algorithm, state: state.into() }).boxed()
}

/// The data is the argument at `index`.
fn create(py: Py, name: &str, a: &Args, index: usize) -> Outcome {
    let (algorithm, options) = (algorithm(py, name)?, ["key", "salt", "person", "digest_size"]);
    let most = algorithm.size;
    if let Some(option) = options.iter().find(|option| a.keyword(option).is_some())
        && !algorithm.name.starts_with("blake")
    {
        raise!(py, TypeError, "{name}() got an unexpected keyword argument '{option}'");
    }
    let size = a.keyword("digest_size").map(|size| py.to_index(size)).transpose()?;
    if let Some(size) = size.filter(|size| !(1..=most as i64).contains(size)) {
        raise!(
            py,
            ValueError,
            "digest_size for {name} must be between 1 and {most} bytes, got {size}"
        );
    }
    let option = |name, most| match a.keyword(name).map(|bytes| py.to_bytes(bytes)).transpose()? {
        Some(bytes) if bytes.len() > most => {
            raise!(py, ValueError, "maximum {name} length is {most} bytes, got {}", bytes.len())
        }
        bytes => Ok(bytes.map_or(Vec::new(), |bytes| bytes.to_vec())),
    };
    let (mut key, salt, person) =
        (option("key", most)?, option("salt", most / 4)?, option("person", most / 4)?);
    let size = size.map_or(most, |size| size as usize);
    let mut state = (algorithm.start)([&key, &salt, &person], size);
    if !key.is_empty() {
        key.resize(algorithm.block, 0);
        state.absorb(&key);
    }
    if let Some(first) = a.optional(index).or_else(|| a.keyword("string")) {
        state.absorb(&data(py, first)?);
    }
    Ok(object(py, algorithm, size, state))
}

fn pbkdf2(py: Py, a: &Args) -> Outcome {
    let algorithm = algorithm(py, &a.text(py, 0)?.lossy())?;
    let (mut key, salt, rounds) =
        (py.to_bytes(a[1])?.to_vec(), py.to_bytes(a[2])?, py.to_index(a[3])?);
    let (size, fresh) = (algorithm.size, (algorithm.start)([&[]; 3], algorithm.size));
    let wanted = a.given(py, 4).map_or(Ok(size as i64), |wanted| py.to_index(wanted))?;
    if rounds < 1 {
        raise!(py, ValueError, "iteration value must be greater than 0.");
    } else if wanted < 1 || size == 0 {
        raise!(py, ValueError, "key length must be greater than 0.");
    }
    let after = |state: &dyn State, bytes: &[u8]| {
        let mut state = state.duplicate();
        state.absorb(bytes);
        state
    };
    if key.len() > algorithm.block {
        key = after(&*fresh, &key).output(size);
    }
    key.resize(algorithm.block, 0);
    let [inner, outer] = [0x36, 0x5c]
        .map(|pad| after(&*fresh, &key.iter().map(|byte| byte ^ pad).collect::<Vec<_>>()));
    let mut out = vec![0; py.affordable(wanted as usize, 1)?];
    for (block, number) in out.chunks_mut(size).zip(1_u32..) {
        let mut message = [&salt[..], &number.to_be_bytes()].concat();
        for _ in 0..rounds {
            message = after(&*outer, &after(&*inner, &message).output(size)).output(size);
            block.iter_mut().zip(&message).for_each(|(byte, other)| *byte ^= other);
            py.pause()?;
        }
    }
    Ok(py.bytes(&out))
}

const FUNCTIONS: &[Def] = &[
    def("new(name!, data=; usedforsecurity, string, digest_size, key, salt, person)", |py, a| {
        create(py, &a.text(py, 0)?.lossy(), a, 1)
    }),
    def("pbkdf2_hmac(hash_name!, password!, salt!, iterations!, dklen=)", pbkdf2),
    def("file_digest(fileobj, digest)", |py, a| {
        let hash = if a[1].is::<Str>() {
            py.call_in("hashlib", "new", &[a[1]])
        } else {
            py.call(a[1], &[])
        }?;
        if let Some(whole) = py.find_attr(a[0], "getbuffer")? {
            return py.call_method(hash, "update", &[py.call(whole, &[])?]).map(|_| hash);
        } else if py.find_attr(a[0], "readinto")?.is_none() {
            raise!(
                py,
                ValueError,
                "'{}' is not a file-like object in binary reading mode.",
                py.show(a[0])?
            );
        }
        loop {
            let part = py.call_method(a[0], "read", &[py.int(1 << 16)])?;
            if !py.truth(part)? {
                return Ok(hash);
            }
            py.call_method(hash, "update", &[part])?;
        }
    }),
];

fn this(a: &Args) -> Gc<HashObject> {
    a.this()
}

fn output(py: Py, a: &Args) -> Raises<Vec<u8>> {
    let name = a.builtin.def.name();
    let size = match (this(a).size, a.optional(1)) {
        (0, None) => raise!(py, TypeError, "{name}() missing required argument 'length' (pos 1)"),
        (0, Some(size)) => usize::try_from(py.to_index(size)?)
            .map_err(|_| error!(py, ValueError, "Cannot convert negative int"))?,
        (size, None) => size,
        _ => raise!(py, TypeError, "HASH.{name}() takes no arguments (1 given)"),
    };
    let size = py.affordable(size, 4)?;
    Ok(this(a).state.borrow().output(size))
}

static HASH: TypeDef = TypeDef::sealed("_hashlib.HASH", &[METHODS]);

const METHODS: &[Def] = &[
    def("name", |py, a| Ok(py.str(this(a).algorithm.name))),
    def("digest_size", |py, a| Ok(py.count(this(a).size))),
    def("block_size", |py, a| Ok(py.count(this(a).algorithm.block))),
    def("update(self, data)", |py, a| {
        let bytes = data(py, a[1])?;
        Ok(py.done(this(a).state.borrow_mut().absorb(&bytes)))
    }),
    def("copy(self)", |py, a| {
        Ok(object(py, this(a).algorithm, this(a).size, this(a).state.borrow().duplicate()))
    }),
    def("digest(self, length=)", |py, a| Ok(py.bytes(&output(py, a)?))),
    def("hexdigest(self, length=)", |py, a| {
        let digits =
            |byte: u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        Ok(py.utf8(&output(py, a)?.into_iter().flat_map(digits).collect::<Vec<_>>()))
    }),
    def("__repr__(self)", |py, a| {
        Ok(py.str(&format!(
            "<{} _hashlib.HASH object @ {:#x}>",
            this(a).algorithm.name,
            a[0].word()
        )))
    }),
];
