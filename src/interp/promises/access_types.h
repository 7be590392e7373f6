// Checks type-based aliasing: `!tbaa` and `!tbaa.struct`.
//
// Each tagged store leaves its *stamp* on the bytes that it writes, and each tagged load has a *probe* that
// must agree with the stamps that it finds. An untagged store, such as a `memcpy`, takes the type away. A
// tagged one may change it, as C allows for allocated memory and C++ for placement new. An optimizer cannot
// tell that from a mistake, so it earns a note. Whether two tags agree is decided by the optimizer's own
// analysis.
#pragma once

#include "interp/call_stack.h"
#include "interp/promises/unchecked.h"

namespace theriac::interp {

class AccessTypes {
 public:
  AccessTypes(const Module& module, const CallStack& stack, Unchecked& unchecked)
      : module_(module), stack_(stack), unchecked_(unchecked) {}

  // Both give zero if the numbers have run out, and so does the first for no tag.
  uint16_t probe_for(MetadataId tag, Trace load);
  Stamp stamp_for(MetadataId tag, Trace store);

  // A false answer only means that `check` has to look.
  bool is_known_to_agree(uint16_t probe, Stamp stamp) const {
    return stamp == 0 || agreeing_[place_of(probe, stamp)] == (uint32_t{probe} << 16 | stamp);
  }
  // Checks a read, or stamps a write.
  void check(Touch& touch);
  // Makes a common initial sequence an error like any other.
  void tolerate_nothing() { is_tolerant_ = false; }
  // The store of that stamp.
  Trace writer(Stamp stamp) const { return stores_[stamp].place; }

 private:
  static constexpr size_t kCacheSize = 8192;

  struct Store {
    MetadataId tag;
    Trace place;
  };

  static size_t place_of(uint16_t probe, Stamp stamp) { return (probe * size_t{251} + stamp) % kCacheSize; }
  Stamp find_conflict(const Touch& touch, uint64_t offset, uint64_t size, uint16_t probe);
  void note_change(const Touch& touch);
  bool is_tolerated(MetadataId tag, const Store& store);
  std::vector<InstId> places_in(GlobalId function, Trace access) const;
  bool are_seen_together(Trace store, Trace load) const;
  std::string type_name(MetadataId tag) const;
  std::string conflict_text(uint16_t probe, Stamp stamp) const;

  const Module& module_;
  const CallStack& stack_;
  Unchecked& unchecked_;
  std::vector<Store> stores_{1};
  std::vector<MetadataId> probes_{1};
  HashMap<MetadataId, uint16_t> probe_numbers_;
  HashMap<MetadataId, Stamp> shared_stamps_;
  HashMap<std::array<uint32_t, 6>, bool> tolerated_;  // by the places and tags of the two accesses
  std::array<uint32_t, kCacheSize> agreeing_{};
  bool is_tolerant_ = true;
  bool has_changed_a_type_ = false;
};

}  // namespace theriac::interp
