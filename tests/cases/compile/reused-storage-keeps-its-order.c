// Heap memory may be read as one type and then written as another, or be written as two in turn.
#include <stdlib.h>
#define KEEP __attribute__((noinline))
KEEP void last_wins(int *count, float *level, int n) { for (int i = 0; i < n; i++) { *count = i; *level = 2; } }
KEEP float shift(int *to, float *from, int n) {
  float last = 0;
  for (int i = 0; i < n; i++) { to[i] = i; last = from[i]; }
  return last;
}
KEEP void overwrite(int *a, float *b, int n) { for (int i = 0; i < n; i++) { a[i] = i; b[i] = 3; } }
KEEP void pair(long *a, double *b, long x) { a[0] = x + 1; *b = 5; a[1] = x + 2; }
KEEP long long retype(long *a, long long *b, long long *c) { *a = 7; *(long long *)a = 7; return *c + (b != 0); }
volatile int n = 64;
int main(void) {
  void *heap = calloc(80, 8);
  float *floats = heap;
  last_wins(heap, heap, n);
  if (floats[0] != 2) return 1;
  for (int i = 0; i < 80; i++) floats[i] = 1;
  if (shift(heap, floats + 1, n) != 1) return 2;
  overwrite(heap, floats + 1, n);
  if (((int *)heap)[5] != 5) return 3;
  pair(heap, heap, n);
  if (*(double *)heap != 5) return 4;
  return retype(heap, 0, heap) == 7 ? 0 : 5;
}
