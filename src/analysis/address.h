// Pointers as a base and an offset, and the places in memory that instructions touch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "ir/call.h"

namespace theriac {

// Which of an access's tags an alias query may rely on.
//
// A type (`!tbaa`) says only that a read does not see what was written as another type. Memory may well be
// read as one type and then written as another, or be written as two, as placement new and a reused heap
// block do. So types may be used to ask whether an earlier write reaches a read. They may not be used to move
// a write above a read, or to exchange two writes.
//
// A scope (`!alias.scope`, `!noalias`) speaks of one run of the region that declares it, so it says nothing
// of an earlier iteration of a loop around the declaration.
struct TrustedTags {
  bool type = true;
  bool scopes = true;
};

struct MemoryLocation {
  // Sizes that are no number of bytes.
  static constexpr uint64_t kOnwards = ~uint64_t{1};   // any bytes from the address on
  static constexpr uint64_t kAnywhere = ~uint64_t{0};  // any bytes of the object, also before the address

  bool has_size() const { return size < kOnwards; }
  MemoryLocation without_type() const {
    return {address, size, tags, {.type = false, .scopes = trusted.scopes}};
  }
  MemoryLocation without_scopes() const {
    return {address, size, tags, {.type = trusted.type, .scopes = false}};
  }
  MemoryLocation without_tags() const { return {address, size}; }

  Value address;
  uint64_t size = kAnywhere;
  AttachmentsId tags;  // of the access, for `!tbaa`, `!alias.scope` and `!noalias`
  TrustedTags trusted;
};

// What a load, a store, an atomic operation or `va_arg` accesses, or a memory intrinsic writes. For any other
// instruction the address is null.
MemoryLocation location_of(const Function& fn, InstId id);
// What a call may touch through a pointer argument.
MemoryLocation location_of_argument(const Function& fn, const CallRef& call, uint32_t index);

// base + offset + the sum of the terms, in bytes, modulo the index width.
struct Address {
  // `scale` times the index, which is first extended or truncated to the index width.
  struct Term {
    friend bool operator==(const Term&, const Term&) = default;

    Value index;
    bool zero_extended = false;
    bool non_negative = false;
    // The value may stem from a later run of its instruction than the one in an address that this is
    // compared with, so the same name need not mean the same number.
    bool is_foreign = false;
    int64_t scale = 0;
  };
  static constexpr size_t kMaxTerms = 4;

  std::span<const Term> terms() const { return {term_storage.data(), term_count}; }
  std::span<Term> terms() { return {term_storage.data(), term_count}; }
  bool has_constant_offset() const { return term_count == 0; }
  // Merges it with an equal one. Fails if there is no room.
  bool add_term(const Term& term);
  void add_offset(int64_t scale, int64_t number);
  friend bool operator==(const Address& a, const Address& b) {
    return a.base == b.base && a.base_is_foreign == b.base_is_foreign && a.offset == b.offset &&
           a.no_wrap == b.no_wrap && std::ranges::equal(a.terms(), b.terms());
  }

  Value base;
  bool base_is_foreign = false;
  bool no_wrap = true;  // the sum is also right without the modulo, unless the pointer is poison
  uint8_t term_count = 0;
  int64_t offset = 0;
  std::array<Term, kMaxTerms> term_storage;
};

// Looks through a bounded number of `getelementptr`s, and through constants added to or multiplied with
// their indices.
Address decompose(const Function& fn, Value pointer);
// The bytes from one address to the other, if they are the same in every execution.
std::optional<int64_t> distance_between(const Address& from, const Address& to);
// Moves the base of an address to what `pointer` decomposes into.
void rebase(const Function& fn, Address& address, Value pointer);
// Adds a term whose index is taken apart in the same way. Fails if there is no room.
bool add_index(const Function& fn, Address& address, Address::Term term);

// The pointer that this one is computed from in one step, keeping its provenance; or none.
Value source_pointer(const Function& fn, Value pointer);
// Follows `source_pointer` to its end, but not through phis and selects.
Value underlying_object(const Function& fn, Value pointer);

// An alloca, the result of a `noalias` call, or a `noalias` or `byval` argument: on entry to the function,
// or at its creation, no other pointer leads there.
bool is_function_local_object(const Function& fn, Value object);
// A function-local object, or a global variable or function. Two different ones never overlap.
bool is_identified_object(const Function& fn, Value object);
// The exact size of an alloca, a variable, a `byval` argument or a fresh heap block.
std::optional<uint64_t> object_size(const Function& fn, Value object);

}  // namespace theriac
