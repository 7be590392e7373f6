// Loops as people write them in Rust, where each `for` calls an iterator.
extern "C" { fn tick(i: usize); }
// RUN: loops --function range
// SAYS: trip count n$
pub fn range(n: usize) { for i in 0..n { unsafe { tick(i) } } }
// RUN: loops --function range_i32
// SAYS: trip count max(b - a, 0)$
pub fn range_i32(a: i32, b: i32) { for i in a..b { unsafe { tick(i as usize) } } }
// RUN: loops --function inclusive
// SAYS: trip count n$
pub fn inclusive(n: usize) { for i in 1..=n { unsafe { tick(i) } } }
// RUN: loops --function all_bytes
// SAYS: trip count 256$
pub fn all_bytes() { for i in 0..=255u8 { unsafe { tick(i as usize) } } }
// RUN: loops --function slice
// SAYS: trip count v.length$
pub fn slice(v: &[u32]) { for x in v { unsafe { tick(*x as usize) } } }
// RUN: loops --function slice_mut
// SAYS: trip count v.length$
pub fn slice_mut(v: &mut [u32]) { for x in v.iter_mut() { *x += 1 } }
// RUN: loops --function vec
// SAYS: trip count v.len$
pub fn vec(v: &Vec<u32>) { for x in v.iter() { unsafe { tick(*x as usize) } } }
// RUN: loops --function stepped
// SAYS: trip count (n + 2) / 3$
pub fn stepped(n: usize) { for i in (0..n).step_by(3) { unsafe { tick(i) } } }
// RUN: loops --function reversed
// SAYS: trip count n$
pub fn reversed(n: usize) { for i in (0..n).rev() { unsafe { tick(i) } } }
// RUN: loops --function enumerated
// SAYS: trip count v.length$
pub fn enumerated(v: &[u32]) { for (i, _) in v.iter().enumerate() { unsafe { tick(i) } } }
// RUN: loops --function zipped
// SAYS: trip count min(b.length, a.length)$
pub fn zipped(a: &[u32], b: &[u32]) { for (x, y) in a.iter().zip(b) { unsafe { tick((x + y) as usize) } } }
// RUN: loops --function whiled
// SAYS: trip count (n + 1) / 2$
pub fn whiled(n: usize) { let mut i = 0; while i < n { unsafe { tick(i) } i += 2; } }
// RUN: loops --function indexed
// SAYS: trip count max(v.length - 1, 0)$
pub fn indexed(v: &mut [u32]) { for i in 1..v.len() { v[i] = v[i - 1]; } }
// RUN: loops --function chunks
// SAYS: trip count v.length / 4$
pub fn chunks(v: &[u32]) { for c in v.chunks_exact(4) { unsafe { tick(c.len()) } } }
// RUN: loops --function taken
// SAYS: trip count min(n, v.length)$
pub fn taken(v: &[u32], n: usize) { for x in v.iter().take(n) { unsafe { tick(*x as usize) } } }
