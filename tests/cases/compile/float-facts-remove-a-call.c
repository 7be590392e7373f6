// This links only if the comparisons that no float can satisfy are folded.
void missing(void);
__attribute__((noinline)) void check(float x, float y, unsigned n) {
  if (__builtin_fabsf(x) <= -1) missing();
  if (x < y && y < x) missing();
  if ((float)n < 0) missing();
  if (x > __builtin_nanf("")) missing();
}
int main(void) { check(1, 2, 3); return 0; }
