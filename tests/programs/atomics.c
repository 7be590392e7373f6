// Threads that hand plain data to each other through atomics. A load that is hoisted past an acquire, or a
// store that is sunk past a release, makes this hang or print other numbers.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { kThreads = 3, kRounds = 2000 };

static atomic_int ready, lock, tickets;
static _Atomic long long maximum;
static int message[4];
static long long guarded;

static void raise_maximum(long long value) {
  long long seen = atomic_load_explicit(&maximum, memory_order_relaxed);
  while (seen < value && !atomic_compare_exchange_weak(&maximum, &seen, value)) {
  }
}

static void* work(void* result) {
  while (!atomic_load_explicit(&ready, memory_order_relaxed)) {
  }
  atomic_thread_fence(memory_order_acquire);
  *(int*)result = message[0] + message[1] + message[2] + message[3];
  for (int i = 0; i < kRounds; i++) {
    raise_maximum(atomic_fetch_add_explicit(&tickets, 1, memory_order_relaxed));
    while (atomic_exchange_explicit(&lock, 1, memory_order_acquire)) {
    }
    guarded += i;
    atomic_store_explicit(&lock, 0, memory_order_release);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[kThreads];
  int received[kThreads];
  for (int i = 0; i < kThreads; i++) pthread_create(&threads[i], NULL, work, &received[i]);
  for (int i = 0; i < 4; i++) message[i] = i + 1;
  atomic_store_explicit(&ready, 1, memory_order_release);
  for (int i = 0; i < kThreads; i++) {
    pthread_join(threads[i], NULL);
    printf("%d\n", received[i]);
  }
  printf("%lld %lld %d\n", guarded, (long long)maximum, (int)tickets);
  return 0;
}
