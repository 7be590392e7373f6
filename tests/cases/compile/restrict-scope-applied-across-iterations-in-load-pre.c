// The first call never touches `in`, so it may write x through `slot` and `out`. The second reads x through `in`, and must see 7.
int step(int *restrict in, int *slot, int *out, int read, int n) {
  int s = 0;
  if (read) s = *in; else *slot = 5;
  *out = 7;
  for (int k = 0; k < n; k++) s += s * k;  // the inliner makes scopes only for a callee with a loop
  return s;
}
__attribute__((noinline)) int run(int *x, int **outs, unsigned modes, int count) {
  int s = 0, i = 0;
  *x = 1;
  do s += step(x, x, outs[i], modes >> i & 1, 0); while (++i < count);
  return s;
}
int x, y, *outs[] = {&x, &y};
volatile int two = 2;
int main(void) { return run(&x, outs, two, two) != 7; }
