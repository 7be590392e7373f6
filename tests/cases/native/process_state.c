// State that outlives a call: mappings, the environment, jump buffers and timeouts.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <unistd.h>

extern char** environ;

static void map(void) {
  const int file = fileno(tmpfile());
  write(file, "old", 4);
  const char* shared = mmap(NULL, 4, PROT_READ, MAP_SHARED, file, 0);
  puts(shared);
  pwrite(file, "new", 4, 0);
  close(file);
  puts(shared);

  char* reserved = mmap(NULL, 3 * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(reserved + 4096, 1, PROT_READ | PROT_WRITE);
  reserved[8191] = 'x';
  mprotect(reserved, 2 * 4096, PROT_READ);
  printf("%c %d\n", reserved[8191], reserved[0]);
}

static void change_environment(void) {
  static char entry[] = "COLOR=red";
  putenv(entry);
  entry[6] = 'b';
  puts(getenv("COLOR"));
  entry[7] = 'a';
  fflush(stdout);
  system("echo $COLOR");
  setenv("COLOR", "green", 1);
  entry[6] = 's';
  puts(getenv("COLOR"));
  static char* own[] = {"ONLY=1", NULL};
  environ = own;
  printf("%s %d\n", getenv("ONLY"), getenv("COLOR") == NULL);
  setenv("MORE", "2", 1);
  printf("%s %s %d\n", environ[0], environ[1], environ[2] == NULL);
}

static void jump(void) {
  jmp_buf buffer;
  volatile int tries = 0;
  int unchanged = 4, set_again = 0;
  if (setjmp(buffer) != 0) set_again = 9;
  printf("%d %d %d\n", tries, unchanged, set_again);
  set_again = 1;
  if (++tries < 3) longjmp(buffer, 1);
}

static void say_last_words(void) { puts("last"); }
[[gnu::destructor]] static void register_late(void) { atexit(say_last_words); }

int main(void) {
  map();
  change_environment();
  jump();
  struct timeval limit = {.tv_usec = 2000};
  select(0, NULL, NULL, NULL, &limit);
  printf("%ld left\n", (long)limit.tv_usec);
}
