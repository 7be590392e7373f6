// A bytecode machine, a cellular automaton and a matrix product: matches, indexing, bounds checks.
#[derive(Clone, Copy)]
enum Op {
    Push(i64),
    Load(usize),
    Store(usize),
    Add,
    Mul,
    Rem,
    JumpIfLess(usize),
}

fn execute(code: &[Op]) -> Option<i64> {
    let (mut stack, mut slots, mut at) = (Vec::new(), [0i64; 4], 0);
    while let Some(&op) = code.get(at) {
        at += 1;
        match op {
            Op::Push(value) => stack.push(value),
            Op::Load(slot) => stack.push(slots[slot]),
            Op::Store(slot) => slots[slot] = stack.pop()?,
            _ => {
                let (b, a) = (stack.pop()?, stack.pop()?);
                match op {
                    Op::Add => stack.push(a.wrapping_add(b)),
                    Op::Mul => stack.push(a.wrapping_mul(b)),
                    Op::Rem => stack.push(a.checked_rem(b)?),
                    Op::JumpIfLess(target) if a < b => at = target,
                    _ => {}
                }
            }
        }
    }
    Some(slots[1])
}

fn step(cells: &[u8], size: usize) -> Vec<u8> {
    let mut next = vec![0; cells.len()];
    for y in 1..size - 1 {
        for x in 1..size - 1 {
            let around: u8 = (y - 1..=y + 1).map(|row| cells[row * size + x - 1..][..3].iter().sum::<u8>()).sum();
            next[y * size + x] = (around == 3 || around == 4 && cells[y * size + x] == 1) as u8;
        }
    }
    next
}

fn square(matrix: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut result = vec![vec![0.0; matrix.len()]; matrix.len()];
    for (row, out) in matrix.iter().zip(&mut result) {
        for (factor, other) in row.iter().zip(matrix) {
            for j in 0..out.len() {
                out[j] += factor * other[j];
            }
        }
    }
    result
}

fn main() {
    use Op::*;
    let code = [
        Load(1), Push(31), Mul, Load(0), Add, Push(1_000_003), Rem, Store(1),
        Load(0), Push(1), Add, Store(0), Load(0), Push(3_000_000), JumpIfLess(0),
    ];
    let size = std::hint::black_box(400);
    let mut cells: Vec<u8> = (0..size * size).map(|i: usize| (i * i / 7 % 3 == 0) as u8).collect();
    for _ in 0..100 {
        cells = step(&cells, size);
    }
    let matrix: Vec<Vec<f32>> = (0..size).map(|y| (0..size).map(|x| (x * y % 5) as f32).collect()).collect();
    let corner: f32 = (0..8).map(|i| square(&matrix)[i][7]).sum();
    println!("{:?} {} {corner}", execute(std::hint::black_box(&code)), cells.iter().filter(|&&cell| cell == 1).count());
}
