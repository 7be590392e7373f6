// A union that is copied in and out keeps a signaling NaN's bits, although the only typed access is as a float.
// FLAGS: -mno-sse -mfpmath=387
#include <string.h>
union U { float f; unsigned u; };
float sink;
__attribute__((noinline)) void pass(union U *to, const union U *from, int n) {
  union U u = *from;
  for (int i = 0; i < n; i++) { sink += u.f; u = from[i]; }
  *to = u;
}
volatile int zero;
int main(void) { union U from = {.u = 0x7fa00000}, to; pass(&to, &from, zero); return to.u != 0x7fa00000; }
