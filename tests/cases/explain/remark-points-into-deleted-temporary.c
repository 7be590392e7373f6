// RUN: cc -O2 -c -Rpass-missed=loop-vectorize
// SAYS: by the fadd at remark-points-into-deleted-temporary.c:5:75; allow that with -ffast-math
// NEVER: phi
// NEVER: before.
float total(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }
int last_match(int *a, int n) { int r = -1; for (int i = 0; i < n; i++) if (a[i] == 4) r = i; return r; }
