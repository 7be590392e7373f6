// Bundles a library in C.
use std::process::Command;

fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    let script = "echo 'int corners(void) { return 4; }' | cc -fPIC -xc -c - -o c.o && ar rc libcorners.a c.o";
    assert!(Command::new("sh").args(["-c", script]).current_dir(&out).status().unwrap().success());
    println!("cargo:rustc-link-search={out}\ncargo:rustc-link-lib=static=corners");
}
