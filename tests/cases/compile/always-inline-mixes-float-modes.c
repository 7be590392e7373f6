// Ordinary arithmetic that is inlined into strict code, and the other way round, keeps its results.
#include <fenv.h>
inline __attribute__((always_inline)) double ordinary(double x, int n) {
  return x < n ? __builtin_floor(x * x + n) : (float)x - (long)x;
}
inline __attribute__((always_inline)) double upward_third(double x) {
#pragma STDC FENV_ACCESS ON
  fesetround(FE_UPWARD);
  x = x / 3;
  fesetround(FE_TONEAREST);
  return x;
}
volatile double one = 1;
__attribute__((noinline)) int in_strict_code(void) {
#pragma STDC FENV_ACCESS ON
  return ordinary(one, 2) == 3;
}
int main(void) {
  double x = one;
  return !(in_strict_code() && upward_third(x) > x / 3);
}
