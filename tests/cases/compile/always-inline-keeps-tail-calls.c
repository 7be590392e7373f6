// A musttail call that is inlined at a musttail call stays one, or this overflows the stack. Elsewhere it need not.
long step(long n, long sum);
inline __attribute__((always_inline)) long dispatch(long n, long sum) {
  if (n == 0) return sum;
  __attribute__((musttail)) return step(n - 1, sum);
}
__attribute__((noinline, optnone)) long step(long n, long sum) { __attribute__((musttail)) return dispatch(n, sum + 2); }
int main(void) { return dispatch(10000000, 0) + 1 != 20000001; }
