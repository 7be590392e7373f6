#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <span>

namespace theriac {

// A vector that holds its first N elements without allocating.
template <typename T, size_t N = 8>
class SmallVector : public boost::container::small_vector<T, N> {
 public:
  using boost::container::small_vector<T, N>::small_vector;

  explicit SmallVector(std::span<const T> items) { this->assign(items.begin(), items.end()); }

  // Boost's iterators do not declare themselves contiguous, so std::span cannot convert by itself.
  operator std::span<const T>() const { return {this->data(), this->size()}; }
};

}  // namespace theriac
