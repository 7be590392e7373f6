// RUN: loops
// SAYS: trip count n / 3, provided that n mod 3 == 0$
int runs;
void f(unsigned n) { for (unsigned i = 0; i != n; i += 3) runs++; }
