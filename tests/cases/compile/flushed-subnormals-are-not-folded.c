// FLAGS: -fdenormal-fp-math=preserve-sign
// The processor is told to read a subnormal as zero, so a folded result must do the same.
#include <xmmintrin.h>
static float tiny(void) { return 0x1p-140f; }
__attribute__((noinline)) int is_zero(void) { return tiny() == 0.0f; }
__attribute__((noinline)) float scaled(void) { return tiny() * 0x1p100f; }
int main(void) {
  _mm_setcsr(_mm_getcsr() | 0x8040);
  return !is_zero() || scaled() != 0;
}
