// Threads that talk through pipes and share streams.
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { kMoreThanAPipeHolds = 200000 };
static char sent[kMoreThanAPipeHolds], received[kMoreThanAPipeHolds];
static int ends[2], message, lines;

static void* write_much(void* unused) {
  message = 1;
  printf("wrote %zd\n", write(ends[1], sent, sizeof sent));
  message = 2;
  close(ends[1]);
  return NULL;
}

static void* print_much(void* stream) {
  fwrite(sent, 1, sizeof sent, stream);
  for (int i = 1; i <= 3; ++i) {
    fprintf(stream, "%d\n", i);
    fflush(stream);
    usleep(2000);
  }
  message = 3;
  fclose(stream);
  return NULL;
}

static void* print_lines(void* unused) {
  for (int i = 0; i < 3; ++i) {
    flockfile(stdout);
    printf("line");
    sched_yield();
    printf(" %d\n", ++lines);
    funlockfile(stdout);
  }
  return NULL;
}

static void* try_lock(void* unused) { return ftrylockfile(stdout) != 0 ? "busy" : "free"; }

int main(void) {
  pthread_t thread;
  pipe(ends);
  pthread_create(&thread, NULL, write_much, NULL);
  long total = 0;
  for (ssize_t count; (count = read(ends[0], received, sizeof received)) > 0;) total += count;
  printf("read %ld, then %d\n", total, message);
  pthread_join(thread, NULL);

  pipe(ends);
  FILE* input = fdopen(ends[0], "r");
  pthread_create(&thread, NULL, print_much, fdopen(ends[1], "w"));
  printf("fread %zu\n", fread(received, 1, sizeof received, input));
  for (int number; fscanf(input, "%d", &number) == 1;) printf("%d\n", number);
  printf("then %d\n", message);
  pthread_join(thread, NULL);

  pthread_create(&thread, NULL, print_lines, NULL);
  print_lines(NULL);
  pthread_join(thread, NULL);

  void* answer;
  flockfile(stdout);
  pthread_create(&thread, NULL, try_lock, NULL);
  pthread_join(thread, &answer);
  puts(answer);
  funlockfile(stdout);
}
