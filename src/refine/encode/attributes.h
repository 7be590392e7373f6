// Attributes apart from their module, so that those of a call site and of two declarations can be combined.
#pragma once

#include <utility>
#include <vector>

#include "refine/encode/features.h"

namespace theriac::refine {

// The attributes of a function, a result or a parameter.
struct Attributes {
  Attributes() = default;
  // Throws Unsupported.
  Attributes(const Module& module, const AttributeSet& set);

  bool has(Attribute attribute) const { return set.has(attribute); }
  // The value of an attribute that the IR keeps as text.
  std::optional<std::string_view> find(std::string_view name) const;
  std::vector<Feature> treated_as(Treatment treatment) const;
  // The alignment of the copy that `byval` makes.
  Align copy_align() const { return set.has_align ? set.align : pointee_align; }
  // Makes it say what both say.
  void add(const Attributes& other);

  AttributeSet set;  // without the type, range and text, which belong to a module
  std::vector<std::pair<WideInt, WideInt>> ranges;
  uint64_t pointee_size = 0;  // of `byval`, `byref` or `sret`
  Align pointee_align;
  std::vector<Feature> features;
};

struct CallAttributes {
  CallAttributes() = default;
  CallAttributes(const Module& module, AttributeListId list, uint32_t parameter_count);

  void add(const CallAttributes& other);
  // The attributes that both have, of those that change how a call is encoded: what it may access, free and
  // capture, and what its result is.
  CallAttributes effects_shared_with(const CallAttributes& other) const;
  bool has_effects_of(const CallAttributes& other) const;
  // What the function may do to memory through a parameter.
  ModRef access_through(size_t parameter) const;

  Attributes function;
  Attributes result;
  std::vector<Attributes> parameters;
};

}  // namespace theriac::refine
