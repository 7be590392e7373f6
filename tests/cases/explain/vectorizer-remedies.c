// Each remedy of the vectorizer, and the same loop with that remedy applied.
#include <math.h>
struct buffer { unsigned char *bytes; int size; };

// RUN: loops --function sum
// SAYS: remedy allow that with -ffast-math or `#pragma clang loop vectorize(enable)`$
float sum(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }
// RUN: loops --function sum -ffast-math
// SAYS: -O2 vectorizes it
// RUN: loops --function sum_on_request
// SAYS: -O2 vectorizes it

// RUN: loops --function roots
// SAYS: remedy compile with -fno-math-errno
float sum_on_request(float *a, int n) {
  float s = 0;
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}
void roots(float *a, int n) { for (int i = 0; i < n; i++) a[i] = sqrtf(a[i]); }
// RUN: loops --function roots -fno-math-errno
// SAYS: -O2 vectorizes it

// RUN: loops --function bound
// SAYS: remedy if it is never overwritten, read it into a local before the loop$
void bound(struct buffer *b, unsigned char *p) { for (int i = 0; i < b->size; i++) p[i] += 1; }
// RUN: loops --function bound_in_local
// SAYS: -O2 vectorizes it
void bound_in_local(struct buffer *b, unsigned char *p) { int n = b->size; for (int i = 0; i < n; i++) p[i] += 1; }

// RUN: loops --function pointer
// SAYS: remedy if it is never overwritten, read it into a local before the loop$
void pointer(struct buffer *b, int n) { for (int i = 0; i < n; i++) b->bytes[i] += 1; }
// RUN: loops --function pointer_in_local
// SAYS: -O2 vectorizes it
void pointer_in_local(struct buffer *b, int n) { unsigned char *p = b->bytes; for (int i = 0; i < n; i++) p[i] += 1; }

// RUN: loops --function gather
// SAYS: remedy if no other pointer reaches either array, declare their pointers `restrict`$
void gather(float *a, float *t, int *k, int n) { for (int i = 0; i < n; i++) a[i] = t[k[i]] / 3 + 1; }
// RUN: loops --function gather_apart
// SAYS: -O2 vectorizes it
void gather_apart(float *restrict a, float *restrict t, int *k, int n) { for (int i = 0; i < n; i++) a[i] = t[k[i]] / 3 + 1; }

// RUN: loops --function strided
// SAYS: remedy `#pragma clang loop vectorize(enable)` vectorizes it anyway$
void strided(long *a, int n) { for (int i = 0; i < n; i++) a[i * 100] = i; }
// RUN: loops --function strided_on_request
// SAYS: -O2 vectorizes it
void strided_on_request(long *a, int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) a[i * 100] = i;
}

// RUN: loops --function pointer_may_be_null
// SAYS: remedy if it is never overwritten, and its address is always valid, read it into a local
void pointer_may_be_null(char **p, const char *restrict wanted, int n) {
  for (int i = 0; i < n; i++) if (wanted[i]) (*p)[i] = 1;
}
