// RUN: memory
// SAYS: its address never changes, but needs a division that may trap
// SAYS: only some iterations run it
// SAYS: remedy if the address is always valid, read the value into a local before the loop$
// SAYS: function logs
// SAYS: the callee may set errno
// SAYS: remedy compile with -fno-math-errno
// NEVER: rotate
// NEVER: pure
// RUN: memory --function locks
// SAYS: the loop may write it: it is a lock or a barrier
// NEVER: remedy
// RUN: memory --function barrier
// SAYS: the loop may write it: it is a lock or a barrier
// NEVER: remedy
// RUN: memory --function logs -fno-math-errno
// SAYS: hoisting can leave
#include <math.h>
#include <pthread.h>
int g, table[100];
int divides(int n, int k) { int s = 0; for (int i = 0; i < n; i++) s += table[100 / k]; return s; }
int guarded(int *p, int n) { int s = 0, i = 0; do { if (i & 1) s += *p; } while (++i < n); return s; }
int locks(int n, pthread_mutex_t *m) { int s = 0, i = 0; do { pthread_mutex_lock(m); s += g; pthread_mutex_unlock(m); } while (++i < n); return s; }
int barrier(int n) { int s = 0, i = 0; do { s += g; __asm__ volatile("" ::: "memory"); } while (++i < n); return s; }
int logs(int *p, int n, double x) { int s = 0, i = 0; do { s += *p; x = log(x); } while (++i < n); return s + x; }
