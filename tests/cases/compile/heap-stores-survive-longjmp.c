// A block that never escapes is still read again when `setjmp` returns a second time.
#include <setjmp.h>
#include <stdlib.h>
jmp_buf place;
__attribute__((noinline)) void jump(int really) {
  if (really) longjmp(place, 1);
}
__attribute__((noinline)) int overwritten(int n) {
  int *const p = calloc(1, sizeof *p);
  if (setjmp(place)) return *p;
  *p = 2;
  jump(n);
  *p = 3;
  return *p;
}
__attribute__((noinline)) int freed(int n) {
  int *const p = malloc(sizeof *p);
  if (setjmp(place)) return *p;
  *p = 9;
  jump(n);
  free(p);
  return 0;
}
int main(int count, char **words) { return overwritten(count) != 2 || freed(count) != 9; }
