// RUN: loops
// SAYS: iterations they depend on each other$
// SAYS: flow: the load reads what the store wrote 2 iterations earlier$
// SAYS: -O2 vectorizes it, 2 iterations at a time$
// SAYS: function mirror
// SAYS: iterations they are independent of each other$
// RUN: memory
// SAYS: function shift
// SAYS: dependence flow: the load reads what the store wrote 2 iterations earlier$
// SAYS: function mirror
// SAYS: iterations they are independent of each other$
void shift(int *a, int n) { for (int i = 0; i < n; i++) a[i + 2] = a[i] + 1; }
void mirror(int *a, long n) { for (long i = 0; i < n; i++) a[3 * n - i] = a[i]; }
