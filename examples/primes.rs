fn main() {
    let is_prime = |n: &u32| (2..*n).take_while(|d| d * d <= *n).all(|d| n % d != 0);
    println!("{}", (2..1000).filter(is_prime).count());
}
