// Models of the intrinsics for vectors, masked accesses, special arithmetic, hints and the stack. Most are
// not in the catalogue, so they are known by name, and each checks the types that it is given.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

// The current call.
struct ModelledCall {
  // Throws Unsupported unless the condition on the call's types and constants holds.
  void require(bool condition) const;
  size_t argument_count() const { return callee.arguments.size(); }
  const Lanes& lanes(size_t argument) const;
  const Lane& scalar(size_t argument) const;
  // Of an argument that must be a constant.
  const WideInt& number(size_t argument) const;
  TypeId type() const { return context.inst().type; }
  SmallVector<Slot, 1> result_slots() const { return context.slots(type()); }
  // Without the prefix "llvm.".
  std::string_view name() const;
  bool is_named(std::string_view family) const;

  Context& context;
  PromiseChecker& promises;
  AccessEncoder& accesses;
  const Callee& callee;
  State& state;
};

using ValueModel = Lanes (*)(const ModelledCall&);

// Null if the current call has none of these models.
ValueModel find_value_model(const Context& context, const Callee& callee);

// The parts of that, one for each file. `name` lacks the prefix "llvm.".
ValueModel find_vector_model(std::string_view name);
ValueModel find_masked_model(std::string_view name);
ValueModel find_fixed_point_model(std::string_view name);
ValueModel find_constrained_model(std::string_view name);
ValueModel find_float_model(std::string_view name);
ValueModel find_hint_model(std::string_view name);
ValueModel find_object_model(std::string_view name);

// Whether the current function flushes no subnormal number.
bool keeps_subnormals(const Context& context);

struct NamedModel {
  std::string_view family;  // the name without its types
  ValueModel model;
};
// The first whose family the name is of.
ValueModel model_named(std::string_view name, std::span<const NamedModel> models);
bool is_of_family(std::string_view name, std::string_view family);

}  // namespace theriac::refine
