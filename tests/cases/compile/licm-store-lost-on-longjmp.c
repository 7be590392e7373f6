// A store through a restrict pointer has happened when a call in the loop leaves by longjmp.
#include <setjmp.h>
static jmp_buf out;
int done;
__attribute__((noinline)) void step(int i) { if (i == 5) longjmp(out, 1); }
__attribute__((noinline)) void work(int *restrict progress, int n) {
  for (int i = 0; i < n; i++) { *progress += 1; step(i); }
}
volatile int n = 100;
int main(void) {
  if (!setjmp(out)) work(&done, n);
  return done == 6 ? 0 : 1;
}
