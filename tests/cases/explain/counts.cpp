// Loops as people write them in C++.
// RUN: loops
#include <array>
#include <vector>
// SAYS: trip count v.size()$
int by_index(const std::vector<int>& v) { int s = 0; for (std::size_t i = 0; i < v.size(); ++i) s += v[i]; return s; }
// SAYS: trip count 8$
int by_range(std::array<int, 8>& a) { int s = 0; for (int x : a) s += x; return s; }
// SAYS: trip count (v.
// SAYS: ) / 4$
// SAYS: iterations they are independent of each other$
void by_iterator(std::vector<float>& v) { for (auto it = v.begin(); it != v.end(); ++it) *it *= 2; }
// SAYS: trip count max(this->rows, 0)$
// SAYS: trip count max(this->columns, 0)$
// SAYS: s carries its value from one iteration to the next$
struct Matrix { int rows, columns; float* cells; float sum(); };
float Matrix::sum() {
  float s = 0;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) s += cells[r * columns + c];
  return s;
}
