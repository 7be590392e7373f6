// An always_inline function has no other definition, so it must be inlined into a strictfp function.
#include <fenv.h>
inline __attribute__((always_inline)) int twice(int x) { return 2 * x; }
int main(int argc, char **v) {
#pragma STDC FENV_ACCESS ON
  fesetround(FE_UPWARD);
  volatile double d = 1; d = d / 3;
  return twice(argc) - 2;
}
