// A store through a restrict pointer has happened when a call in the loop ends the thread.
// FLAGS: -pthread
#include <pthread.h>
int done;
__attribute__((noinline)) void step(int i) { if (i == 5) pthread_exit(0); }
__attribute__((noinline)) void work(int *restrict progress, int n) { for (int i = 0; i < n; i++) { *progress += 1; step(i); } }
volatile int n = 100;
static void *run(void *unused) { work(&done, n); return unused; }
int main(void) { pthread_t t; pthread_create(&t, 0, run, 0); pthread_join(t, 0); return done != 6; }
