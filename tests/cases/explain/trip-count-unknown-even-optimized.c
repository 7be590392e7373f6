// RUN: loops -O1
// SAYS: trip count 10$
// SAYS: trip count (-b) mod 4 (never more than 3)$
// SAYS: trip count bit_length(x) (never more than 32)$
// SAYS: trip count 10$
// SAYS: trip count (n - 1) / step + 1$
// SAYS: trip count n / 4$
// RUN: loops
// SAYS: trip count 10$
// SAYS: trip count (-b) mod 4 (never more than 3)$
// SAYS: trip count bit_length(x) (never more than 32)$
// SAYS: trip count 10$
// SAYS: trip count max((n + step - 1) / step, 0)$
// SAYS: trip count n / 4$
void use(long);
void doubling(void) { for (int i = 1; i < 1024; i *= 2) use(i); }
void to_alignment(int b) { while (b & 3) use(b++); }
void halving(unsigned x) { while (x) { use(x); x >>= 1; } }
void float_counter(void) { for (float x = 0; x < 10; x += 1) use(x); }
void guarded_step(int n, int step) { if (step <= 0) __builtin_trap(); for (int i = 0; i < n; i += step) use(i); }
void whole_blocks(unsigned n) { if (n % 4) return; for (unsigned i = 0; i < n; i += 4) use(i); }
