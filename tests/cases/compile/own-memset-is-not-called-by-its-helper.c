// The loop that implements memset does not become a call of memset.
#include <stddef.h>
__attribute__((noinline)) void fill(char *to, char byte, size_t n) { for (size_t i = 0; i < n; i++) to[i] = byte; }
__attribute__((noinline)) void *memset(void *to, int byte, size_t n) { fill(to, byte, n); return to; }
char buffer[100];
volatile size_t size = 100;
int main(void) { fill(buffer, 7, size); return buffer[99] != 7; }
