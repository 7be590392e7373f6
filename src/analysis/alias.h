// Alias analysis: whether two accesses can touch the same byte.
//
// An address is taken apart into a base, a constant offset and scaled indices. Two addresses are then
// compared in four steps, of which the first that knows gives the answer:
//
// - With one base, by their offsets: `p[2 * i]` and `p[2 * j + 1]` never meet.
// - With different bases, by the objects behind them: two allocations are apart, and so are a local object
//   that does not escape and any pointer that was not computed from it.
// - By the types and scopes that the front end attached. TrustedTags says what those may be used for.
// - By what the phis and selects among the bases choose from, if all of those are apart.
//
// All of it rests on provenance: an access through a pointer that is based on one object is undefined outside
// of that object. A pointer that came from memory or from an integer may be based on anything that has
// escaped.
//
// The analysis does not know where in the function an object escapes, and looks at no other function's body.
// Each query takes a bounded number of steps, apart from one scan of the function when escapes first matter.
//
// Answers stay right while a holder edits the function, unless an edit gives a pointer a new way to escape,
// as inlining does: then call `forget_escapes`.
#pragma once

#include <cstdint>

#include "analysis/address.h"
#include "analysis/escapes.h"
#include "analysis/value_facts.h"
#include "base/hash_map.h"
#include "base/small_vector.h"

namespace theriac {

class DominatorTree;

enum class AliasResult : uint8_t {
  kNo,
  kMay,
  kPartial,  // they overlap, but start at different addresses
  kMust,     // they start at the same address
};

// What decided a query.
enum class AliasReason : uint8_t {
  // The reasons why two accesses cannot overlap.
  kEmpty,
  kDisjointOffsets,
  kDistinctObjects,
  kNoAliasArgument,
  kDoesNotEscape,
  kObjectTooSmall,
  kInvalidPointer,
  kTypes,
  kScopes,
  kConstantMemory,
  kCallEffects,
  // The reasons why they may, or do.
  kSameAddress,
  kOverlap,
  kUnknownOffset,
  kUnknownPointers,
  kUnknownCall,
  kOrdering,
};

// A location, decomposed once for many queries.
struct Footprint {
  Address address;
  uint64_t size = MemoryLocation::kAnywhere;
  AttachmentsId tags;
  TrustedTags trusted;
  // If it is compared with accesses of earlier iterations: the outermost header passed. Scopes that are
  // declared from there on promise nothing.
  BlockId repeats_from;
  const DominatorTree* dominators = nullptr;
};

class AliasAnalysis {
 public:
  // Forgets everything, in constant time.
  void reset(const Function& fn);
  void forget_escapes() { has_scanned_ = false; }

  // The queries assume that a value which both sides use is the same number in both, as it is within
  // one iteration of every loop. MemorySSA's walker knows how to look across iterations.
  AliasResult alias(const MemoryLocation& a, const MemoryLocation& b) { return alias(footprint(a), b); }
  AliasResult alias(const Footprint& a, const MemoryLocation& b);
  // What the instruction may do to the location. Atomics that order other accesses read and write it.
  ModRef mod_ref(InstId id, const MemoryLocation& location) { return mod_ref(id, footprint(location)); }
  ModRef mod_ref(InstId id, const Footprint& place);
  // Whether `writer` may write what a call reads or writes.
  bool may_clobber_call(InstId writer, InstId call);
  // What decided the last of the queries above.
  AliasReason reason() const { return reason_; }

  Footprint footprint(const MemoryLocation& location) {
    return {address_of(location.address), location.size, location.tags, location.trusted};
  }
  // `decompose`, remembered until the next edit. The reference lasts until the next query.
  const Address& address_of(Value pointer);
  // Whether nothing can write the location while the function runs.
  bool is_constant_memory(const Footprint& place);
  // Whether code outside of this function may get at a function-local object while the function runs.
  // True of any other value.
  bool escapes(Value object) {
    return !is_function_local_object(*fn_, object) || scanned().escapes(object.inst());
  }

  // Whether nobody can look at the object after a non-local exit, because it is gone with the stack frame or
  // has no other pointer. A `longjmp` may also come back to this very function, if that calls `setjmp`.
  bool is_lost_on_nonlocal_exit(Value object) {
    const bool is_own_allocation = is_call_like(fn_->op_of(object)) && !escapes(object);
    return (fn_->op_of(object) == Opcode::kAlloca || is_own_allocation) &&
           !scanned().has_returns_twice_call();
  }

 private:
  // One of the addresses that a pointer may be, and how many bytes are touched there.
  struct Origin {
    Address address;
    uint64_t size;
  };
  using Origins = SmallVector<Origin, 4>;

  AliasResult answer(AliasResult result, AliasReason reason) {
    reason_ = reason;
    return result;
  }
  ModRef answer(ModRef access, AliasReason reason) {
    reason_ = reason;
    return access;
  }

  // alias.cpp
  void notice_edits();
  const Escapes& scanned();
  AliasResult compare(const Address& a, uint64_t a_size, const Address& b, uint64_t b_size);
  AliasResult compare_offsets(const Address& a, uint64_t a_size, const Address& b, uint64_t b_size);
  bool terms_keep_apart(const Address& difference, uint64_t a_size, uint64_t b_size);
  bool are_separate(Value object, Value other, uint64_t other_size);
  bool tags_are_disjoint(const Footprint& a, AttachmentsId b);
  void find_scope_declarations();
  bool is_derived(Value base) const;
  const Origins* origins_of(const Footprint& place);
  bool find_origins(const Address& address, uint64_t size, Origins& origins);

  // mod_ref.cpp
  ModRef call_mod_ref(InstId id, const Footprint& place);
  ModRef access_by_arguments(const CallRef& call, const Footprint& place, ModRef known);
  ModRef access_by_other_means(const CallRef& call, const Footprint& place);
  template <typename Test>
  bool all_objects(const Footprint& place, const Test& test) {
    if (!is_derived(place.address.base)) return test(place.address.base);
    const Origins* origins = origins_of(place);
    return origins != nullptr &&
           std::ranges::all_of(*origins, [&](const Origin& origin) { return test(origin.address.base); });
  }

  const Function* fn_ = nullptr;
  AliasReason reason_ = AliasReason::kUnknownPointers;

  // Valid for one version of the body.
  uint32_t version_ = 0;
  SparseTable<InstId, uint32_t> address_positions_;  // one more than the position
  std::vector<Address> addresses_;
  Address uncached_address_;
  Origin traced_{};
  Origins traced_origins_;  // empty if there are too many
  ValueFacts facts_;

  bool has_scanned_ = false;
  Escapes escapes_;
  bool has_found_scopes_ = false;
  HashMap<MetadataId, InstId> scope_declarations_;  // none if there are several

  const Module* module_ = nullptr;
  HashMap<uint64_t, bool> disjoint_types_;
};

}  // namespace theriac
