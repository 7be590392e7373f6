// What iterations leave for each other, and what -O2 makes of it.
// RUN: loops

// SAYS: the load reads what the store wrote 1 iteration earlier$
// SAYS: it holds another loop$
// SAYS: iterations they are independent of each other$
// SAYS: -O2 vectorizes it
void stencil(float a[100][100]) { for (int i = 1; i < 100; i++) for (int j = 0; j < 100; j++) a[i][j] = a[i-1][j] + 1; }
// SAYS: the load reads what the store wrote 1 iteration earlier$
// SAYS: the next iteration uses the same memory as the store$
void prefix(int *a, int n) { for (int i = 1; i < n; i++) a[i] += a[i-1]; }
// SAYS: iterations they may depend on each other$
// SAYS: if the two pointers overlap$
// SAYS: since the subscripts may be the same$
void hist(int *h, unsigned char *s, int n) { for (int i = 0; i < n; i++) h[s[i]]++; }
// SAYS: the load may read what the store wrote m iterations earlier, if that number is positive$
void off(int *a, int n, int m) { for (int i = 0; i < n; i++) a[i+m] = a[i]; }
// SAYS: iterations they are independent of each other$
void evenodd(int *a, int n) { for (int i = 0; i < n; i++) a[2*i] = a[2*i+1]; }
// SAYS: iterations they are independent of each other$
// SAYS: -O2 leaves no loop: it becomes a call such as memset
void zero(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }
// SAYS: iterations they are independent of each other$
void rev(int *a, int n) { for (int i = 0, j = n - 1; i < j; i++, j--) { int t = a[i]; a[i] = a[j]; a[j] = t; } }
// SAYS: iterations they are independent of each other$
// SAYS: iterations they are independent of each other$
void rows(int n, float *restrict c) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) c[i * n + j] += 1; }
// SAYS: the load reads what the store wrote 1 iteration earlier$
// SAYS: iterations they are independent of each other$
void columns(int n, float *restrict c) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) c[j] += i; }
// SAYS: anti: the store overwrites what the load read 3 iterations earlier$
void ahead(int *a, int n) { for (int i = 0; i < n; i++) a[i] = a[i + 3]; }
// SAYS: iterations they are independent of each other$
// SAYS: it is unrolled completely$
void too_short(int *a) { for (int i = 0; i < 4; i++) a[i + 4] = a[i]; }
// SAYS: iterations they are independent of each other$
void scratch(int *restrict a, int n) { for (int i = 0; i < n; i++) { int t[2]; t[i & 1] = i; a[i] = t[i & 1]; } }
