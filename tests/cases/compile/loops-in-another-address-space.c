// The library's memset and memcpy cannot reach another address space, so these loops stay.
#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
char area[4096], source[4096];
__attribute__((noinline)) void fill(__seg_gs char *p, long n) { for (long i = 0; i < n; i++) p[i] = 7; }
__attribute__((noinline)) void copy(__seg_gs char *restrict p, char *restrict q, long n) { for (long i = 0; i < n; i++) p[i] = q[i]; }
volatile long size = 1000;
int main(void) {
  syscall(SYS_arch_prctl, ARCH_SET_GS, area);
  source[5] = 3;
  fill((__seg_gs char *)16, size);
  copy((__seg_gs char *)2000, source, size);
  return area[16] != 7 || area[2005] != 3;
}
