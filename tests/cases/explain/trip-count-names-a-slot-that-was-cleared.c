// RUN: loops
// SAYS: trip count max(m, 0)$
int runs;
void f(int n, int c) { if (c) n = 5; int m = n; n = 0; for (int i = 0; i < m; i++) runs++; }
