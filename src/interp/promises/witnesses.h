// What the checks remember about bytes of memory. Addresses are never used twice, so they serve as keys.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "base/small_vector.h"
#include "base/wide_int.h"

namespace theriac::interp {

// Some bytes of an aligned *line* of 32, one bit for each.
using ByteMask = uint32_t;
inline constexpr uint64_t kLineBytes = 32;

// Calls `visit(line, mask)` for each line that the range meets.
template <typename Visit>
void for_each_line(uint64_t address, uint64_t size, Visit visit) {
  for (const uint64_t end = address + size; address < end;) {
    const auto first = static_cast<uint32_t>(address % kLineBytes);
    const auto count = static_cast<uint32_t>(std::min(kLineBytes - first, end - address));
    visit(address / kLineBytes, static_cast<ByteMask>(low_mask(count) << first));
    address += count;
  }
}

class ByteSet {
 public:
  // Returns whether any of the bytes is new.
  bool add(uint64_t address, uint64_t size) {
    bool is_new = false;
    for_each_line(address, size, [&](uint64_t line, ByteMask bytes) {
      ByteMask& members = lines_[line];
      is_new |= (bytes & ~members) != 0;
      members |= bytes;
    });
    return is_new;
  }
  // Both call `visit(address, size)` for runs of bytes.
  template <typename Visit>
  void for_each_member(Visit visit) const {
    for (const auto& [line, members] : lines_) for_each_run(line, members, visit);
  }
  template <typename Visit>
  void for_each_missing(uint64_t address, uint64_t size, Visit visit) const {
    for_each_line(address, size, [&](uint64_t line, ByteMask bytes) {
      const auto found = lines_.find(line);
      for_each_run(line, found == lines_.end() ? bytes : bytes & ~found->second, visit);
    });
  }
  void clear() { lines_.clear(); }

 private:
  template <typename Visit>
  static void for_each_run(uint64_t line, ByteMask bytes, Visit& visit) {
    while (bytes != 0) {
      const int first = std::countr_zero(bytes);
      const int count = std::countr_one(bytes >> first);
      visit(line * kLineBytes + first, static_cast<uint64_t>(count));
      bytes &= ~static_cast<ByteMask>(low_mask(first + count));
    }
  }

  std::map<uint64_t, ByteMask> lines_;
};

// A *witness* is an earlier access that a later one may conflict with. Those of one line share a list, and
// equal ones share an entry, so a loop over an array leaves few of them.
template <typename Witness>
class Witnesses {
 public:
  struct Entry {
    ByteMask bytes = 0;
    Witness witness;
  };
  using List = SmallVector<Entry, 2>;

  // Calls `visit(list, mask)` for each line that the range meets. An entry is dropped once it has no bytes.
  template <typename Visit>
  void visit(uint64_t address, uint64_t size, Visit visit) {
    for_each_line(address, size, [&](uint64_t line, ByteMask bytes) {
      List& list = lines_[line];
      visit(list, bytes);
      drop_empty(list);
    });
  }
  // The same without making lists for the lines that have none.
  template <typename Visit>
  void visit_known(uint64_t address, uint64_t size, Visit visit) {
    for_each_line(address, size, [&](uint64_t line, ByteMask bytes) {
      const auto found = lines_.find(line);
      if (found == lines_.end()) return;
      visit(found->second, bytes);
      drop_empty(found->second);
    });
  }
  static void add(List& list, ByteMask bytes, const Witness& witness) {
    auto place = std::ranges::find(list, witness, &Entry::witness);
    if (place == list.end()) place = std::ranges::find(list, ByteMask{0}, &Entry::bytes);
    if (place == list.end()) return list.push_back({bytes, witness});
    *place = {place->bytes | bytes, witness};
  }

  size_t size() const { return lines_.size(); }
  // Whether the table has doubled since the last sweep.
  bool is_crowded() const { return lines_.size() > room_; }
  template <typename Predicate>
  void sweep(Predicate keeps) {
    boost::unordered::erase_if(lines_, [&](auto& line) {
      for (Entry& entry : line.second) entry.bytes = keeps(entry.witness) ? entry.bytes : 0;
      drop_empty(line.second);
      return line.second.empty();
    });
    room_ = std::max(kLeastRoom, 2 * lines_.size());
  }

 private:
  static constexpr size_t kLeastRoom = 4096;

  static void drop_empty(List& list) {
    list.erase(std::remove_if(list.begin(), list.end(), [](const Entry& entry) { return entry.bytes == 0; }),
               list.end());
  }

  boost::unordered_flat_map<uint64_t, List> lines_;
  size_t room_ = kLeastRoom;
};

}  // namespace theriac::interp
