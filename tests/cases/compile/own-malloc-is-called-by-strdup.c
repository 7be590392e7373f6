// The library's strdup calls the program's malloc, which changes the program's variables.
#include <stddef.h>
char *strdup(const char *);
static _Alignas(16) char heap[1 << 16];
size_t top;
void *malloc(size_t n) { top += (n + 15) & ~(size_t)15; return heap + top - ((n + 15) & ~(size_t)15); }
void free(void *p) {}
char *volatile kept = "text";
int main(void) { size_t before = top; kept = strdup(kept); return top == before; }
