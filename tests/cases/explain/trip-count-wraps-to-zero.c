// RUN: loops
// SAYS: trip count n if n != 0, else 256 (never more than 256)$
int runs;
void f(unsigned char n) { do runs++; while (--n); }
