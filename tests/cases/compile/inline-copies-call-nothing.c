// The pieces of an inline copy or fill stay inline, and an inlined `no_builtin` loop stays a loop.
// FLAGS: -Wl,--wrap=memcpy,--wrap=memset
// The wrapped functions are left undefined, so any call fails to link.
struct Big { long count; char bytes[1000]; } x, y;
__attribute__((noinline)) void copy(struct Big *to, struct Big *from) {
  struct Big t;
  __builtin_memcpy_inline(&t, from, sizeof t);
  t.count++;
  __builtin_memcpy_inline(to, &t, sizeof t);
}
__attribute__((noinline)) void fill(struct Big *to, char byte) {
  struct Big t;
  __builtin_memset_inline(&t, byte, sizeof t);
  t.count++;
  __builtin_memcpy_inline(to, &t, sizeof t);
}
static inline __attribute__((always_inline, no_builtin("memset"))) void clear(char *p, long n) { for (long i = 0; i < n; i++) p[i] = 0; }
volatile long size = 500;
int main(void) {
  fill(&y, 1);
  copy(&x, &y);
  clear(x.bytes, size);
  return x.bytes[499] != 0 || x.bytes[500] != 1;
}
