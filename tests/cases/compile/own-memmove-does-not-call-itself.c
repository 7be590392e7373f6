// Two copies through a temporary do not become a call of the memmove that they implement.
#include <stddef.h>
struct Block { char bytes[512]; };
void *memmove(void *to, const void *from, size_t n) {
  for (size_t i = 0; i < n / sizeof(struct Block); i++) {
    struct Block t = ((const struct Block *)from)[i];
    ((struct Block *)to)[i] = t;
  }
  return to;
}
struct Block x[2], y[2];
void *(*volatile move)(void *, const void *, size_t) = memmove;
int main(void) { y[1].bytes[3] = 1; move(x, y, sizeof x); return x[1].bytes[3] != 1; }
