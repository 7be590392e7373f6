// Files, directories, options, time, signals and processes.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void files(void) {
  char folder[] = "folder-XXXXXX", bytes[16] = "";
  chdir(mkdtemp(folder));
  int file = open("a.txt", O_RDWR | O_CREAT, 0600);
  struct iovec pieces[] = {{"one\ntwo", 7}, {"\n\0z", 3}};
  printf("%zd ", writev(file, pieces, 2));
  lseek(file, 4, SEEK_SET);
  printf("%zd %s ", read(file, bytes, 3), bytes);
  struct stat status;
  fstat(file, &status);
  char *mapped = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  printf("%d %ld %o %.3s\n", S_ISREG(status.st_mode), status.st_size, status.st_mode & 0777, mapped);
  munmap(mapped, status.st_size);
  close(file);

  rename("a.txt", "b.txt");
  symlink("b.txt", "link");
  printf("%d ", stat("a.txt", &status));
  printf("%s %zd\n", strerror(errno), readlink("link", bytes, sizeof bytes));
  FILE *stream = fopen("link", "r");
  char *line = NULL;
  size_t capacity;
  for (ssize_t size; (size = getline(&line, &capacity, stream)) >= 0;) printf("%zd:%.3s ", size, line);
  printf("%d ", feof_unlocked(stream));
  rewind(stream);
  printf("%c %d ", getc_unlocked(stream), fgets(bytes, 0, stream) == NULL);
  fseek(stream, 7, SEEK_SET);
  printf("%d ", fscanf(stream, "%3c", bytes));
  printf("%d %c %ld\n", bytes[1], bytes[2], ftell(stream));
  fclose(stream);
  stream = open_memstream(&line, &capacity);
  fprintf(stream, "%s", "in memory");
  fclose(stream);
  printf("%s %zu\n", line, capacity);

  size_t letters = 0;
  DIR *directory = opendir(".");
  for (struct dirent *entry; (entry = readdir(directory));) letters += strlen(entry->d_name);
  closedir(directory);
  printf("%zu %d %d ", letters, unlink("link"), remove("b.txt"));
  chdir("..");
  printf("%d\n", rmdir(folder));
}

static void options(void) {
  int verbose = 0;
  char *words[] = {"tool", "-ab", "2", "file", "--level=3", "--verbose", "-x", NULL};
  struct option table[] = {{"level", required_argument, NULL, 'l'}, {"verbose", no_argument, &verbose, 5}, {0}};
  opterr = 0;
  for (int letter; (letter = getopt_long(7, words, "ab:", table, NULL)) != -1;) printf("%d=%s ", letter, optarg ? optarg : "");
  setenv("THERIAC_TEST", "set", 1);
  int seen = 0;
  for (char **entry = environ; *entry; entry++) seen += !strcmp(*entry, "THERIAC_TEST=set");
  printf("%s %d %c %s %d\n", words[optind], verbose, optopt, getenv("THERIAC_TEST"), seen);
}

static void times_and_dates(void) {
  time_t seconds = 1700000000;
  struct tm date;
  char text[64];
  strftime(text, sizeof text, "%F %T %Z %j", gmtime_r(&seconds, &date));
  date.tm_mday += 30;
  printf("%s %ld ", text, timegm(&date));
  printf("%s", asctime(&date));
  struct timespec before, after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  usleep(2000);
  clock_gettime(CLOCK_MONOTONIC, &after);
  printf("%d\n", (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec >= 2000000);
}

static volatile sig_atomic_t last_signal;
static sigjmp_buf escape;
static void note(int number) { last_signal = number; }
static void note_details(int number, siginfo_t *details, void *context) { last_signal = -details->si_signo; }
static void leave(int number) { siglongjmp(escape, number); }

static void signals(void) {
  signal(SIGUSR1, note);
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  sigprocmask(SIG_BLOCK, &set, NULL);
  raise(SIGUSR1);
  printf("%d ", last_signal);
  sigprocmask(SIG_UNBLOCK, &set, NULL);
  printf("%d ", last_signal);
  struct sigaction action = {.sa_sigaction = note_details, .sa_flags = SA_SIGINFO};
  sigaction(SIGALRM, &action, NULL);
  struct itimerval often = {{0, 5000}, {0, 5000}}, never = {0};
  setitimer(ITIMER_REAL, &often, NULL);
  while (last_signal > 0) continue;
  int ends[2];
  char byte;
  pipe(ends);
  printf("%d %zd ", last_signal, read(ends[0], &byte, 1));
  printf("%d ", errno == EINTR);
  setitimer(ITIMER_REAL, &never, NULL);
  signal(SIGALRM, leave);
  for (volatile int round = 0; round < 2; round++) {
    if (sigsetjmp(escape, 1) != 0) continue;
    ualarm(1000, 0);
    read(ends[0], &byte, 1);
  }
  puts("left twice");
}

static void processes(void) {
  int ends[2], status;
  char bytes[8] = "";
  pipe(ends);
  fflush(stdout);
  if (fork() == 0) {
    dup2(ends[1], 1);
    printf("child");
    exit(5);
  }
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(ends[0], &readable);
  printf("%d ", select(ends[0] + 1, &readable, NULL, NULL, NULL));
  read(ends[0], bytes, 7);
  wait(&status);
  printf("%s %d\n", bytes, WEXITSTATUS(status));
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) raise(SIGTERM);
  waitpid(child, &status, 0);
  printf("%d\n", WTERMSIG(status));
}

int main(void) {
  files();
  options();
  times_and_dates();
  signals();
  processes();
}
