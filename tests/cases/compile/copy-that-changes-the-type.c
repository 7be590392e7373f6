// A callee that fills the destination of a copy directly is inlined later, and stores there as another type.
#include <string.h>
struct Ints { int v[8]; };
struct Floats { float v[8]; };
volatile int work, three = 3;
#define EIGHT(x) x x x x x x x x
void make(struct Ints *t, int slow, int i) { if (slow) { EIGHT(EIGHT(work++; work++;)) } t->v[i] = 0x3f800000; }
static int same(int x) { return x; }
static float get(int slow, int i, int j) {
  struct Floats f;
  struct Ints t;
  make(&t, slow, same(i));
  memcpy(&f, &t, sizeof f);
  return f.v[j];
}
float either(int slow, int i, int j) { return get(slow, i, j); }
__attribute__((noinline)) float quick(int i, int j) { return get(0, i, j); }
int main(void) { return quick(three, three) != 1; }
