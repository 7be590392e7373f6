// A conversion that follows the rounding mode stays in the loop that changes the mode.
#include <emmintrin.h>
#pragma STDC FENV_ACCESS ON
int results[4];
volatile int count = 4;
volatile double half = 2.5;
int main(void) {
  const __m128d x = _mm_set_sd(half);
  for (int i = 0, n = count; i < n; i++) {
    results[i] = _mm_cvtsd_si32(x);
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  }
  return results[0] != 2 || results[1] != 3;
}
