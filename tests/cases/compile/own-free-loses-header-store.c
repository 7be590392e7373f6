// The file's own free reads what was stored just before the call.
#include <stddef.h>
#include <string.h>
typedef struct { size_t size, is_moved; } Header;
static _Alignas(16) char heap[1 << 16];
static size_t top;
size_t moved_blocks;
__attribute__((noinline)) void *malloc(size_t n) {
  n = (n + 15) & ~(size_t)15;
  Header *h = (Header *)(heap + top);
  top += sizeof *h + n;
  *h = (Header){n, 0};
  return h + 1;
}
__attribute__((noinline)) void free(void *p) { if (p) moved_blocks += ((Header *)p)[-1].is_moved; }
__attribute__((noinline)) void *realloc(void *p, size_t n) {
  void *q = malloc(n);
  Header *h = (Header *)p - 1;
  memcpy(q, p, h->size < n ? h->size : n);
  h->is_moved = 1;
  free(p);
  return q;
}
void *volatile kept;
int main(void) {
  kept = malloc(8);
  kept = realloc(kept, 64);
  return moved_blocks == 1 ? 0 : 1;
}
