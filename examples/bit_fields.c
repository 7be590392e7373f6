// Setting a bit-field loads its uninitialized neighbours too. See docs/semantics.md.
#include <stdio.h>

struct Flags {
  unsigned kind : 3;
  int level : 7;
};

int main(void) {
  struct Flags flags;
  flags.kind = 5;
  flags.level = -3;
  printf("%d %d\n", flags.kind, flags.level);
  return 0;
}
