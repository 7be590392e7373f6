// A store to a constant address in another address space is a store.
#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
long per_cpu[4];
__attribute__((noinline)) void set_slot(long v) { *(long __seg_gs *)8 = v; }
int main(void) {
  if (syscall(SYS_arch_prctl, ARCH_SET_GS, per_cpu)) return 77;
  set_slot(42);
  return ((volatile long *)per_cpu)[1] == 42 ? 0 : 1;
}
