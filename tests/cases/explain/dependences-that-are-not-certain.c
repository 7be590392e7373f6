// An inner loop that starts elsewhere each time, or a test above an access, allows no claim of a distance.

// RUN: loops --function sparse_rows
// SAYS: iterations they may depend on each other
// NEVER: 1 iteration earlier
void sparse_rows(int n, const int *restrict row, float *restrict a) {
  for (int i = 0; i < n; i++)
    for (int j = row[i]; j < row[i + 1]; j++) a[j] *= 2;
}

// RUN: loops --function tiles
// NEVER: they depend on each other
// NEVER: 1 iteration earlier
void tiles(int n, int m, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = i * m; j < i * m + m; j++) a[j] = 1;
}

// RUN: loops --function owners
// SAYS: iterations they may depend on each other
// SAYS: the store may overwrite
void owners(int n, int m, float *restrict a, int *restrict owner) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) if (owner[j] == i) a[j] = 1;
}

// RUN: loops --function same_row
// SAYS: iterations they depend on each other
// SAYS: the store overwrites what it wrote 1 iteration earlier
void same_row(int n, int m, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) a[j] = i;
}

// RUN: loops --function stores_once
// SAYS: iterations they are independent
void stores_once(int n, int k, int *out) { for (int i = 0; i < n; i++) if (i == k) *out = i; }

// RUN: loops --function every_fourth
// SAYS: iterations they may depend on each other
// NEVER: 1 iteration earlier
void every_fourth(int n, int *out) { for (int i = 0; i < n; i++) if (i % 4 == 0) *out = i; }
