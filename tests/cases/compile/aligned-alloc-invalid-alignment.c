// aligned_alloc returns null for an invalid alignment, even if the block is never used.
void *aligned_alloc(unsigned long, unsigned long); void free(void *);
static void *get(void *(*f)(unsigned long, unsigned long), unsigned long a) { return f(a, 96); }
volatile unsigned long bad = -1;
int main(void) { void *p = get(aligned_alloc, bad); if (!p) return 0; free(p); return 1; }
