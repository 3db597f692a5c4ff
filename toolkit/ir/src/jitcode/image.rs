//! All the jitcodes of a VM, and the bytes that carry them from build time to run time.

use super::{Access, Code, Kind};
use crate::Changes;
use crate::graph::{BlockId, Var};
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

index_vec::define_index_type! {
    /// A routine of an [`Image`].
    pub struct RoutineId = u32;
}

/// The jitcodes of one interpreter. Only the toolkit that encoded an image may decode it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    /// The layout of each class, by its id less one. They come first, so that they can be decoded alone.
    pub classes: Vec<ClassLayouts>,
    /// Its functions and natives.
    pub routines: IndexVec<RoutineId, Routine>,
    /// How each mutable place changes, by its number.
    pub places: Vec<Option<Changes>>,
    /// The constants that must point at text.
    pub text_refs: Vec<TextRef>,
    /// The bytes of all constant text.
    #[serde(skip)]
    pub text: Vec<u8>,
}

/// What the heap verifier knows about the instances of a class.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClassLayouts {
    /// Natives may make instances with other layouts than these.
    pub is_generic: bool,
    /// The [`References`](super::References) of each layout, and those of them that are a field of their own.
    /// The others are parts of a struct or an enum, and may be padding.
    pub layouts: Vec<(u32, u32)>,
}

/// A pooled constant that holds the address of some text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TextRef {
    /// The routine whose pool it is in.
    pub routine: RoutineId,
    /// The constant.
    pub constant: Var,
    /// Where the text starts in [`Image::text`].
    pub offset: usize,
}

/// One specialisation of a function, or a native.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Routine {
    /// The author's name for it.
    pub name: String,
    /// The kinds of its flattened parameters.
    pub params: Vec<Kind>,
    /// The kinds of its flattened result.
    pub results: Vec<Kind>,
    /// Its jitcode, with sorted blocks. A native has none.
    pub code: Option<Code>,
    /// The name of the host's shim for it. Without one, Cranelift compiles its jitcode.
    pub shim: Option<String>,
    /// The fingerprint of its signature, which the shim must share.
    pub signature: u64,
    /// What a call to it may overwrite.
    pub writes: Writes,
    /// The host may call it with any arguments of its types.
    pub is_entry: bool,
    /// A call to it may enter a portal.
    pub runs_guest: bool,
    /// Equal arguments give an equal result.
    pub elidable: bool,
    /// The tracer looks inside a call if these parameters are constants.
    pub inline_if: Option<Vec<u32>>,
    /// Its loops, apart from a portal's dispatch loop, ordered by header.
    pub loops: Vec<Loop>,
    /// Set if its entry block is a merge point, which every edge to that block reaches again.
    pub portal: Option<Portal>,
}

/// The mutable places that a call may write.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Writes {
    /// Any of them.
    #[default]
    Anything,
    /// These, in order.
    Only(Vec<u32>),
}

impl Writes {
    /// Whether `place` is one of them.
    pub fn includes(&self, place: u32) -> bool {
        match self {
            Writes::Anything => place != 0,
            Writes::Only(places) => places.binary_search(&place).is_ok(),
        }
    }
}

/// A loop in a routine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loop {
    /// The block that its back edges go to.
    pub header: BlockId,
    /// The tracer unrolls it while these, which decide its trip count, are constants.
    pub unroll_if: Option<Vec<Var>>,
}

/// The dispatch loop of an interpreter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Portal {
    /// How many of the leading parameters say where the guest program is.
    pub greens: usize,
    /// The parameter that holds the activation's registers, and how to reach one of them.
    pub registers: Option<(usize, Access)>,
}

impl Image {
    /// The bytes that a VM embeds.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = postcard::to_stdvec(self).expect("writing to a vector does not fail");
        bytes.extend(&self.text);
        bytes
    }

    /// Reads just [`Image::classes`].
    pub fn decode_classes(bytes: &[u8]) -> Result<Vec<ClassLayouts>, postcard::Error> {
        postcard::take_from_bytes(bytes).map(|(classes, _)| classes)
    }

    /// Reads what [`Image::encode`] wrote. Text constants point into `bytes`.
    pub fn decode(bytes: &'static [u8]) -> Result<Image, postcard::Error> {
        let (mut image, text) = postcard::take_from_bytes::<Image>(bytes)?;
        for reference in &image.text_refs {
            if let Some(code) = &mut image.routines[reference.routine].code {
                code.pool[reference.constant.index()].0 = text[reference.offset..].as_ptr() as u64;
            }
        }
        Ok(image)
    }
}
