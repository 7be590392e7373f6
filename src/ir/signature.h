// The terms in which the catalogues of intrinsics and of library functions describe a function: the types of
// its result and parameters, their attributes, and what it may do. For example, `strlen` has the signature
//
//   {kSizeT, {Parameter(kPtr).with({Attribute::kReadOnly}).not_captured()}}
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "ir/attribute.h"
#include "ir/type.h"

namespace theriac {

// A type that is not the same in every module or at every call.
enum class TypePattern : uint8_t {
  kExact,  // no pattern: `Parameter::type`

  // The C types that depend on the target.
  kSizeT,
  kLong,  // also `long long`
  kLongDouble,

  // The overloaded types of an intrinsic. Each adds a suffix to its name. The plural allows vectors too.
  kAnyIntegers,
  kAnyFloats,
  kAnyPointers,
  kAnyInteger,
  kAnyPointer,
  kAnyVector,
  kAnyType,

  // The types that follow from an intrinsic's first or second overloaded type.
  kLikeFirst,
  kLikeSecond,
  kLaneOfFirst,
  kMaskForFirst,  // one i1 for each lane
  kFirstAndMask,  // a struct of those two
};

constexpr bool is_overloaded(TypePattern pattern) {
  return pattern >= TypePattern::kAnyIntegers && pattern <= TypePattern::kAnyType;
}

// A parameter or a result. A type or a pattern converts to one that has no attributes.
struct Parameter {
  constexpr Parameter() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Parameter(TypeId exact) : type(exact) {}
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Parameter(TypePattern wanted) : pattern(wanted) {}

  constexpr Parameter with(AttributeFlags more) const {
    Parameter result = *this;
    result.flags |= more;
    return result;
  }
  constexpr Parameter not_captured() const {
    Parameter result = *this;
    result.captures = Captures::none();
    return result;
  }
  constexpr Parameter captured_only_in_result() const {
    Parameter result = *this;
    result.captures.elsewhere = 0;
    return result;
  }

  AttributeFlags flags;
  TypeId type;
  TypePattern pattern = TypePattern::kExact;
  Captures captures;
};

class Signature {
 public:
  enum class Arity : uint8_t { kFixed, kVariadic };

  constexpr Signature() = default;
  constexpr Signature(Parameter result, std::initializer_list<Parameter> parameters,
                      Arity arity = Arity::kFixed)
      : parts_{result}, parameter_count_(static_cast<uint8_t>(parameters.size())), arity_(arity) {
    std::ranges::copy(parameters, parts_.begin() + 1);
  }

  constexpr const Parameter& result() const { return parts_[0]; }
  constexpr std::span<const Parameter> parameters() const { return {parts_.data() + 1, parameter_count_}; }
  // The result and then the parameters, as in an attribute list from kResultSlot on.
  constexpr std::span<const Parameter> parts() const { return {parts_.data(), parameter_count_ + 1U}; }
  constexpr bool is_variadic() const { return arity_ == Arity::kVariadic; }

 private:
  static constexpr size_t kMaxParameters = 4;

  std::array<Parameter, 1 + kMaxParameters> parts_;
  uint8_t parameter_count_ = 0;
  Arity arity_ = Arity::kFixed;
};

// The attributes of the function itself. By default it may do anything.
struct FunctionBehavior {
  AttributeFlags flags;
  MemoryEffects memory;
};

}  // namespace theriac
