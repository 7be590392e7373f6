// Every operation on every pair of 3-bit operands, under each definition of poison: the numbers of `eval`,
// the solver's encoding and the interpreter against plain enumeration.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "interp/machine.h"
#include "refine/encode/operations.h"
#include "refine/smt/model.h"
#include "semantics/poison/numbers.h"
#include "support/enumeration.h"
#include "text/reader.h"

namespace theriac {
namespace {

using enumeration::Bits;
using enumeration::kWidth;
using semantics::MaskedNumber;
using semantics::Semantics;
using smt::Term;

// Where a definition has more free bits than this, a sample of its choices is tried.
uint32_t max_enumerated_bits() {
  static const char* const wish = std::getenv("THERIAC_CHOICE_BITS");
  return wish != nullptr ? std::stoul(wish) : 3;
}

constexpr std::array kInstructions = {"add",
                                      "add nsw",
                                      "add nuw",
                                      "sub",
                                      "sub nsw",
                                      "sub nuw",
                                      "mul",
                                      "mul nsw",
                                      "mul nuw",
                                      "udiv",
                                      "udiv exact",
                                      "sdiv",
                                      "sdiv exact",
                                      "urem",
                                      "srem",
                                      "shl",
                                      "shl nsw",
                                      "shl nuw",
                                      "lshr",
                                      "lshr exact",
                                      "ashr",
                                      "ashr exact",
                                      "and",
                                      "or",
                                      "or disjoint",
                                      "xor",
                                      "icmp eq",
                                      "icmp ne",
                                      "icmp ugt",
                                      "icmp uge",
                                      "icmp ult",
                                      "icmp ule",
                                      "icmp sgt",
                                      "icmp sge",
                                      "icmp slt",
                                      "icmp sle",
                                      "icmp samesign ult",
                                      "trunc",
                                      "trunc nsw",
                                      "trunc nuw",
                                      "zext",
                                      "zext nneg",
                                      "sext",
                                      "select i1 %c,"};

std::string function_of(std::string_view head) {
  const bool is_cast = head.starts_with("trunc") || head.substr(1).starts_with("ext");
  const std::string type = head.starts_with("icmp") ? "i1" : !is_cast ? "i3" : head[0] == 't' ? "i2" : "i5";
  return fmt::format("define {0} @f(i3 %a, i3 %b, i1 %c) {{\n%r = {1} i3 %a{2}\nret {0} %r\n}}\n", type, head,
                     is_cast                      ? " to " + type
                     : head.starts_with("select") ? ", i3 %b"
                                                  : ", %b");
}

MaskedNumber number_of(Bits bits, uint32_t width) { return {{width, bits.value}, {width, bits.mask}}; }
Bits bits_of(const MaskedNumber& number) {
  return {static_cast<unsigned>(number.bits.low_word()), static_cast<unsigned>(number.mask.low_word())};
}

std::vector<Bits> operands(Semantics semantics, uint32_t width) {
  std::vector<Bits> all;
  const unsigned ones = (1U << width) - 1;
  for (unsigned mask = 0; mask <= ones; mask += semantics.is_bitwise() ? 1 : ones) {
    for (unsigned value = 0; value <= ones; ++value) {
      if ((value & mask) == 0) all.push_back({value, mask});
    }
  }
  return all;
}

using Case = std::array<Bits, 3>;  // a, b and the condition
constexpr std::array<uint32_t, 3> kWidths = {kWidth, kWidth, 1};

// One instruction on unknown operands, as the prover encodes it.
class Encoding {
 public:
  Encoding(const Function& fn, InstId id, Semantics semantics)
      : world_({fn, fn}, {.dialect = {semantics}}), evaluator_(encode(fn, id)) {}

  // The bits of each choice that can matter, by its role.
  std::vector<WideInt> free_bits(const Case& in) const {
    std::vector<WideInt> free;
    for (const Term variable : evaluator_.variables()) {
      if (!variable.has(smt::kSourceChoice)) continue;
      const std::string& role = world_.terms.origin(variable).name;
      unsigned bits = role.ends_with("left") ? in[0].mask : role.ends_with("right") ? in[1].mask : ~0U;
      if (role.find("any right") != std::string::npos && in[0].mask == 0) bits = 0;
      if (role.find("any left") != std::string::npos && in[1].mask == 0) bits = 0;
      free.emplace_back(variable.width(), bits);
    }
    return free;
  }

  // No result stands for undefined behavior. `hidden` lies under the masks, and must not matter.
  bool gives(const Case& in, unsigned hidden, std::span<const WideInt> choices, std::optional<Bits> result) {
    size_t used = 0;
    values_.clear();
    for (const Term variable : evaluator_.variables()) {
      const std::string& name = world_.terms.origin(variable).name;
      uint64_t value = result ? result->value | result->mask << 8 : 1U << 16;
      if (variable.has(smt::kSourceChoice)) {
        value = choices[used++].low_word();
      } else if (name != "expected") {
        const size_t index = name[name.size() - 3] - 'a';
        value = world_.terms.role(variable) == smt::Role::kPoison
                    ? in[index].mask
                    : in[index].value | (in[index].mask & hidden >> index * kWidth);
      }
      values_.emplace_back(std::max(variable.width(), 1U), value);
    }
    return evaluator_.holds(values_);
  }

 private:
  Term encode(const Function& fn, InstId id) {
    std::vector<refine::Operand> in;
    for (const Value operand : fn.operands(id)) {
      const TypeId type = fn.type_of(operand);
      in.push_back({type, world_.unknown(std::string(fn.name(operand.inst())),
                                         refine::slots_of(fn.types(), type), {}, {})});
    }
    refine::Operations operations(world_, refine::Side::kSource);
    const refine::Lane lane = operations.instruction(fn[id].operation(), in)[0];
    const refine::Consequences consequences = operations.take_consequences();
    EXPECT_TRUE(consequences.approximations.empty());
    const Term mask = lane.poison_bits();
    const Term value = zext(concat(zext(mask, 8), zext(lane.bits & ~mask, 8)), 17);
    return equal(ite(consequences.ub, value.number(1 << 16), value), world_.terms.symbol("expected", 17));
  }

  refine::World world_;
  smt::Evaluator evaluator_;
  std::vector<WideInt> values_;
};

class Comparison {
 public:
  Comparison(Semantics semantics, const SourceFile& source, Module& module)
      : semantics_(semantics),
        fn_(*module[module.find_global("f")].body),
        inst_(fn_[fn_.first(fn_.entry())]),
        op_{.op = inst_.op,
            .flags = inst_.flags,
            .predicate = inst_.predicate(),
            .operand = semantics::LaneType::integer(kWidth),
            .result = semantics::LaneType::integer(fn_.types().integer_width(inst_.type))},
        encoding_(fn_, fn_.first(fn_.entry()), semantics),
        settings_{.function = "f", .seed = 1, .dialect = {semantics}},
        machine_(module, source, settings_) {}

  void run() {
    const std::vector<Bits> unused(1);
    for (const Bits condition : op_.op == Opcode::kSelect ? operands(semantics_, 1) : unused) {
      for (const Bits a : operands(semantics_, kWidth)) {
        for (const Bits b : is_cast(op_.op) ? unused : operands(semantics_, kWidth)) {
          const std::string_view culprit = culprit_in({a, b, condition});
          ASSERT_TRUE(culprit.empty())
              << culprit << " is wrong on " << settings_.arguments[0] << ", " << settings_.arguments[1];
        }
      }
    }
  }

 private:
  std::string_view culprit_in(const Case& in) {
    const std::set<Bits> allowed = op_.op == Opcode::kSelect
                                       ? enumeration::select_results(semantics_.name(), in[2], in[0], in[1])
                                       : enumeration::results(semantics_.name(), op_, in[0], in[1]);
    const std::optional<Bits> interpreted = interpret(in);
    if (interpreted ? !allowed.contains(*interpreted) : !allowed.empty()) return "the interpreter";
    if (!definition_agrees(in, allowed)) return "the definition";
    return encoding_agrees(in, allowed) ? "" : "the encoding";
  }

  bool definition_agrees(const Case& in, const std::set<Bits>& allowed) {
    std::vector<WideInt> free;
    const std::optional<MaskedNumber> first =
        compute(in, [&](const WideInt& bits) { return free.emplace_back(bits); });
    if (!first || allowed.empty()) return !first && allowed.empty();
    std::set<Bits> seen = {bits_of(*first)};
    const bool is_complete =
        free.empty() || try_choices(free, [&](std::span<const WideInt> choices) {
          size_t used = 0;
          seen.insert(bits_of(*compute(in, [&](const WideInt&) { return choices[used++]; })));
        });
    return is_complete ? seen == allowed : std::ranges::includes(allowed, seen);
  }

  // The encoding may leave out a result that refines another.
  bool encoding_agrees(const Case& in, const std::set<Bits>& allowed) {
    const auto hidden = static_cast<unsigned>(random_());
    std::set<Bits> seen;
    bool agrees = true;
    const bool is_complete = try_choices(encoding_.free_bits(in), [&](std::span<const WideInt> choices) {
      const auto gives = [&](std::optional<Bits> result) {
        return encoding_.gives(in, hidden, choices, result);
      };
      const auto found = std::ranges::find_if(allowed.rbegin(), allowed.rend(), gives);
      if (found != allowed.rend()) seen.insert(*found);
      agrees &= allowed.empty() ? gives(std::nullopt) : found != allowed.rend();
    });
    const auto is_covered = [&](Bits result) {
      return std::ranges::any_of(seen, [&](Bits worse) {
        return ((result.mask | (result.value ^ worse.value)) & ~worse.mask) == 0;
      });
    };
    return agrees && (!is_complete || std::ranges::all_of(allowed, is_covered));
  }

  // Returns whether it has tried them all, and not only one.
  bool try_choices(const std::vector<WideInt>& free, FunctionRef<void(std::span<const WideInt>)> visit) {
    uint32_t count = 0;
    for (const WideInt& bits : free) count += bits.popcount();
    const bool is_complete = count <= max_enumerated_bits();
    std::vector<WideInt> choices = free;
    for (uint64_t round = 0; round < (is_complete ? uint64_t{1} << count : 1); ++round) {
      uint64_t code = is_complete ? round : random_();
      for (size_t i = 0; i < free.size(); ++i) {
        uint64_t word = 0;
        for (uint32_t bit = 0; bit < free[i].width(); ++bit) {
          if (free[i].bit(bit)) word |= (std::exchange(code, code >> 1) & 1) << bit;
        }
        choices[i] = {free[i].width(), word};
      }
      visit(choices);
    }
    return is_complete;
  }

  std::optional<MaskedNumber> compute(const Case& in, semantics::Chooser choose) const {
    const MaskedNumber a = number_of(in[0], kWidth);
    const MaskedNumber b = number_of(in[1], kWidth);
    if (op_.op != Opcode::kSelect)
      return semantics::apply(semantics_, op_, a, is_cast(op_.op) ? a : b, choose);
    const std::optional<bool> takes_first = selects_first(semantics_, number_of(in[2], 1), a, b, choose);
    return !takes_first ? *semantics::parse_bit_string("ppp") : *takes_first ? a : b;
  }

  std::optional<Bits> interpret(const Case& in) {
    settings_.arguments.resize(in.size());
    for (size_t i = 0; i < in.size(); ++i) {
      settings_.arguments[i] =
          in[i].mask == 0 ? std::to_string(in[i].value) : to_bit_string(number_of(in[i], kWidths[i]));
    }
    const interp::Ending ending = machine_.run();
    if (ending.kind == interp::Ending::Kind::kUndefinedBehavior) return std::nullopt;
    const std::string text = ending.result.substr(3);
    const unsigned ones = (1U << op_.result.width) - 1;
    if (text == "poison") return Bits{0, ones};
    if (text.find('p') != std::string::npos) return bits_of(*semantics::parse_bit_string(text));
    return Bits{text == "true" ? 1 : text == "false" ? 0 : std::stoi(text) & ones};
  }

  Semantics semantics_;
  const Function& fn_;
  const Inst& inst_;
  semantics::Operation op_;
  Encoding encoding_;
  interp::Settings settings_;
  interp::Machine machine_;
  std::mt19937_64 random_{1};
};

TEST(PoisonDefinitions, AgreeWithEnumerationAtThreeBits) {
  for (const char* head : kInstructions) {
    const SourceFile source("f.ll", function_of(head));
    Module module;
    read_module(source, module);
    for (const Semantics semantics : Semantics::all()) {
      SCOPED_TRACE(fmt::format("{} under {}", head, semantics.name()));
      Comparison(semantics, source, module).run();
    }
  }
}

}  // namespace
}  // namespace theriac
