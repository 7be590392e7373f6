#include <algorithm>
#include <bit>

#include "rules/typing.h"

namespace theriac::rules {
namespace {

constexpr uint32_t kPreconditionWidth = 32;

bool holds(TypeRelation::Kind relation, const LaneType& first, const LaneType& second) {
  switch (relation) {
    case TypeRelation::Kind::kNarrower: return first.width < second.width;
    case TypeRelation::Kind::kCounts:
      return first.width >= static_cast<uint32_t>(std::bit_width(second.width));
    case TypeRelation::Kind::kIndexes: return first.width == second.width;
    default:
      return first.width == second.width &&
             (first.kind == LaneType::Kind::kPointer) == (second.kind == LaneType::Kind::kPointer);
  }
}

LaneType float_of_width(uint32_t width) {
  using enum FloatFormat;
  return LaneType::real(width == 16 ? kHalf : width == 32 ? kSingle : kDouble);
}

bool allows(const TypeClass& type, const LaneType& lane) {
  if (lane.kind == LaneType::Kind::kPointer) return (type.kinds & TypeClass::kPointer) != 0;
  if (lane.is_float())
    return (type.kinds & TypeClass::kFloat) != 0 && (type.width == 0 || lane == float_of_width(type.width));
  return (type.kinds & TypeClass::kInteger) != 0 && (type.width == 0 || lane.width == type.width) &&
         lane.width >= type.min_width && lane.width % type.width_step == 0;
}

Instance instance_of(const Typing& typing, std::span<const LaneType> by_class) {
  Instance instance;
  for (const uint32_t index : typing.class_of) instance.types.push_back(by_class[index]);
  for (const uint32_t index : typing.pointee_class_of) instance.pointees.push_back(by_class[index]);
  return instance;
}

// Backtracks over the classes in order, testing each relation as soon as both its ends are chosen.
class Enumeration {
 public:
  Enumeration(const Rule& rule, const TypeChoices& choices, FunctionRef<bool(const Instance&)> visit)
      : typing_(infer_types(rule)), choices_(choices), visit_(visit), chosen_(typing_.classes.size()) {
    for (const Node& node : rule.nodes) {
      optional_flags_ |= node.optional_flags;
      depends_on_null_ |=
          node.is_step || (node.kind == NodeKind::kBuiltin && node.builtin == Builtin::kHasInvalidNull);
      asks_about_subnormals_ |= node.kind == NodeKind::kBuiltin && node.builtin == Builtin::kKeepsSubnormals;
    }
  }

  bool choose(uint32_t index) {
    if (index == chosen_.size()) return visit_flags();
    for (const LaneType& type : candidates(index)) {
      chosen_[index] = type;
      const bool fits = std::ranges::all_of(typing_.relations, [&](const TypeRelation& r) {
        return std::max(r.first, r.second) != index || holds(r.kind, chosen_[r.first], chosen_[r.second]);
      });
      if (!fits) continue;
      if (!choose(index + 1)) return false;
      if (typing_.classes[index].is_only_in_precondition) break;
    }
    return true;
  }

 private:
  std::vector<uint32_t> integer_widths(uint32_t index) const {
    const TypeClass& type = typing_.classes[index];
    if (type.width != 0) return {type.width};
    if (!type.is_only_in_precondition) return choices_.widths;
    uint32_t width = kPreconditionWidth;
    for (const TypeRelation& r : typing_.relations) {
      if (r.kind == TypeRelation::Kind::kNarrower && r.second == index && r.first < index) {
        width = std::max(width, chosen_[r.first].width + 1);
      }
    }
    std::vector<uint32_t> widths = {width};
    // The result of `trunc` may have to be narrower.
    widths.insert(widths.end(), choices_.widths.rbegin(), choices_.widths.rend());
    return widths;
  }

  std::vector<LaneType> candidates(uint32_t index) const {
    const TypeClass& type = typing_.classes[index];
    std::vector<LaneType> result;
    if ((type.kinds & TypeClass::kInteger) != 0) {
      for (const uint32_t width : integer_widths(index)) {
        if (width >= type.min_width && width % type.width_step == 0)
          result.push_back(LaneType::integer(width));
      }
    }
    if (type.kinds == TypeClass::kFloat && type.width != 0) return {float_of_width(type.width)};
    if ((type.kinds & TypeClass::kFloat) != 0) {
      for (const FloatFormat format : choices_.formats) result.push_back(LaneType::real(format));
    }
    if ((type.kinds & TypeClass::kPointer) != 0) result.push_back(LaneType::pointer(choices_.pointer_width));
    return result;
  }

  bool visit_flags() {
    Instance instance = instance_of(typing_, chosen_);
    const auto all = static_cast<unsigned>(optional_flags_ & Instance::kMeaningfulFlags);
    unsigned subset = 0;
    do {
      instance.optional_flags = Flags(subset);
      subset = (subset - all) & all;
      // `inbounds` never comes without `nusw`.
      if ((instance.optional_flags & (Flags::kInBounds | Flags::kNusw)) == Flags::kInBounds) continue;
      if (!visit_environments(instance)) return false;
    } while (subset != 0);
    return true;
  }

  bool visit_environments(Instance& instance) {
    for (const bool null_is_valid : {false, true}) {
      for (const bool flushes : {false, true}) {
        if ((null_is_valid && !depends_on_null_) || (flushes && !asks_about_subnormals_)) continue;
        instance.environment = {.null_is_valid = null_is_valid,
                                .denormal_mode = flushes ? "preserve-sign" : ""};
        if (!visit_(instance)) return false;
      }
    }
    return true;
  }

  Typing typing_;
  const TypeChoices& choices_;
  FunctionRef<bool(const Instance&)> visit_;
  std::vector<LaneType> chosen_;
  Flags optional_flags_{};
  bool depends_on_null_ = false;
  bool asks_about_subnormals_ = false;
};

}  // namespace

bool Environment::keeps_subnormals(FloatFormat format) const {
  const bool has_own_mode = format == FloatFormat::kSingle && !single_denormal_mode.empty();
  const std::string& mode = has_own_mode ? single_denormal_mode : denormal_mode;
  return mode.empty() || mode == "ieee" || mode == "ieee,ieee";
}

void for_each_instance(const Rule& rule, const TypeChoices& choices,
                       FunctionRef<bool(const Instance&)> visit) {
  Enumeration(rule, choices, visit).choose(0);
}

std::optional<Instance> instance_with(const Typing& typing, std::span<const std::optional<LaneType>> given) {
  std::vector<LaneType> chosen;
  chosen.reserve(given.size());
  for (uint32_t index = 0; index < given.size(); ++index) {
    const TypeClass& type = typing.classes[index];
    const LaneType own = type.kinds == TypeClass::kFloat
                             ? float_of_width(type.width)
                             : LaneType::integer(type.width != 0 ? type.width : kPreconditionWidth);
    if (!allows(type, chosen.emplace_back(given[index].value_or(own)))) return std::nullopt;
  }
  const bool fits = std::ranges::all_of(typing.relations, [&](const TypeRelation& r) {
    return holds(r.kind, chosen[r.first], chosen[r.second]);
  });
  return fits ? std::optional(instance_of(typing, chosen)) : std::nullopt;
}

semantics::Operation operation_at(const Rule& rule, const Instance& instance, NodeIndex node) {
  const bool is_half = rule[node].op == Opcode::kExtractValue;
  const Node& computing = is_half ? rule[rule[node].operands[0]] : rule[node];
  semantics::Operation operation{.op = computing.op,
                                 .intrinsic = computing.intrinsic,
                                 .flags = instance.flags_of(computing),
                                 .predicate = computing.predicate,
                                 .field = static_cast<uint8_t>(is_half ? rule[node].integer : 0),
                                 .operand = instance.types[computing.operands[0]],
                                 .result = instance.types[node]};
  if (computing.kind != NodeKind::kInstruction) {
    const uint32_t from = operation.operand.width;
    const uint32_t to = operation.result.width;
    operation.op = from < to ? Opcode::kZExt : from > to ? Opcode::kTrunc : Opcode::kBitCast;
  }
  return operation;
}

}  // namespace theriac::rules
