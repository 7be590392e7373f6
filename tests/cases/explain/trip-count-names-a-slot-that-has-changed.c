// RUN: loops
// SAYS: trip count 1$
// SAYS: trip count max(n, 0)$
int runs;
void f(int n) { for (int k = 0; k < 1; k++) { n += 10; for (int i = 0; i < n; i++) runs++; } }
