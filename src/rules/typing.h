// The types at which a rule applies. Every type is that of one lane: a rule about lane-wise operations
// holds for vectors of the types at which it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "rules/rule.h"
#include "semantics/operation.h"

namespace theriac::rules {

using semantics::LaneType;

// Values that must have the same type, and what that type may be.
struct TypeClass {
  static constexpr uint8_t kInteger = 1;
  static constexpr uint8_t kFloat = 2;
  static constexpr uint8_t kPointer = 4;
  static constexpr uint8_t kAny = 7;

  uint8_t kinds = kAny;
  uint32_t width = 0;  // zero if it is free; 16 for a float means half
  uint32_t min_width = 1;
  uint32_t width_step = 1;  // the width is a multiple of this
  bool is_only_in_precondition = true;
};

struct TypeRelation {
  enum class Kind : uint8_t {
    kNarrower,  // the first is narrower than the second
    kBitCast,   // the widths are equal, and both are pointers or neither is
    kCounts,    // the first can hold the width of the second as an unsigned number
    kIndexes,   // the first is as wide as the second, which is a pointer
  };

  bool operator==(const TypeRelation&) const = default;

  Kind kind;
  uint32_t first;
  uint32_t second;
};

struct Typing {
  std::vector<TypeClass> classes;
  std::vector<TypeRelation> relations;
  // By node. Conditions and statements without a value count as i1.
  std::vector<uint32_t> class_of;
  // By node: what an alloca holds or a pointer is written to point to. Otherwise i8.
  std::vector<uint32_t> pointee_class_of;
};

// Everything that the rule demands. Throws InputError.
Typing infer_types(const Rule& rule);
// Only what holds of any well-formed IR in the shape of the source.
Typing guaranteed_types(const Rule& rule);
// Throws InputError unless the rule has an instance.
void check_types(const Rule& rule);

// What the function around a rule says about the meaning of its operations.
struct Environment {
  bool operator==(const Environment&) const = default;
  bool keeps_subnormals(FloatFormat format) const;

  bool null_is_valid = false;
  // The values of "denormal-fp-math" and "denormal-fp-math-f32", or empty where they are not given.
  std::string denormal_mode;
  std::string single_denormal_mode;
};

// A rule with every type chosen, and with each optional flag either present wherever it is written or absent.
struct Instance {
  // The other flags permit rewrites, and leave the value of one instruction alone.
  static constexpr Flags kMeaningfulFlags = Flags::kPoisonGenerating | Flags::kNoSignedZeros;

  bool operator==(const Instance&) const = default;
  Flags flags_of(const Node& node) const { return node.flags | (node.optional_flags & optional_flags); }

  std::vector<LaneType> types;     // by node
  std::vector<LaneType> pointees;  // by node
  Flags optional_flags{};
  Environment environment;
};

// What free types range over. A type seen only in the precondition gets one width, of at least 32 bits.
struct TypeChoices {
  std::vector<uint32_t> widths;
  std::vector<FloatFormat> formats = {FloatFormat::kHalf, FloatFormat::kSingle, FloatFormat::kDouble};
  uint32_t pointer_width = 64;
};

// Visits the instances in a fixed order, narrow ones first, until `visit` returns false.
void for_each_instance(const Rule& rule, const TypeChoices& choices,
                       FunctionRef<bool(const Instance&)> visit);

// The types of an instance in which some classes have the given types, or nothing if the rule does not allow
// those. Each other class must have a fixed width, or be seen only in the precondition.
std::optional<Instance> instance_with(const Typing& typing, std::span<const std::optional<LaneType>> given);

// What a statement of a lane-wise rule computes. An extractvalue gives a half of the call that it reads, and
// a copy is a bitcast.
semantics::Operation operation_at(const Rule& rule, const Instance& instance, NodeIndex node);

}  // namespace theriac::rules
