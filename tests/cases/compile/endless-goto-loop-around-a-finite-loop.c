// Only the inner loop must make progress. The loop of the `goto` runs until the alarm rings.
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
static void ring(int signal) { _exit(0); }
__attribute__((noinline)) void spin(unsigned x, unsigned y) {
  for (;;) {
    do {
      x = x * x + 2;
      if (x & 1) goto again;
    } while (y < x);
    return;
  again:;
  }
}
int main(int count, char **words) {
  signal(SIGALRM, ring);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, 0);
  spin(count, count);
  return 1;
}
