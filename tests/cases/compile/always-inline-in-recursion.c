// An always_inline function has no other definition, so it must be inlined into every caller in a cycle.
#include <stdio.h>
int term(int n); int expr(int n);
inline __attribute__((always_inline)) int operand(int n) { return term(n - 1) + 1; }
int term(int n) { return n <= 0 ? 0 : n & 1 ? operand(n) : expr(n - 1); }
#define P(k) if (n == k) printf("%d %d\n", n, k * n);
#define Q(k) P(k) P(k+1) P(k+2) P(k+3) P(k+4) P(k+5) P(k+6) P(k+7)
int expr(int n) { Q(100) Q(200) Q(300) Q(400) return n <= 0 ? 0 : operand(n); }
int main(int argc, char **v) { return expr(argc) - 1; }
