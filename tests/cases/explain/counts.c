// Loops as people write them in C.
// RUN: loops
#include <stddef.h>
#include <stdio.h>
#include <string.h>
void use(long);
// SAYS: trip count max(n, 0)$
void downwards(int n) { for (int i = n - 1; i >= 0; i--) use(i); }
// SAYS: trip count n$
void tests_before_decrement(size_t n) { while (n--) use(n); }
// SAYS: trip count max(n, 0)$
void signed_countdown(int n) { while (n-- > 0) use(n); }
// SAYS: trip count n$
void ends_by_wrapping(size_t n) { for (size_t i = n - 1; i < n; i--) use(i); }
// SAYS: trip count n + 1, provided that n != 4294967295$
void up_to_and_including(unsigned n) { for (unsigned i = 0; i <= n; i++) use(i); }
// SAYS: trip count max((n - a + 3) / 4, 0), provided that n <= 4294967292$
void may_step_over_the_top(unsigned a, unsigned n) { for (unsigned i = a; i < n; i += 4) use(i); }
// SAYS: trip count n$
void signed_counter_unsigned_bound(size_t n) { for (int i = 0; i < n; i++) use(i); }
// SAYS: trip count max(n, 0), provided that n <= 255$
void counter_too_narrow(int n) { for (unsigned char i = 0; i < n; i++) use(i); }
// SAYS: trip count max(n, 0)$
void shorts(short n) { for (short i = 0; i < n; i++) use(i); }
// SAYS: trip count n, provided that n <= 4294967295$
void unsigned_counter_wide_bound(size_t n) { for (unsigned i = 0; i < n; i++) use(i); }
// SAYS: trip count max(n, 0)$
void up_to_end_pointer(int *p, int n) { for (int *e = p + n; p < e; p++) use(*p); }
// SAYS: trip count (e - p) / 4$
// SAYS: where e, p are addresses, in bytes$
void between_pointers(int *p, int *e) { for (; p != e; p++) use(*p); }
// SAYS: trip count max(n, 0)$
// SAYS: trip count max(n - i - 1, 0)$
void triangle(int n) { for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) use(j); }
// SAYS: trip count max(n / 2, 0)$
void meet_in_the_middle(int n) { for (int i = 0, j = n - 1; i < j; i++, j--) use(i); }
// SAYS: trip count max(n / 2, 0)$
void half(int n) { for (int i = 0; i < n / 2; i++) use(i); }
// SAYS: trip count max(w * h, 0)$
void product(int w, int h) { for (int i = 0; i < w * h; i++) use(i); }
// SAYS: trip count max(i32(1 << k), 0)$
void power_of_two(int k) { for (int i = 0; i < 1 << k; i++) use(i); }
// SAYS: trip count bit_length(n - 1) (never more than 31)$
void doubling(int n) { for (int i = 1; i < n; i *= 2) use(i); }
// SAYS: trip count digits(x, 10) (never more than 10)$
void decimal_digits(int x) { while (x > 0) x /= 10; }
// SAYS: trip count popcount(x) (never more than 32)$
void clears_bits(unsigned x) { while (x) x &= x - 1; }
// SAYS: trip count at most max(isqrt(max(n, 0)) - 1, 0)$
int prime(int n) { for (int i = 2; i * i <= n; i++) if (n % i == 0) return 0; return 1; }
// SAYS: trip count at most bit_length(n) (never more than 31)$
// SAYS: depends on lo, which has no regular step$
int binary_search(int *a, int n, int x) { int lo = 0, hi = n - 1; while (lo <= hi) { int m = lo + (hi - lo) / 2; if (a[m] == x) return m; if (a[m] < x) lo = m + 1; else hi = m - 1; } return -1; }
// SAYS: trip count max(n, 0), provided that nothing in the loop changes n$
// SAYS: because the call may change n$
void bound_has_escaped(void) { int n; scanf("%d", &n); for (int i = 0; i < n; i++) printf("%d", i); }
// SAYS: trip count max(n, 0)$
void length_in_a_local(char *s) { int n = strlen(s); for (int i = 0; i < n; i++) use(s[i]); }
// SAYS: trip count unknown$
// SAYS: depends on what is loaded in each iteration$
void until_the_null(char *s) { while (*s) use(*s++); }
// SAYS: trip count b - a, provided that b >= a$
void until_equal(int a, int b) { for (int i = a; i != b; i++) use(i); }
// SAYS: trip count n / 16$
void blocks(size_t n) { while (n >= 16) { use(n); n -= 16; } }
// SAYS: trip count max(n / 4, 0)$
// SAYS: trip count max(n - i, 0)$
void with_remainder(int n) { int i = 0; for (; i + 4 <= n; i += 4) use(i); for (; i < n; i++) use(i); }
// SAYS: trip count max(n, 0)$
int g; void counter_in_a_global(int n) { for (g = 0; g < n; g++); }
// SAYS: trip count max(n, 1)$
void with_a_flag(int n) { int done = 0, i = 0; while (!done) { use(i); if (++i >= n) done = 1; } }
// SAYS: trip count max(row[r + 1] - row[r], 0)$
void sparse_row(int *row, int r, float *v) { for (int k = row[r]; k < row[r + 1]; k++) v[k] = 0; }
// SAYS: trip count unknown$
// SAYS: because its tests never fail
void forever(void) { for (unsigned char i = 0; i < 256; i++) use(i); }
// SAYS: trip count at most max(n, 0)$
void skips_escapes(char *s, int n) { for (int i = 0; i < n; i++) if (s[i] == 92) i++; }
// SAYS: trip count max(min(a, b), 0)$
void smaller_bound(int a, int b) { for (int i = 0; i < (a < b ? a : b); i++) use(i); }
// SAYS: trip count max(n, 1)$
void tests_last(int n) { int i = 0; do use(i); while (++i < n); }
