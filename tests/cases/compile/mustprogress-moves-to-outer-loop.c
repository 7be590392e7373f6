// A do-while must make progress, but the for (;;) around it may run for ever once the do-while is folded.
#include <signal.h>
#include <unistd.h>
static void quit(int s) { _exit(0); }
static int again(void) { return 0; }
__attribute__((noinline)) void spin(unsigned i, unsigned n) { for (;;) { if (i == n) break; do { i += 2; } while (again()); } }
volatile int zero;
int main(void) { signal(SIGALRM, quit); ualarm(100000, 0); spin(zero, zero + 1); return 1; }
