// Reads what the instructions of one function promise about their accesses to memory.
#pragma once

#include "interp/promises/access_types.h"

namespace theriac::interp {

class AccessTermsReader {
 public:
  // `is_optimized` says whether a load may have been moved to where the program did not ask for it.
  AccessTermsReader(const Function& fn, AccessTypes& types, bool is_optimized);

  // For a load, a store, an atomic operation or a call. Nothing if there is no more to check than usual.
  std::optional<AccessTerms> read(InstId id);
  // Whether the alloca is only loaded and stored, and always with the same tag. No promise can concern such a
  // slot.
  bool is_private(Value slot) const {
    return fn_.op_of(slot) == Opcode::kAlloca && !public_.contains(slot.inst());
  }

 private:
  void find_public_slots();
  void find_speculated_loads(BlockId block);
  void read_fields(InstId call, AccessTerms& terms);
  uint8_t captures_of(InstId store) const;

  const Function& fn_;
  const Module& module_;
  AccessTypes& types_;
  IdSet<InstId> public_;
  IdSet<InstId> needed_;
  IdSet<InstId> speculated_;
  bool has_invariant_load_ = false;
};

// What the metadata of a load or a call promises of its value.
ValueTerms value_terms_of(const Function& fn, InstId id);
// The ordering of an atomic instruction as far as other threads are concerned.
Ordering ordering_among_threads(const Module& module, AccessInfo info, Ordering ordering);

}  // namespace theriac::interp
