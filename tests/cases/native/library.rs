// Collections, formatting, files, panics and unwinding.
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;
use std::io::{BufRead, Write};
use std::rc::Rc;

struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {} while panicking: {}", self.0, std::thread::panicking());
    }
}

#[derive(Debug)]
enum Shape {
    Circle { radius: f64 },
    Square(u128),
}
impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shape::Circle { radius } => write!(out, "{:>8.3}", radius * radius * std::f64::consts::PI),
            Shape::Square(side) => write!(out, "{:#x}", side * side),
        }
    }
}

fn files() -> std::io::Result<()> {
    writeln!(std::fs::File::create("library.txt")?, "1,2.5\nx,3")?;
    for line in std::io::BufReader::new(std::fs::File::open("library.txt")?).lines() {
        println!("{:?}", line?.split(',').map(str::parse::<f32>).collect::<Vec<_>>());
    }
    println!("{}", std::fs::metadata("library.txt")?.len());
    std::fs::remove_file("library.txt")?;
    std::fs::read_to_string("library.txt").map(drop)
}

fn main() {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for word in "the Größe of the thing of the day".split(' ') {
        *counts.entry(word.to_uppercase()).or_default() += 1;
    }
    println!("{:?}", counts.into_iter().collect::<BTreeMap<_, _>>());
    let shapes: VecDeque<Rc<Shape>> = vec![Shape::Circle { radius: 1.5 }, Shape::Square(1 << 40)].into_iter().map(Rc::new).collect();
    println!("{} {} {:#?} {:e}", shapes[0], shapes[1], shapes[0], 0.1f64 + 0.2);
    let mut numbers: Vec<i32> = (0..40).map(|i| i * 37 % 23 - 9).collect();
    numbers.sort();
    numbers.dedup();
    println!("{:?} {}", &numbers[..5], std::env::args().count());
    println!("{}", files().unwrap_err());
    let start = std::time::Instant::now();
    let mut input = String::new();
    println!("{:?} {}", std::io::stdin().read_line(&mut input), start.elapsed().as_secs() < 100);

    let caught = std::panic::catch_unwind(|| {
        let _guard = Noisy("guard");
        numbers[numbers.len()]
    });
    println!("{:?}", caught.unwrap_err().downcast_ref::<String>());
    let _last = Noisy("local");
    None::<u8>.expect("a panic that ends the program");
}
