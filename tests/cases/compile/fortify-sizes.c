// Each of these overflows is caught, and the copy that just fits is not.
// FLAGS: -D_FORTIFY_SOURCE=3
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static sigjmp_buf caught;
static void on_abort(int s) { siglongjmp(caught, 1); }
volatile size_t eight = 8;
volatile int yes = 1;
char text[64], global[8];
void *volatile keep;
struct Holder { char *data; };
static char *data_of(struct Holder *h) { return h->data; }
#define CASE(name, setup, pointer) \
  __attribute__((noinline)) static void name(size_t n) { setup; char *p = pointer; memcpy(p, text, n); keep = p; }
CASE(heap, , malloc(eight))
CASE(zeroed, , calloc(eight / 2, 2))
CASE(array, char a[eight], a)
CASE(offset, char a[16], a + eight)
CASE(either, char a[8]; char b[32], yes ? a : b)
CASE(stepped, char a[11]; char *q = a; for (size_t i = 5, end = eight; i < end; i++) { keep = q; q++; }, q)
CASE(held, struct Holder h = {global}, data_of(&h))
CASE(copied, char a[8], memset(a, 0, eight))
CASE(duplicate, , strdup("1234567"))
int main(void) {
  void (*cases[])(size_t) = {heap, zeroed, array, offset, either, stepped, held, copied, duplicate};
  signal(SIGABRT, on_abort);
  close(2);
  for (volatile int i = 0; i < 9; i++) {
    if (sigsetjmp(caught, 1)) return 20 + i;
    cases[i](8);
    if (sigsetjmp(caught, 1)) continue;
    cases[i](9);
    return 1 + i;
  }
  return 0;
}
