// Functions for the prover. With FAULT each is wrong at once, and with LATE_FAULT only after many iterations.
#include <stddef.h>
#include <stdlib.h>

#if defined(FAULT)
#define OFF(count) 1
#elif defined(LATE_FAULT)
#define OFF(count) ((count) == 100000)
#else
#define OFF(count) 0
#endif

struct Node {
  struct Node* next;
  int value;
};

struct Vector {
  int* data;
  size_t size, capacity;
};

int sum(const int* a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] ^ OFF(i);
  return s;
}

void scale(int* restrict a, const int* k, int n) {
  for (int i = 0; i < n; i++) a[i] += *k ^ OFF(i);
}

void zero(char* p, size_t n) {
  for (size_t i = 0; i < n; i++) p[i] = OFF(i);
}

size_t length(const char* s) {
  const char* p = s;
  while (*p) p++;
  return p - s + OFF(p - s);
}

int search(const int* a, int n, int k) {
  int low = 0, high = n;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (a[middle] < k)
      low = middle + 1 + OFF(middle);
    else
      high = middle;
  }
  return low;
}

struct Node* reverse(struct Node* head) {
  struct Node* done = 0;
  while (head) {
    struct Node* next = head->next;
    head->next = OFF(head->value) ? 0 : done;
    done = head;
    head = next;
  }
  return done;
}

void push(struct Vector* v, int x) {
  if (v->size == v->capacity) {
    v->capacity = v->capacity ? 2 * v->capacity : 4;
    v->data = realloc(v->data, v->capacity * 4);
  }
  v->data[v->size++] = x ^ OFF(x);
}

void sort(int* a, int n) {
  for (int i = 1; i < n; i++) {
    int x = a[i], j = i;
    while (j > OFF(i) && a[j - 1] > x) {
      a[j] = a[j - 1];
      j--;
    }
    a[j] = x;
  }
}

void saxpy(float* y, const float* x, float a, int n) {
  for (int i = 0; i < n; i++) y[i] += a * x[OFF(i) ? 0 : i];
}

unsigned hash(const unsigned char* p, size_t n) {
  unsigned h = 2166136261u;
  while (n--) h = (h ^ *p++ ^ OFF(n)) * 16777619u;
  return h;
}
