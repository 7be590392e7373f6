// Signals in a program with threads: masks, targets, queues and details.
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t handled, never;
static _Thread_local volatile sig_atomic_t hits;
static int message;

static void count(int number) {
  ++hits;
  sem_post(&handled);
}

static void describe(int number, siginfo_t* info, void* context) {
  printf("%d code %d own %d\n", info->si_signo, info->si_code, info->si_pid == getpid());
  if (number == SIGCHLD) printf("status %d\n", info->si_status);
  sem_post(&handled);
}

static sigset_t change(int how, int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  pthread_sigmask(how, &set, NULL);
  return set;
}

static int is_blocked(int number) {
  sigset_t set;
  pthread_sigmask(SIG_BLOCK, NULL, &set);
  return sigismember(&set, number);
}

static void* keep_own_mask(void* unused) {
  printf("inherited %d\n", is_blocked(SIGUSR2));
  change(SIG_UNBLOCK, SIGUSR2);
  change(SIG_BLOCK, SIGUSR1);
  raise(SIGUSR1);
  kill(getpid(), SIGUSR1);
  sem_wait(&handled);
  printf("the worker had %d\n", hits);
  return NULL;
}

static void* take(void* set) {
  int number;
  sigwait(set, &number);
  printf("took %d with %d\n", number, message);
  return NULL;
}

static void* wait_in_vain(void* unused) {
  const int result = sem_wait(&never);
  printf("sem_wait %d %d\n", result, errno == EINTR);
  sem_post(&never);
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  printf("a tiny stack %d\n", pthread_attr_setstacksize(&attributes, 10) == EINVAL);
  sem_init(&handled, 0, 0);
  sem_init(&never, 0, 0);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count}, NULL);
  sigset_t set = change(SIG_BLOCK, SIGUSR2);
  pthread_create(&thread, NULL, keep_own_mask, NULL);
  pthread_join(thread, NULL);
  printf("main had %d, and blocks %d %d\n", hits, is_blocked(SIGUSR1), is_blocked(SIGUSR2));

  pthread_create(&thread, NULL, take, &set);
  message = 7;
  pthread_kill(thread, SIGUSR2);
  pthread_join(thread, NULL);

  pthread_create(&thread, NULL, wait_in_vain, NULL);
  for (int value = 0; value == 0; sem_getvalue(&never, &value)) {
    pthread_kill(thread, SIGUSR1);
    usleep(1000);
  }
  pthread_join(thread, NULL);

  signal(SIGRTMIN, count);
  change(SIG_BLOCK, SIGRTMIN);
  change(SIG_BLOCK, SIGUSR1);
  for (int i = 0; i < 3; ++i) raise(SIGRTMIN), raise(SIGUSR1);
  change(SIG_UNBLOCK, SIGRTMIN);
  change(SIG_UNBLOCK, SIGUSR1);
  printf("after the queue %d\n", hits);

  const struct sigaction detailed = {.sa_sigaction = describe, .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGUSR1, &detailed, NULL);
  sigaction(SIGCHLD, &detailed, NULL);
  raise(SIGUSR1);
  kill(getpid(), SIGUSR1);
  while (sem_trywait(&handled) == 0) continue;
  if (fork() == 0) usleep(20000), _exit(3);
  sem_wait(&handled);
  wait(NULL);
}
