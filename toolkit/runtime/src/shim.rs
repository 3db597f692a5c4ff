//! The one calling convention between rustc's code and compiled code.
//!
//! Arguments and results are rows of words in the VM's transfer buffer. A callee reads its
//! arguments before it does anything else, and writes its results last, so calls can nest.

use crate::flat::{Flat, Reader, Sink, Writer};
use crate::{Fault, Vm};

/// How a call ended.
#[repr(u64)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Its results are in the transfer buffer.
    Returned = 0,
    /// The VM holds a [`Fault`].
    Faulted = 1,
    /// Only from the JIT: the transfer buffer holds the portal's parameters, to go on with.
    Resume = 2,
}

/// A function that compiled code can call.
///
/// # Safety
///
/// The transfer buffer must hold its arguments.
pub type ShimFn = unsafe extern "C" fn(&Vm) -> Status;

/// A host function, as an image refers to it.
#[derive(Clone, Copy)]
pub struct Shim {
    /// The name that its routine asks for.
    pub name: &'static str,
    /// The fingerprint of its parameters and result.
    pub signature: u64,
    /// The function.
    pub call: ShimFn,
}

/// The body of a shim: `call` reads the arguments, and this writes its result.
///
/// # Safety
///
/// The result must be that of a signature which codegen has accepted.
#[inline(always)]
pub unsafe fn run_shim<R: Flat>(vm: &Vm, call: impl FnOnce(&mut Reader) -> R) -> Status {
    // SAFETY: the caller's promise.
    let outcome = Fault::catch(|| call(&mut Reader::new(vm)).put(&mut unsafe { Writer::new(vm) }));
    outcome.map_or_else(|fault| vm.machine().fail(fault), |()| Status::Returned)
}

/// Hashes a portal's greens to pick a counter.
#[derive(Default)]
pub struct GreenKey(pub(crate) u64);

impl Sink for GreenKey {
    #[inline(always)]
    fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

/// Makes a [`Shim`] of a function that takes `&Vm` and then the parameters of an IR native.
///
/// ```
/// # use tracewright_runtime::{native_shim, glue::Shim};
/// const SHIMS: &[Shim] = &[native_shim!("double", |_vm, x: i64| -> i64 { x * 2 })];
/// ```
#[macro_export]
macro_rules! native_shim {
    ($name:literal, |$vm:ident $(, $param:ident: $ty:ty)*| -> $result:ty $body:block) => {{
        use $crate::glue::{Flat, Shim, Status, fingerprint, run_shim};
        fn body($vm: &$crate::Vm, $($param: $ty),*) -> $result $body
        unsafe extern "C" fn call(vm: &$crate::Vm) -> Status {
            // SAFETY: the JIT calls a shim only for a routine whose signature has its fingerprint.
            unsafe { run_shim(vm, |_reader| body(vm, $(_reader.take::<$ty>()),*)) }
        }
        let signature = fingerprint::signature(<($($ty,)*)>::FINGERPRINT, <$result>::FINGERPRINT);
        Shim { name: $name, signature, call }
    }};
}
