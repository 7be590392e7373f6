pub fn sum_of_squares(numbers: &[u32]) -> u32 {
    let mut sum = 0u32;
    for number in numbers {
        sum = sum.wrapping_add(number * number);
    }
    sum
}
