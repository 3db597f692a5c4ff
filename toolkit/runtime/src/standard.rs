//! The standard natives, which `tracewright_ir::standard` declares.

use crate::shim::Shim;
use crate::{Fault, Frozen, native_shim};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

/// The shims of the standard natives.
pub const SHIMS: &[Shim] = &[
    native_shim!("$invalidate", |vm, object: usize, offset: usize| -> () {
        vm.invalidate(object + offset)
    }),
    native_shim!("$is_interrupted", |vm| -> bool { vm.is_interrupted() }),
    native_shim!("$read_byte", |vm| -> i32 { vm.read_byte().map_or(-1, i32::from) }),
    native_shim!("$write_byte", |vm, byte: u8| -> () { vm.write_byte(byte) }),
    native_shim!("$write_int", |vm, value: i64| -> () { vm.write_int(value) }),
    native_shim!("$write_float", |vm, value: f64| -> () { vm.write_float(value) }),
    native_shim!("$write_str", |vm, text: &'static str| -> () { vm.write_str(text) }),
    native_shim!("$report_int", |vm, value: i64| -> () { vm.report(value.to_string().as_bytes()) }),
    native_shim!("$report_str", |vm, text: &'static str| -> () { vm.report(text.as_bytes()) }),
    native_shim!("$report_bytes", |vm, bytes: Frozen<u8>| -> () { vm.report(&bytes) }),
    native_shim!("$arg_count", |vm| -> usize { vm.args().len() }),
    native_shim!("$arg", |vm, index: usize| -> Frozen<u8> {
        let missing = || Fault::new(format!("there is no argument number {index}")).raise();
        Frozen::from_slice(vm, vm.args().get(index).unwrap_or_else(missing).as_bytes())
    }),
    native_shim!("$read_file", |vm, path: Frozen<u8>| -> Frozen<u8> {
        let path = OsStr::from_bytes(&path);
        let unreadable =
            |error| Fault::new(format!("cannot read `{}`: {error}", path.display())).raise();
        Frozen::from_slice(vm, &std::fs::read(path).unwrap_or_else(unreadable))
    }),
];
