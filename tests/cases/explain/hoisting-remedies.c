// Each remedy for a load or call that stays in its loop, and the same loop with that remedy applied.
#include <string.h>
int g, table[100];
void unknown(void);

// RUN: memory --function overlaps
// SAYS: remedy if they never overlap, read it into a local before the loop; or declare %a `restrict` (noalias), if no other pointer
void overlaps(int *a, int *k, int n) { int i = 0; do a[i] += *k; while (++i < n); }
// RUN: memory --function apart
// SAYS: hoisting can leave
void apart(int *restrict a, int *k, int n) { int i = 0; do a[i] += *k; while (++i < n); }

// RUN: memory --function in_fields
// SAYS: remedy if they never overlap, read it into a local before the loop$
struct pair { int *a, *k; };
void in_fields(struct pair *p, int n) { int *a = p->a, *k = p->k, i = 0; do a[i] += *k; while (++i < n); }
// RUN: memory --function in_local
// NEVER: remedy
void in_local(struct pair *p, int n) { int *a = p->a, k = *p->k, i = 0; do a[i] += k; while (++i < n); }

// RUN: memory --function calls
// SAYS: remedy if neither the callee nor another thread ever changes it, read it into a local
int calls(int n) { int s = 0, i = 0; do { s += g; unknown(); } while (++i < n); return s; }
// RUN: memory --function calls_with_local
// NEVER: remedy
int calls_with_local(int n) { int s = 0, i = 0, k = g; do { s += k; unknown(); } while (++i < n); return s; }

// RUN: memory --function element
// SAYS: remedy if the loop never writes this element, read it into a local
void element(int *a, int n) { int i = 0; do a[i] *= a[7]; while (++i < n); }
// RUN: memory --function element_in_local
// NEVER: remedy
void element_in_local(int *a, int n) { int i = 0, k = a[7]; do a[i] *= k; while (++i < n); }

// RUN: memory --function total
// SAYS: remedy if nothing else uses it meanwhile, keep the value in a local
void total(int *s, int *a, int n) { int i = 0; do { *s += a[i]; unknown(); } while (++i < n); }
// RUN: memory --function total_in_local
// NEVER: remedy
void total_in_local(int *s, int *a, int n) { int i = 0, t = *s; do { t += a[i]; unknown(); } while (++i < n); *s = t; }

// RUN: memory --function sometimes
// SAYS: remedy if the address is always valid, read the value into a local
int sometimes(int *p, int n) { int s = 0, i = 0; do { if (i & 1) s += *p; } while (++i < n); return s; }
// RUN: memory --function always
// NEVER: remedy
int always(int *p, int n) { int s = 0, i = 0, k = *p; do { if (i & 1) s += k; } while (++i < n); return s; }

// RUN: memory --function divides
// SAYS: remedy if the division is always defined, do it before the loop$
int divides(int n, int k) { int s = 0; for (int i = 0; i < n; i++) if (i & 1) s += table[100 / k]; return s; }
// RUN: memory --function divides_first
// NEVER: division
int divides_first(int n, int k) { int s = 0, q = 100 / k; for (int i = 0; i < n; i++) if (i & 1) s += table[q]; return s; }

// RUN: memory --function shout
// SAYS: remedy if the loop never changes its result, call it once before the loop$
void shout(char *s) { for (size_t i = 0; i < strlen(s); i++) s[i] &= ~32; }
// RUN: memory --function shout_once
// NEVER: remedy
void shout_once(char *s) { size_t n = strlen(s); for (size_t i = 0; i < n; i++) s[i] &= ~32; }

// RUN: memory --function tests_first
// SAYS: remedy none is needed, since -O2 takes it out of the loop anyway$
int tests_first(int *p, int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i] * *p; return s; }
// RUN: memory --function tests_first -passes=sroa,loop-rotate
// SAYS: hoisting can leave

// RUN: memory --function small
// SAYS: remedy none is needed, since -O2 takes it out of the loop anyway$
static int twice(int x) { return 2 * x; }
int small(int *a, int n) { int s = 0, i = 0; do s += g * twice(a[i]); while (++i < n); return s; }
// RUN: memory --function small -O2
// NEVER: the loop may write it

// The first writer is a harmless store in each of these, but it is not the only obstacle.
// RUN: memory --function locks_later
// SAYS: cannot leave loop %do.body: the loop may write it
// NEVER: remedy
int pthread_mutex_lock(void *), pthread_mutex_unlock(void *);
void locks_later(int *a, int *k, void *m, int n) {
  int i = 0;
  do { a[i] = 0; pthread_mutex_lock(m); a[i] = *k; pthread_mutex_unlock(m); } while (++i < n);
}
// RUN: memory --function calls_later
// SAYS: remedy if no store, callee or other thread ever changes it, read it into a local before the loop$
void calls_later(int *a, int *k, int n) { int i = 0; do { a[i] = *k; unknown(); } while (++i < n); }
// RUN: memory --function stores_later
// SAYS: remedy if nothing else uses it meanwhile, keep the value in a local
void stores_later(int *a, int *k, int n) { int i = 0; do { a[i] = 0; *k += i; } while (++i < n); }
// RUN: memory --function may_be_null
// SAYS: remedy if they never overlap, and the address is always valid, read it into a local
void may_be_null(int *a, int *k, int n) { int i = 0; do { if (k) a[i] = *k; } while (++i < n); }
// RUN: memory --function text_may_be_null
// SAYS: remedy if the loop never changes its result, and its arguments are always valid, call it once
void text_may_be_null(char *a, char *s, int n) { int i = 0; do { if (s) a[i] = strlen(s); } while (++i < n); }
