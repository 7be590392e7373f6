// RUN: memory
// SAYS: cannot leave loop %for.cond: the loop may write what it reads: it writes into the very object that the call is given$
// SAYS: because of 1: store i8
// NEVER: cannot write
// RUN: loops
// SAYS: trip count strlen(s), provided that nothing in the loop changes strlen(s)$
// SAYS: trip count strlen(s)$
// RUN: memory --function count
// SAYS: can leave loop %for.cond: nothing in the loop writes what it reads
#include <string.h>
void shout(char *s) { for (size_t i = 0; i < strlen(s); i++) s[i] &= ~32; }
int count(char *s) { int n = 0; for (size_t i = 0; i < strlen(s); i++) n += s[i] == 32; return n; }
