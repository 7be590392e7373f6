std::arch::global_asm!(".pushsection .rodata", ".globl SIDE", "SIDE: .byte 5", ".popsection");

extern "C" {
    static SIDE: u8;
    fn corners() -> i32;
}

/// ```
/// assert_eq!(shapes::perimeter(), 20);
/// ```
pub fn perimeter() -> i32 {
    unsafe { corners() * i32::from(SIDE) }
}

#[inline(never)]
pub fn corner(all: &[i32], index: usize) -> i32 {
    all[index]
}

#[test]
#[should_panic(expected = "out of bounds")]
fn checks_the_index() {
    corner(&[1, 2], 2);
}
