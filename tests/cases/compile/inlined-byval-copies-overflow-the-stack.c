// The copies of 200 inlined byval arguments of 64 KB share their stack space.
struct Big { long a[8192]; } global;
static inline long peek(struct Big b) {
  b.a[0]++;
  __asm__ volatile("" : : "r"(&b) : "memory");
  return b.a[1];
}
#define TEN(x) x x x x x x x x x x
int main(void) {
  long s = 0;
  TEN(TEN(s += peek(global); s += peek(global);))
  return s != 0;
}
