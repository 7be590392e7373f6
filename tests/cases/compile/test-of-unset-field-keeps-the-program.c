// One field is tested without having been set, and nothing depends on the answer. The rest of main stays.
struct Options { int width, depth; };
volatile int seen;
void settle(struct Options *o) {
  if (o->width == 3) o->width = 80;
  if (o->depth == 3) o->depth = 8;
  seen = o->depth;
}
int main(void) { struct Options o; o.depth = 3; settle(&o); return seen != 8; }
