// What each thread has of its own, and how it ends. The main thread ends first.
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

static thread_local int own = 5;
static pthread_key_t key;
static atomic_int flag;
static int message, channel[2];

static void say(void* text) { puts(text); }

static void* leave(void* argument) {
  own += 1;
  errno = EDOM;
  pthread_setspecific(key, "key");
  pthread_cleanup_push(say, "cleanup");
  printf("%d\n", own);
  pthread_exit(argument);
  pthread_cleanup_pop(0);
}

static int publish(void* argument) {
  (void)argument;
  message = 42;
  atomic_thread_fence(memory_order_release);
  atomic_store_explicit(&flag, 1, memory_order_relaxed);
  usleep(1000);
  return (int)write(channel[1], "x", 1);
}

static void* outlive(void* main_thread) {
  pthread_join((pthread_t)main_thread, NULL);
  puts("last");
  exit(3);
}

int main(void) {
  pthread_t thread;
  void* result;
  own = 10;
  pthread_key_create(&key, say);
  pthread_create(&thread, NULL, leave, "result");
  errno = 0;
  pthread_join(thread, &result);
  printf("%s %d %d\n", (char*)result, own, errno);

  thrd_t publisher;
  char byte;
  int written;
  if (pipe(channel) != 0) return 1;
  thrd_create(&publisher, publish, NULL);
  while (!atomic_load_explicit(&flag, memory_order_relaxed)) continue;
  atomic_thread_fence(memory_order_acquire);
  printf("%d %d\n", message, (int)read(channel[0], &byte, 1));
  thrd_join(publisher, &written);
  printf("%c %d\n", byte, written);

  pthread_create(&thread, NULL, outlive, (void*)pthread_self());
  pthread_exit(NULL);
}
