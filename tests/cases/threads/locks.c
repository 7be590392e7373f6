// Each kind of lock and event orders the accesses that it guards.
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <time.h>

enum { THREADS = 3, ROUNDS = 40 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t table_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static sem_t ready;
static long turn, table, spun, step, posted[THREADS], slots[THREADS];

static void set_step(void) { step = 2; }

static void* work(void* argument) {
  const long id = (long)argument;
  long seen = 0;
  pthread_once(&once, set_step);
  for (int round = 0; round < ROUNDS; round++) {
    pthread_mutex_lock(&mutex);
    while (turn % THREADS != id) pthread_cond_wait(&changed, &mutex);
    turn++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);

    pthread_rwlock_rdlock(&table_lock);
    seen += table < 0;
    pthread_rwlock_unlock(&table_lock);
    pthread_rwlock_wrlock(&table_lock);
    table += step;
    pthread_rwlock_unlock(&table_lock);

    pthread_spin_lock(&spin);
    spun++;
    pthread_spin_unlock(&spin);

    slots[id] = round;
    pthread_barrier_wait(&barrier);
    seen += slots[(id + 1) % THREADS];
    pthread_barrier_wait(&barrier);
  }
  posted[id] = id + 1;
  sem_post(&ready);
  return (void*)seen;
}

int main(void) {
  pthread_t threads[THREADS];
  pthread_spin_init(&spin, 0);
  pthread_barrier_init(&barrier, NULL, THREADS);
  sem_init(&ready, 0, 0);
  for (long id = 0; id < THREADS; id++) pthread_create(&threads[id], NULL, work, (void*)id);
  for (int id = 0; id < THREADS; id++) sem_wait(&ready);
  printf("%ld %ld %ld %ld\n", turn, table, spun, posted[0] + posted[1] + posted[2]);
  for (int id = 0; id < THREADS; id++) {
    void* result;
    pthread_join(threads[id], &result);
    printf("%ld\n", (long)result);
  }
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  pthread_mutex_lock(&mutex);
  int error = 0;
  while (error == 0) error = pthread_cond_timedwait(&changed, &mutex, &now);
  printf("%d %d\n", error == ETIMEDOUT, pthread_mutex_trylock(&mutex) == EBUSY);
}
