// Which global of the target is which of the source, and what is known of the uses of internal ones.
//
// Twins are one object, or one unknown function, to the encoder. So two globals may be twins only while
// nothing that a caller or callee could do tells them apart.
#pragma once

#include <array>
#include <map>

#include "refine/encode/value.h"

namespace theriac::refine {

// Globals and metadata are numbered in the order of their text, since the prover reads a module on one
// thread.
struct ByIndex {
  template <typename Tag>
  bool operator()(Id<Tag> a, Id<Tag> b) const {
    return a.index() < b.index();
  }
};
template <typename Key, typename T>
using OrderedMap = std::map<Key, T, ByIndex>;

// By default anything may be done to a global.
struct Usage {
  bool is_read = true;
  bool is_written = true;
  bool escapes = true;  // it is used other than as the address of a load or store, or as a callee
};

class GlobalMap {
 public:
  // For two functions of a module whose other bodies may be missing. Each global is its own twin.
  GlobalMap() = default;
  // For whole modules, which may be the same one. Functions of one name are twins until they are separated.
  GlobalMap(const Module& source, const Module& target);

  bool spans_two_modules() const { return modules_[0] != modules_[1]; }
  // None if the other side has no such global.
  GlobalId twin(Side side, GlobalId id) const;
  Usage usage(Side side, GlobalId id) const;
  // The contents of a variable, if they never change.
  Value fixed_contents(Side side, const Module& module, GlobalId id) const;
  // Whether two constants are equal, given that twins are.
  bool are_same(Value source, Value target) const;
  // Whether one function of the source calls another, at any depth.
  bool calls(GlobalId caller, GlobalId callee) const;

  // Makes a global of the source a stranger to its twin, and likewise each variable that holds its address.
  void separate(GlobalId source);

 private:
  void find_usage(Side side);
  void pair_by_name();
  void pair_merged_constants();
  void separate_unlike_variables();
  bool are_alike(GlobalId source, GlobalId target) const;

  std::array<const Module*, 2> modules_{};
  std::array<OrderedMap<GlobalId, GlobalId>, 2> twins_;
  std::array<OrderedMap<GlobalId, Usage>, 2> usage_;  // of internal globals
};

// Whether two types, perhaps of different modules, have the same structure.
bool are_same_types(const TypeTable& first, TypeId a, const TypeTable& second, TypeId b);
// The alignment that a global surely has.
Align alignment_of(const Module& module, GlobalId id);
// That of its address. A pointer to a function may differ, as when its low bit says that the code is Thumb.
Align alignment_of_address(const Module& module, GlobalId id);

}  // namespace theriac::refine
