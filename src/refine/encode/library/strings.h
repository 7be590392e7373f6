// The functions of <string.h> and their kin, as the accesses that they make.
//
// One that reads up to some byte is a loop: it is followed to the end of a small object, or else up to the
// bound. So only `strlen`, `memcmp` and those without a loop are always modelled. The others count as unknown
// functions, which is exact for a call that both sides make, unless the `CallView` names them.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

// Whether a view can ask for a model of this function.
bool has_optional_string_model(std::string_view name);

class StringModels {
 public:
  StringModels(Context& context, PromiseChecker& promises, AccessEncoder& accesses)
      : context_(context), promises_(promises), accesses_(accesses) {}

  // Both are about the current call.
  bool has_model(const Callee& callee, const State& state) const;
  Lanes run(const Callee& callee, State& state);

  // A copy may always be onto itself.
  enum class Overlap : uint8_t { kForbidden, kAllowed };
  void copy(State& state, const Lane& to, const Lane& from, Term length, Overlap overlap);
  void fill(State& state, const Lane& to, const Chunk& byte, Term length);

 private:
  class Scan;

  std::string_view unchecked_name(const Callee& callee, const State& state) const;
  Lane defined(const State& state, const Lane& lane, Term matters = {});
  Lane checked_pointer(const State& state, const Lane& pointer, Term length, bool writes);
  Lane pointer_or_null(Term is_found, const Lane& start, Term offset);
  Chunk constant_byte(uint8_t value);

  // strings.cpp: those that only read.
  std::optional<Lane> run_reader(std::string_view name, const Callee& callee, State& state);
  Term length_of(State& state, const Lane& string, Term limit = {});
  Lane find_in_string(State& state, const Lane& string, Term letter, bool wants_last);
  Lane find_in_bytes(State& state, const Lane& start, Term letter, Term count, bool wants_last);
  Lane span(State& state, const Callee& callee);
  Lane compare_strings(State& state, const Lane& first, const Lane& second, Term limit);
  Lane compare_bytes(const State& state, const Callee& callee);
  Term ordering(Term is_less, Term is_greater);

  // string_copies.cpp: those that write.
  Lanes run_writer(std::string_view name, const Callee& callee, State& state);
  void forbid_overlap(const State& state, const Lane& to, Term written, const Lane& from, Term read);
  Lane print(State& state, const Callee& callee, bool is_bounded);

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
};

}  // namespace theriac::refine
