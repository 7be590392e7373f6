#include <stdio.h>

static int total;

static void add(int amount) { total += amount; }

int main(void) {
  add(2147483640);
  add(9);
  if (total < 0) puts("negative");
}
