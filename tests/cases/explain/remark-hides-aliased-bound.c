// RUN: cc -O2 -c -Rpass-missed=loop-vectorize
// SAYS: its bound is loaded anew in each iteration at remark-hides-aliased-bound.c:6:54
// SAYS: a char may alias anything, and so it may be overwritten by the store at remark-hides-aliased-bound.c:6:77; if
// NEVER: br at
struct buffer { unsigned char *bytes; int size; };
void bump(struct buffer *b) { for (int i = 0; i < b->size; i++) b->bytes[i] += 1; }
