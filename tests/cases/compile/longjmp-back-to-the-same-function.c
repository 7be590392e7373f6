// After a longjmp, a private heap block holds the last store, and a variable that was never assigned is unchanged.
#include <setjmp.h>
#include <stdlib.h>
static jmp_buf out;
struct Big { long a[8]; };
__attribute__((noinline)) void step(int i) { if (i == 5) longjmp(out, 1); }
__attribute__((noinline)) struct Big make(int i) { struct Big b; b.a[0] = 9; step(i); b.a[1] = 8; return b; }
__attribute__((noinline)) long first(const struct Big *b) { return b->a[0]; }
volatile int n = 100, five = 5;
int main(void) {
  int *count = calloc(1, sizeof *count);
  if (!setjmp(out)) for (int i = 0, end = n; i < end; i++) { *count += 1; step(i); }
  struct Big kept = {{1}};
  if (!setjmp(out)) kept = make(five);
  return *count != 6 || first(&kept) != 1;
}
