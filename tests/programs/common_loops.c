// Everyday loops, each of which an optimizer reshapes in a way that the prover must follow.
#include <stdbool.h>
#include <stddef.h>

struct Buffer {
  int* data;
  int size;
};

long total;
int table[100], backup[100];

// These become calls.

void copy(int* restrict to, const int* restrict from, int n) {
  for (int i = 0; i < n; i++) to[i] = from[i];
}

void remove_first(int* a, int n) {
  for (int i = 0; i + 1 < n; i++) a[i] = a[i + 1];
}

void save(void) {
  for (int i = 0; i < 100; i++) backup[i] = table[i];
}

// This becomes a formula.

int triple(int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += 3;
  return s;
}

// These are reductions in vectors.

int maximum(const int* a, int n) {
  int m = a[0];
  for (int i = 1; i < n; i++)
    if (a[i] > m) m = a[i];
  return m;
}

int count(const int* a, int n, int key) {
  int c = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == key) c++;
  return c;
}

bool has_negative(const int* a, int n) {
  bool found = false;
  for (int i = 0; i < n; i++)
    if (a[i] < 0) found = true;
  return found;
}

int parity(const int* a, int n) {
  int s = 0;
  for (int i = n - 1; i >= 0; i--) s ^= a[i];
  return s;
}

long sum_of_range(const long* p, const long* end) {
  long s = 0;
  for (; p != end; p++) s += *p;
  return s;
}

void add_to_total(const int* a, int n) {
  for (int i = 0; i < n; i++) total += a[i];
}

int sum_of_buffer(const struct Buffer* b) {
  int s = 0;
  for (int i = 0; i < b->size; i++) s += b->data[i];
  return s;
}

long sum_of_matrix(const int* m, int rows, int columns) {
  long s = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) s += m[i * columns + j];
  return s;
}

// These store vectors.

void add_to_each(int* a, const int* k, int n) {
  for (int i = 0; i < n; i++) a[i] += *k;
}

void insert_first(int* a, int n, int x) {
  for (int i = n; i > 0; i--) a[i] = a[i - 1];
  a[0] = x;
}

void clamp(int* a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] < 0) a[i] = 0;
}

void multiply(float* a, float k, int n) {
  for (int i = 0; i < n; i++) a[i] *= k;
}

void mask(unsigned char* p, size_t n, unsigned char key) {
  for (size_t i = 0; i < n; i++) p[i] ^= key;
}

// These carry a word of memory from lap to lap.

void prefix_sums(int* a, int n) {
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
}

int compare(const char* a, const char* b) {
  while (*a && *a == *b) a++, b++;
  return (unsigned char)*a - (unsigned char)*b;
}

int parse(const char* s) {
  int value = 0;
  while (*s >= '0' && *s <= '9') value = value * 10 + (*s++ - '0');
  return value;
}

unsigned long hash_string(const char* s) {
  unsigned long h = 5381;
  for (int c; (c = *s++);) h = h * 33 + c;
  return h;
}

// These are unrolled, or get other operations.

float greatest(const float* a, int n) {
  float m = a[0];
  for (int i = 1; i < n; i++)
    if (a[i] > m) m = a[i];
  return m;
}

void bubble_sort(int* a, int n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j + 1 < n - i; j++) {
      if (a[j] <= a[j + 1]) continue;
      int greater = a[j];
      a[j] = a[j + 1];
      a[j + 1] = greater;
    }
  }
}

bool is_prime(int n) {
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return false;
  return n > 1;
}
