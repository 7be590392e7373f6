// RUN: loops -O1
// SAYS: trip count min(n, m)$
void use(long);
void two_bounds(int n, int m) { for (int i = 0; i < n && i < m; i++) use(i); }
