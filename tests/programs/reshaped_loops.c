// Loops that a single pass gives another shape.
void note(int);

void promoted(int* restrict total, const int* a, int n) {
  for (int i = 0; i < n; i++) *total += a[i];
}

void unswitched(int* a, int n, int flag) {
  for (int i = 0; i < n; i++) {
    if (flag)
      a[i] = 1;
    else
      note(i);
  }
}

void peeled(int n) {
  int previous = 0;
  for (int i = 0; i < n; i++) {
    note(i == 0 ? 7 : previous);
    previous = i;
  }
}

void unrolled(void) {
  for (int i = 0; i < 4; i++) note(i);
}

void cleared(int* a, int n) {
  for (int i = 0; i < n; i++) a[i] = 0;
}
