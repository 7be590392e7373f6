// However an inner loop disappears, its promise to end does not pass to the for (;;) around it.
#include <signal.h>
#include <setjmp.h>
#include <unistd.h>
static sigjmp_buf next;
static void interrupt(int s) { siglongjmp(next, 1); }
static inline unsigned advance(unsigned i, int again) { do { i += 2; } while (again); return i; }
__attribute__((noinline)) void inlined(unsigned i, unsigned n) { for (;;) { if (i == n) break; i = advance(i, 0); } }
__attribute__((noinline)) void threaded(unsigned i, unsigned n) {
  for (;;) { if (i == n) break; int again; do { if (i & 4) again = 0; else again = 1; i += 2; } while (again); }
}
__attribute__((noinline)) void shared(unsigned i, unsigned n) { for (;;) { do { if (i == n) return; i += 2; } while (i & 4); } }
volatile int zero;
int main(void) {
  void (*spins[])(unsigned, unsigned) = {inlined, threaded, shared};
  signal(SIGALRM, interrupt);
  for (volatile int i = 0; i < 3; i++) {
    if (sigsetjmp(next, 1)) continue;
    ualarm(20000, 0);
    spins[i](zero, zero + 1);
    return i + 1;
  }
  return 0;
}
