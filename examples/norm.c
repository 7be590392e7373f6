#include <stdio.h>

struct point {
  int x, y;
};

static struct point minus(struct point a, struct point b) { return (struct point){a.x - b.x, a.y - b.y}; }

static int dot(struct point a, struct point b) { return a.x * b.x + a.y * b.y; }

int distance_squared(int x1, int y1, int x2, int y2) {
  struct point offset = minus((struct point){x1, y1}, (struct point){x2, y2});
  return dot(offset, offset);
}

int main(void) { printf("%d\n", distance_squared(4, 6, 1, 2)); }
