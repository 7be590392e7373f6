struct Goodbye;

impl Drop for Goodbye {
    fn drop(&mut self) {
        println!("unwound");
    }
}

fn main() {
    println!("{}", twice::twice!(shapes::perimeter()));
    let _goodbye = Goodbye;
    shapes::corner(&[], std::env::args().count());
}
