// RUN: loops
// SAYS: trip count 18446744073709551616$
// RUN: loops --json
// SAYS: "constant": null
int runs;
void f(void) { unsigned long i = 0; do runs++; while (++i != 0); }
