// RUN: loops
// SAYS: trip count max(n, 0)$
// SAYS: trip count max(n - 1, 0)$
// SAYS: trip count max((n + 1) / 2, 0)$
// SAYS: trip count max(n, 0)$
// SAYS: trip count 26$
// SAYS: trip count max(min(n, m), 0)$
// SAYS: trip count max(l->size, 0)$
// SAYS: trip count max(size, 0)$
void use(long);
void one_to_n(int n) { for (int i = 1; i <= n; i++) use(i); }
void all_but_last(int n) { for (int i = 0; i < n - 1; i++) use(i); }
void in_twos(int n) { for (int i = 0; i < n; i += 2) use(i); }
void wide_counter(int n) { for (long i = 0; i < n; i++) use(i); }
void letters(void) { for (char c = 'a'; c <= 'z'; c++) use(c); }
void two_bounds(int n, int m) { for (int i = 0; i < n && i < m; i++) use(i); }
struct list { int *items; int size; };
int field_bound(struct list *l) { int s = 0; for (int i = 0; i < l->size; i++) s += l->items[i]; return s; }
int size;
int global_bound(int *a) { int s = 0; for (int i = 0; i < size; i++) s += a[i]; return s; }
