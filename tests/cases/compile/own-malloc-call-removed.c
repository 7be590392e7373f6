// The file's own malloc may fail.
#include <stddef.h>
static _Alignas(16) char heap[1 << 16];
static size_t top;
__attribute__((noinline)) void *malloc(size_t n) { if (n > sizeof heap - top) return 0; top += n; return heap + top - n; }
__attribute__((noinline)) void free(void *p) { }
int main(void) { void *p = malloc(1 << 20); if (p) { free(p); return 1; } return 0; }
