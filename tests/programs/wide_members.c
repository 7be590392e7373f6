// Integers whose alignment depends on the version of LLVM, in each kind of memory.
#include <stdio.h>
#include <string.h>

struct Inner {
  char tag;
  __int128 wide;
  short after;
};
struct Outer {
  long first;
  struct Inner inner[3];
  unsigned _BitInt(128) bits;
  int last;
};

struct Outer table[2] = {{1, {{2, 3, 4}, {5, 6, 7}}, 8, 9}, {.inner[2].wide = -10, .bits = 11, .last = 12}};
int* volatile last = &table[1].last;

__attribute__((noinline)) struct Outer changed(struct Outer copy, int i) {
  copy.inner[i].wide += copy.bits << 70;
  copy.last += copy.inner[i].after;
  return copy;
}

int main(void) {
  for (int i = 0; i < 6; ++i) {
    struct Outer local[2];
    memcpy(local, table, sizeof table);
    local[0] = changed(local[i % 2], i % 3);
    const __int128 wide = local[0].inner[i % 3].wide;
    printf("%ld %ld %d %d\n", (long)(wide >> 64), (long)wide, local[0].last, local[1].last + *last);
  }
  return 0;
}
