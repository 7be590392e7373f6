// What attributes and metadata promise, read once into the forms in which a run checks it.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "interp/memory.h"
#include "ir/function.h"

namespace theriac::interp {

// What is promised of an argument, a result or a loaded value.
struct ValueTerms {
  bool can_make_poison() const { return nonnull || alignment != 1 || no_fp_class != 0 || !ranges.empty(); }
  bool says_more_than_noundef() const { return can_make_poison() || dereferenceable != 0; }

  bool noundef = false;
  bool nonnull = false;
  bool may_be_null = false;  // instead of dereferenceable
  bool writable = false;
  uint16_t no_fp_class = 0;
  uint64_t alignment = 1;
  uint64_t dereferenceable = 0;
  std::vector<std::pair<WideInt, WideInt>>
      ranges;  // the value is in one of them; each is half open, and may wrap
};

// What is promised of a load, a store, an atomic operation, or all the accesses of one call.
struct AccessTerms {
  // A part of a copy that has a type of its own.
  struct Field {
    uint64_t offset = 0;
    uint64_t size = 0;
    uint16_t probe = 0;
    Stamp stamp = 0;
  };

  bool is_atomic() const { return ordering != Ordering::kNotAtomic; }
  bool has_scopes() const { return scopes || excluded_scopes; }
  // Whether even an access to an object that is not watched needs a closer look.
  bool is_demanding() const { return has_scopes() || is_invariant || type_key != 0 || !fields.empty(); }

  uint16_t type_key = 0;     // the probe of a load or the stamp of a store: see access_types.h
  uint16_t store_probe = 0;  // for the stamps that a store overwrites
  Ordering ordering = Ordering::kNotAtomic;
  bool is_volatile = false;
  bool is_invariant = false;
  bool may_be_speculated = false;
  uint8_t captures = Captures::kAll;  // of the stored pointer
  MetadataId scopes;
  MetadataId excluded_scopes;
  std::vector<Field> fields;
  ValueTerms loaded;  // or the result of a call
};

inline const AccessTerms kNoTerms;

// What a call promises to do with one pointer argument.
struct Loan {
  bool tracks_writes() const { return hides_reads() || is_dead_on_unwind; }
  // Whether reading a byte before writing it may give poison.
  bool hides_reads() const { return allowed == ModRef::kWrite || !initializes.empty(); }

  uint32_t index = 0;
  bool is_exclusive = false;
  ModRef allowed = ModRef::kReadWrite;
  ModRef allowed_by_parameter = ModRef::kReadWrite;  // the rest is up to `memory`
  Captures captures;
  bool no_free = false;
  bool is_dead_on_unwind = false;
  uint64_t dead_on_return = 0;    // how many bytes
  uint64_t written_on_entry = 0;  // by `writable`
  std::vector<std::pair<int64_t, int64_t>> initializes;
  mutable uint32_t death = 0;  // the origin of the poison that it leaves, once there has been any
};

// What a call and its callee promise together about all that happens until it returns.
struct CallTerms {
  enum class Allocator : uint8_t { kNone, kAllocates, kFrees };

  bool has(Attribute attribute) const { return flags.has(attribute); }

  GlobalId callee;
  bool binds = false;  // whether there is anything to check
  AttributeFlags flags;
  MemoryEffects memory;
  std::vector<Loan> loans;
  bool has_pointer_vector = false;  // among the arguments; its lanes are not followed
  bool is_tail = false;
  bool creates_no_poison = false;
  bool returns_noalias = false;
  std::optional<uint32_t> returned;  // the index of an argument, like the next three
  std::optional<uint32_t> alignment_argument;
  std::optional<uint32_t> freed_argument;
  SizeArguments size_arguments;
  Allocator allocator = Allocator::kNone;
  bool returns_zeros = false;
  bool returns_undef = false;
  const AccessTerms* scoped = nullptr;  // if the call has alias scopes
};

// One access in progress, which is known to be within its object.
struct Touch {
  // Some of the bytes are read as poison.
  struct Spoil {
    uint64_t address = 0;
    uint64_t size = 0;
    std::string reason;
  };

  uint64_t address() const { return pointer.bits; }
  uint64_t offset() const { return pointer.bits - object.base; }
  bool is_write() const { return access == Access::kWrite; }
  std::string description() const { return describe_access(access, size, object, address()); }

  const Cell& pointer;
  Object& object;
  uint64_t size = 0;
  Access access = Access::kRead;
  const AccessTerms& terms;
  bool keeps_value = false;  // a write of what is there already
  std::vector<Spoil> spoils;
};

// The numbers in the text of an attribute, such as `((0, 4), (8, 12))`.
std::vector<int64_t> numbers_in(std::string_view text);

}  // namespace theriac::interp
