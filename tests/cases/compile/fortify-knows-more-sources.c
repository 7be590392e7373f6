// FLAGS: -D_FORTIFY_SOURCE=3
// Each copy overflows an object whose size follows from a library call, and must abort.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
volatile int large = 24;
void *volatile sink;
char source[64] = "0123456789012345678901234";
#define CASE(name, ...) __attribute__((noinline)) void name(int n) { __VA_ARGS__; }
CASE(aligned, void *p; if (posix_memalign(&p, 16, 16)) return; memset(p, 1, n); sink = p)
CASE(array, char *p = reallocarray(0, n / 8, 4); memset(p, 0, n); sink = p)
CASE(page, char *p = valloc(n / 2); memcpy(p, source, n); sink = p)
CASE(prefix, char *p = strndup("abcdefgh", 4); memcpy(p, source, n); sink = p)
CASE(after_copy, char b[16]; memcpy(mempcpy(b, source, n / 3), source, n / 2); sink = b)
CASE(after_string, char b[16]; memcpy(stpncpy(b, "ab", 4), source, n); sink = b)
CASE(after_print, char b[16]; int used = sprintf(b, "abc"); memcpy(b + used, source, n - 10); sink = b)
CASE(rounded, _Alignas(16) char b[16]; memcpy(__builtin_align_up((char *)b, 16), source, n); sink = b)
void (*const cases[])(int) = {aligned, array, page, prefix, after_copy, after_string, after_print, rounded};
int main(void) {
  for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {
    if (fork() == 0) {
      close(2);
      cases[i](large);
      _exit(0);
    }
    int status;
    wait(&status);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) return 1 + i;
  }
}
