#[no_mangle]
pub extern "C" fn exported_perimeter() -> i32 {
    shapes::perimeter()
}
