// A name in a count must mean at the loop what it means in the formula.
void work(void), fill(int *);
int input(void);
int size;

// RUN: loops --function out_of_scope
// SAYS: trip count max(total, 0)$
void out_of_scope(int n) {
  int total;
  { int n = input(); total = 2 * n; }
  for (int i = 0; i < total; i++) work();
}

// RUN: loops --function hidden
// SAYS: trip count max(m, 0)$
void hidden(int n) {
  int m = n + 1;
  {
    int n;
    fill(&n);
    for (int i = 0; i < m; i++) work();
  }
}

// RUN: loops --function hidden_later
// SAYS: trip count max(n, 0)$
void hidden_later(int n) {
  {
    for (int i = 0; i < n; i++) { int n = input(); fill(&n); }
    int n;
    fill(&n);
  }
}

// RUN: loops --function hidden_global
// SAYS: trip count max(*@size, 0)$
int hidden_global(void) {
  int *p = &size, size = 7;
  for (int i = 0; i < *p; i++) size ^= i;
  return size;
}

// RUN: loops --function in_union
// SAYS: trip count max(u->count, 0)$
union value { double real; void *object; long count; };
int in_union(union value *u) { int s = 0; for (long i = 0; i < u->count; i++) s ^= i; return s; }
// RUN: loops --function in_local_union
// SAYS: trip count max(u.count, 0)$
int in_local_union(double x) { union value u = {x}; int s = 0; for (long i = 0; i < u.count; i++) s ^= i; return s; }
// RUN: loops --function cast
// SAYS: trip count max(*f, 0)$
// SAYS: *f is the integer of 32 bits at that address
int cast(float *f) { int s = 0; for (int i = 0; i < *(int *)f; i++) s ^= i; return s; }

// The call gives something else before the loop.
// RUN: loops --function set_first
// SAYS: trip count m * m$
static int get(void) { return size; }
int set_first(int m) { int s = 0; for (int i = 0; size = m * m, i < get(); i++) s ^= i; return s; }

// Unlike a pointer, an integer may step over its bound for ever.
// RUN: loops --function by_address
// SAYS: provided that
void by_address(char *p, char *q) { for (unsigned long a = (unsigned long)p; a != (unsigned long)q; a += 8) work(); }
