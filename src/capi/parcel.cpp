#include "capi/parcel.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace theriac::capi {

Parcel::~Parcel() {
  if (ring_ != nullptr) free(ring_ + 1);
}

void* Parcel::allocate(size_t size) {
  auto* const header = static_cast<Header*>(std::calloc(1, sizeof(Header) + size));
  if (header == nullptr) throw std::bad_alloc();
  header->next = ring_ != nullptr ? std::exchange(ring_->next, header) : header;
  ring_ = header;
  return header + 1;
}

char* Parcel::text(std::string_view text) {
  auto* const copy = static_cast<char*>(allocate(text.size() + 1));
  std::ranges::copy(text, copy);
  return copy;
}

void Parcel::free(void* released) {
  Header* header = std::exchange((static_cast<Header*>(released) - 1)->next, nullptr);
  while (header != nullptr) std::free(std::exchange(header, header->next));
}

extern "C" void theriac_free(void* result) {
  if (result != nullptr) Parcel::free(result);
}

}  // namespace theriac::capi
