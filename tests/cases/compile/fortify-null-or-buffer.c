// A pointer that is null or a buffer, and is tested, has the size of the buffer, so the overflow aborts.
// FLAGS: -D_FORTIFY_SOURCE=2
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void caught(int s) { (void)s; _exit(0); }
volatile size_t small = 8, large = 24;
char text[64] = "0123456789012345678901234";
void *volatile keep;

int main(void) {
  signal(SIGABRT, caught);
  close(2);
  char b[8]; char *p = small ? b : 0; if (p) memcpy(p, text, large); keep = b;
  _exit(1);
}
