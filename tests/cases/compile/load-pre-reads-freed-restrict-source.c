// A load from a copy does not read the source after that has been freed.
#include <string.h>
#include <stdlib.h>
struct Big { long a[64]; };
struct Pool { struct Big *cur; };
__attribute__((noinline)) void release(struct Pool *p) { free(p->cur); p->cur = 0; }
__attribute__((noinline)) long take(struct Big *restrict out, const struct Big *restrict p, struct Pool *pool) { *out = *p; release(pool); return out->a[0]; }
int main(void) { struct Big o; struct Pool pool = {malloc(sizeof o)}; memset(pool.cur, 0, sizeof o); return take(&o, pool.cur, &pool) != 0; }
