// The instructions that allocate and access memory.
#pragma once

#include "compat/version.h"
#include "refine/encode/promises.h"

namespace theriac::refine {

class AccessEncoder {
 public:
  AccessEncoder(Context& context, PromiseChecker& promises) : context_(context), promises_(promises) {}

  // Each of these runs the current instruction.
  Lanes run_alloca(State& state);
  Lanes run_load(State& state);
  void run_store(State& state);
  Lanes run_atomic(State& state);

  // One element of a masked vector, which is accessed if the condition holds.
  Lane load_if(State& state, Term condition, const Lane& pointer, TypeId type);
  void store_if(State& state, Term condition, const Lane& pointer, TypeId type, const Lane& value);

  // Makes an invalid access undefined behavior, and reports it to the promises. One of no bytes is always
  // valid. Returns what PromiseChecker::note_access does.
  Term check(const State& state, Access access, Align align, bool can_poison = false);
  // The bytes as a number or a pointer, with a new value for those that are undef.
  Lane value_of(const Chunk& chunk);
  Lane read_byte(const State& state, const Lane& place) {
    return value_of(context_.memory.read(state.memory, place, 1, {}));
  }
  // What `ptrtoint` and `inttoptr` do to provenance.
  void expose(State& state, const Lane& pointer);
  Lane from_integer(const State& state, const Lane& address);

  // What a `bitcast` of bytes does beyond converting them.
  void note_cast_of_bytes(State& state, const Lanes& from, Lanes& result);

  // For each result of `llvm.stacksave`, how many locals come before it.
  smt::TermMap<uint32_t> saved_stacks;

 private:
  LlvmVersion version() const { return own_version(context_.fn().module()); }
  Lanes load_bytes(const State& state, const Lane& place, uint64_t size, Align align);
  uint64_t size_of(TypeId type) const;
  uint64_t element_offset(TypeId type, uint64_t index) const;
  Lane checked_element(const State& state, const Lane& pointer, TypeId type, bool writes);
  Term races(const Lane& place, TypeId type);
  Lane place_of(State& state, Value address, TypeId type);
  Access access_to(const Lane& place, TypeId type, bool writes);
  Lanes load(State& state, const Lane& place, TypeId type, Align align);
  Lane load_pointer(const State& state, const Lane& place, Lane lane, Align align);
  void expose_loaded(State& state, const Lane& bytes);
  void store(State& state, const Lane& place, TypeId type, std::span<const Lane>& lanes, Align align);
  Lanes access_event(State& state, const Lane& place, TypeId type, Lanes inputs);
  void note_event_effects(State& state, Term label, const Footprint& shared);
  bool is_freezing_load() const;
  void require_poison_bits(TypeId type) const;

  Context& context_;
  PromiseChecker& promises_;
};

}  // namespace theriac::refine
