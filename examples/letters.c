#include <string.h>

int count_letters(char** words) {
  int count = 0;
  while (*words != NULL) count += (int)strlen(*words++);
  return count;
}
