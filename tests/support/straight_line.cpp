#include "support/straight_line.h"

#include <vector>

#include "ir/views.h"

namespace theriac {
namespace {

using semantics::ConcreteLane;
// A scalar, or the members of a structure.
using Members = std::vector<ConcreteLane>;

constexpr uint32_t kMaxChosenBits = 8;

class Run {
 public:
  // Each undef, and each frozen poison, takes the next bits of `choices`.
  Run(const Function& fn, std::span<const ConcreteLane> arguments, uint64_t choices)
      : fn_(fn), values_(fn.inst_id_limit()), choices_(choices) {
    for (uint32_t i = 0; i < arguments.size(); ++i) values_[Function::argument(i)] = {arguments[i]};
    for (const InstId id : fn.insts(fn.entry())) {
      ignores_sign_of_zero |= fn[id].has(Flags::kNoSignedZeros);
      values_[id] = execute(id);
    }
    result = values_[fn.terminator(fn.entry())];
  }

  Members result;
  bool is_undefined = false;
  bool ignores_sign_of_zero = false;
  uint32_t chosen_bits = 0;

 private:
  ConcreteLane choose(uint32_t width) {
    const WideInt bits = WideInt(64, choices_).lshr(chosen_bits).zext(64 + width).trunc(width);
    chosen_bits = std::min(chosen_bits + width, 63U);
    return {bits, false};
  }

  Members members_of(Value value) {
    if (value.is_local()) return values_[value.inst()];
    ConstantPool& constants = fn_.constants();
    const Type& type = fn_.types()[fn_.type_of(value)];
    Members members;
    for (uint64_t i = 0; type.is_struct() && i < type.element_count(); ++i)
      members.push_back(members_of(constants.element(value, i))[0]);
    if (type.is_struct()) return members;
    const auto width = static_cast<uint32_t>(type.bits);
    if (constants.is_undef(value)) return {choose(width)};
    const std::optional<WideInt> bits =
        type.is_float() ? constants.float_bits(value) : constants.integer_value(value);
    return {{bits.value_or(WideInt(width, 0)), constants.is_poison(value)}};
  }

  Members execute(InstId id) {
    const Inst& inst = fn_[id];
    if (inst.op == Opcode::kRet) return members_of(ReturnRef(fn_, id).value());
    if (const std::optional<ExtractValueRef> extract = as<ExtractValueRef>(fn_, id))
      return {members_of(extract->aggregate()).at(static_cast<size_t>(extract->path()[0].small_number()))};
    if (const std::optional<InsertValueRef> insert = as<InsertValueRef>(fn_, id)) {
      Members members = members_of(insert->aggregate());
      members.at(static_cast<size_t>(insert->path()[0].small_number())) = members_of(insert->member())[0];
      return members;
    }
    const std::span<const Value> operands =
        inst.op == Opcode::kCall ? CallRef(fn_, id).arguments() : fn_.operands(id);
    Members in;
    for (const Value operand : operands) in.push_back(members_of(operand)[0]);
    if (inst.op == Opcode::kFreeze) return {in[0].poison ? choose(in[0].bits.width()) : in[0]};

    const Type& type = fn_.types()[inst.type];
    Members members;
    for (size_t field = 0; field < std::max<size_t>(type.members.size(), 1); ++field) {
      const semantics::ConcreteOutcome outcome = semantics::evaluate(
          {.op = inst.op,
           .intrinsic = intrinsic_of(fn_, id),
           .flags = inst.flags,
           .predicate = is_compare(inst.op) ? inst.predicate() : Predicate{},
           .field = static_cast<uint8_t>(field),
           .operand = semantics::lane_type(fn_.types(), fn_.type_of(operands[0])).value(),
           .result =
               semantics::lane_type(fn_.types(), type.is_struct() ? type.members[field] : inst.type).value()},
          in);
      is_undefined |= outcome.ub;
      members.push_back({outcome.bits, outcome.poison});
    }
    return members;
  }

  const Function& fn_;
  IdVector<InstId, Members> values_;
  uint64_t choices_;
};

bool allows(const Type& type, const Run& source, const Run& target) {
  return std::ranges::equal(
      source.result, target.result, [&](const ConcreteLane& expected, const ConcreteLane& actual) {
        if (expected.poison || actual.poison) return expected.poison;
        if (expected.bits == actual.bits || !type.is_float()) return expected.bits == actual.bits;
        const Float a(type.format, expected.bits);
        const Float b(type.format, actual.bits);
        return (a.is_nan() && b.is_nan()) || (source.ignores_sign_of_zero && a.is_zero() && b.is_zero());
      });
}

}  // namespace

std::optional<bool> refines_on(const Function& source, const Function& target,
                               std::span<const ConcreteLane> arguments, testing::Random& random) {
  const Run actual(target, arguments, random.number(64).low_word());
  uint32_t bits = 0;
  for (uint64_t choices = 0; choices >> bits == 0; ++choices) {
    const Run expected(source, arguments, choices);
    if (expected.is_undefined ||
        (!actual.is_undefined && allows(source.types()[source.result_type()], expected, actual)))
      return true;
    bits = std::max(bits, expected.chosen_bits);
    if (bits > kMaxChosenBits) return std::nullopt;
  }
  return false;
}

}  // namespace theriac
