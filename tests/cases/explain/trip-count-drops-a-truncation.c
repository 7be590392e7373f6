// RUN: loops
// SAYS: trip count max(m, 0)$
int runs;
void f(long n) { int m = n; for (int i = 0; i < m; i++) runs++; }
