// A known object size counts as a constant.
#include <unistd.h>
volatile unsigned long n = 24; void *volatile keep;
static inline __attribute__((always_inline)) void check(void *p, unsigned long len) {
  unsigned long room = __builtin_object_size(p, 0);
  if (__builtin_constant_p(room) && len > room) _exit(0);
}
int main(void) { char b[8]; check(b, n); keep = b; return 1; }
