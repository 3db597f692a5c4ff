//! Reads the stack and the registers, any word of which may be a reference.

use std::arch::asm;

/// The word at `address`. It may be padding, which Rust must not read but the machine may.
///
/// # Safety
///
/// The address must be mapped, and aligned.
#[inline(always)]
pub(super) unsafe fn read(address: usize) -> usize {
    let word;
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov {}, [{}]", lateout(reg) word, in(reg) address, options(nostack, readonly, pure, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        asm!("ldr {}, [{}]", lateout(reg) word, in(reg) address, options(nostack, readonly, pure, preserves_flags));
    }
    word
}

/// Visits the registers that callers may have left values in, and the stack up to `base`. Returns
/// the depth of the stack.
#[inline(never)]
pub(super) fn scan(base: usize, mut visit: impl FnMut(usize)) -> usize {
    let mut registers = [0_usize; 20];
    let (saved, top): (_, usize);
    saved = registers.as_mut_ptr();
    // SAFETY: this stores registers in the array, which has room for them, and reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(
            "mov [rdi], rbx", "mov [rdi + 8], rbp", "mov [rdi + 16], r12", "mov [rdi + 24], r13",
            "mov [rdi + 32], r14", "mov [rdi + 40], r15", "mov rax, rsp",
            in("rdi") saved, out("rax") top,
        );
        #[cfg(target_arch = "aarch64")]
        asm!(
            "stp x19, x20, [x0]", "stp x21, x22, [x0, 16]", "stp x23, x24, [x0, 32]", "stp x25, x26, [x0, 48]",
            "stp x27, x28, [x0, 64]", "str x29, [x0, 80]", "stp d8, d9, [x0, 96]", "stp d10, d11, [x0, 112]",
            "stp d12, d13, [x0, 128]", "stp d14, d15, [x0, 144]", "mov x1, sp",
            in("x0") saved, out("x1") top,
        );
    }
    registers.into_iter().for_each(&mut visit);
    // SAFETY: a VM runs on its own stack, which is mapped from its pointer up to its base.
    (top..base).step_by(8).for_each(|address| visit(unsafe { read(address) }));
    base - top
}
