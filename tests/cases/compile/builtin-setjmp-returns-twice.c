// `__builtin_longjmp` comes back as `longjmp` does, and finds what was stored before it.
#include <stdlib.h>
void *place[5];
__attribute__((noinline)) void jump(void) { __builtin_longjmp(place, 1); }
__attribute__((noinline)) int in_the_heap(void) {
  int *p = malloc(sizeof *p);
  *p = 1;
  if (__builtin_setjmp(place)) return *p;
  *p = 2;
  jump();
  return 0;
}
static void attempt(int *p) { if (!__builtin_setjmp(place)) { *p = 2; jump(); } }
int main(void) {
  int in_the_caller = 1;
  attempt(&in_the_caller);
  return in_the_caller != 2 || in_the_heap() != 2;
}
