// ValueFacts and BranchFacts against their naive twin, which runs the function and looks at the values.
#include <gtest/gtest.h>

#include "analysis/analyses.h"
#include "analysis/branch_facts.h"
#include "semantics/evaluate.h"
#include "support/parsed.h"
#include "support/random_arithmetic.h"
#include "support/tracer.h"
#include "text/printer.h"

namespace theriac {
namespace {

using testing::Random;

constexpr uint32_t kWidth = 4;

Predicate random_predicate(Random& random) {
  return Predicate(static_cast<uint32_t>(Predicate::kEq) + random.below(10));
}

// Something that an analysis says about values, just after an instruction. Poison satisfies any claim about
// numbers.
struct Claim {
  std::string_view query;
  Value a;
  Value b;
  std::function<bool(const WideInt&, const WideInt&)> holds;
  bool excludes_poison = false;
};

class Claims {
 public:
  explicit Claims(const Function& fn) : fn_(fn), claims_(fn.inst_id_limit()) {}

  void add(InstId place, Claim claim) { claims_[place].push_back(std::move(claim)); }

  void add_outcome(InstId place, Predicate predicate, Value a, Value b, std::optional<bool> outcome) {
    if (!outcome) return;
    add(place, {"compare", a, b, [=](const WideInt& x, const WideInt& y) {
                  semantics::ConcreteDomain domain;
                  return compare_integers(domain, predicate, x, y) == *outcome;
                }});
  }

  void add_range(InstId place, Value value, const IntRange& range) {
    if (range.is_full()) return;
    add(place, {"range", value, value, [=](const WideInt& x, const WideInt&) { return range.contains(x); }});
  }

  // Adds how often each kind of claim was put to the test.
  void check(Random& random, std::map<std::string_view, unsigned>& counts) const {
    constexpr unsigned kRuns = 24;
    constexpr unsigned kMaxSteps = 80;
    std::mt19937 choices(random.below(1000));
    for (unsigned run = 0; run < kRuns && !::testing::Test::HasFailure(); ++run) {
      const std::array arguments = {argument(0, random), argument(1, random), argument(2, random)};
      Tracer tracer(fn_, arguments, choices);
      unsigned steps = 0;
      tracer.run([&](InstId id) {
        for (const Claim& claim : claims_[id]) {
          ++counts[claim.query];
          if (is_true(claim, tracer)) continue;
          FunctionPrinter printer(fn_);
          ADD_FAILURE() << claim.query << " is wrong about " << printer.value(claim.a) << " = "
                        << printer.value(tracer.value_of(claim.a)) << " and " << printer.value(claim.b)
                        << " = " << printer.value(tracer.value_of(claim.b)) << " after "
                        << printer.instruction(id) << " in\n"
                        << printer.function();
          return false;
        }
        return ++steps < kMaxSteps;
      });
    }
  }

 private:
  // One that keeps to the attributes of the parameter.
  Value argument(uint32_t position, Random& random) const {
    ConstantPool& constants = fn_.constants();
    const AttributeSet& attributes = fn_.attributes(parameter_slot(position));
    if (!attributes.has(Attribute::kNoUndef) && random.below(12) == 0)
      return constants.poison(fn_[Function::argument(position)].type);
    const std::optional<WideInt> low = constants.integer_value(attributes.range_low);
    if (!low) return constants.integer(WideInt(kWidth, random.below(16)));
    const WideInt size = *constants.integer_value(attributes.range_high) - *low;
    return constants.integer(*low + WideInt(kWidth, random.below(size.low_word())));
  }

  bool is_true(const Claim& claim, const Tracer& tracer) const {
    const std::optional<WideInt> a = fn_.constants().integer_value(tracer.value_of(claim.a));
    const std::optional<WideInt> b = fn_.constants().integer_value(tracer.value_of(claim.b));
    return a && b ? claim.holds(*a, *b) : !claim.excludes_poison;
  }

  const Function& fn_;
  IdVector<InstId, std::vector<Claim>> claims_;
};

// The four-bit arguments and instructions that dominate the place, itself included.
std::vector<Value> available_at(const Function& fn, const DominatorTree& dominators, InstId place) {
  std::vector<Value> values = {Function::argument(0), Function::argument(1), Function::argument(2)};
  for (BlockId block = fn[place].block; block; block = dominators.parent(block)) {
    for (const InstId id : fn.insts(block)) {
      if (fn.types().integer_width(fn[id].type) == kWidth) values.emplace_back(id);
      if (id == place) break;
    }
  }
  return values;
}

void claim_of_one(Claims& claims, ValueFacts& facts, InstId id) {
  const auto add = [&](std::string_view query, bool is_claimed, const auto& holds) {
    if (is_claimed)
      claims.add(id, {query, id, id, [=](const WideInt& x, const WideInt&) { return holds(x); }});
  };
  const KnownBits bits = facts.known_bits(id);
  claims.add_range(id, id, facts.range(id));
  add("known_bits", !(bits.zeros | bits.ones).is_zero(),
      [=](const WideInt& x) { return ((bits.zeros & x) | (bits.ones & ~x)).is_zero(); });
  add("is_non_zero", facts.is_non_zero(id), [](const WideInt& x) { return !x.is_zero(); });
  add("is_power_of_two_or_zero", facts.is_power_of_two_or_zero(id),
      [](const WideInt& x) { return x.popcount() <= 1; });
  if (facts.is_never_poison(id))
    claims.add(id, {"is_never_poison", id, id, [](const WideInt&, const WideInt&) { return true; }, true});
}

void claim_of_two(Claims& claims, ValueFacts& facts, InstId id, Value other, Random& random) {
  const Predicate predicate = random_predicate(random);
  claims.add_outcome(id, predicate, id, other, facts.compare(predicate, id, other));
  if (facts.have_no_common_bits(id, other))
    claims.add(id, {"have_no_common_bits", id, other,
                    [](const WideInt& x, const WideInt& y) { return (x & y).is_zero(); }});
  const Opcode op = random.among(std::array{Opcode::kAdd, Opcode::kSub, Opcode::kMul});
  const Flags flag = random.among(std::array{Flags::kNuw, Flags::kNsw});
  if (facts.never_wraps(op, flag, id, other)) {
    claims.add(id, {"never_wraps", id, other, [=](const WideInt& x, const WideInt& y) {
                      semantics::ConcreteDomain domain;
                      return !violates(domain, op, flag, x, y);
                    }});
  }
}

constexpr unsigned kRounds = 500;

void expect_all_tested(const std::map<std::string_view, unsigned>& counts, size_t kinds) {
  EXPECT_EQ(counts.size(), kinds);
  for (const auto& [query, count] : counts) EXPECT_GT(count, kRounds) << query;
}

TEST(ValueFacts, HoldInEveryRun) {
  Random random(1);
  std::map<std::string_view, unsigned> counts;
  for (unsigned round = 0; round < kRounds && !HasFailure(); ++round) {
    Parsed parsed(random_arithmetic(random));
    const Function& fn = parsed.function();
    Analyses analyses(fn);
    Claims claims(fn);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (fn[id].type == kVoid) continue;
        // What is kept from earlier queries changes how deep a query looks.
        if (random.below(4) == 0) analyses.value_facts().reset(fn);
        claim_of_one(claims, analyses.value_facts(), id);
        if (fn.types().integer_width(fn[id].type) == kWidth)
          claim_of_two(claims, analyses.value_facts(), id,
                       random.among(available_at(fn, analyses.dominators(), id)), random);
      }
    }
    claims.check(random, counts);
  }
  expect_all_tested(counts, 8);
}

// Claims only what the branches add to the facts about values.
void claim_in_block(Claims& claims, Analyses& analyses, BranchFacts& facts, BlockId block, Random& random) {
  constexpr unsigned kComparisons = 40;
  const Function& fn = analyses.function();
  const InstId place = fn.terminator(block);
  const std::vector<Value> values = available_at(fn, analyses.dominators(), place);
  for (const Value value : values) {
    if (const IntRange range = facts.range(value); !range.contains(analyses.value_facts().range(value)))
      claims.add_range(place, value, range);
    if (const Value constant = facts.constant(value))
      claims.add(place, {"constant", value, constant, std::equal_to()});
  }
  for (unsigned i = 0; i < kComparisons; ++i) {
    const Predicate predicate = random_predicate(random);
    const Value a = random.among(values);
    const Value b =
        random.below(8) == 0 ? fn.constants().integer(random.number(kWidth)) : random.among(values);
    if (a != b && !analyses.value_facts().compare(predicate, a, b))
      claims.add_outcome(place, predicate, a, b, facts.compare(predicate, a, b));
  }
}

TEST(BranchFacts, HoldInEveryRun) {
  Random random(2);
  std::map<std::string_view, unsigned> counts;
  for (unsigned round = 0; round < kRounds && !HasFailure(); ++round) {
    Parsed parsed(random_arithmetic(random));
    const Function& fn = parsed.function();
    Analyses analyses(fn);
    Claims claims(fn);
    BranchFacts facts;
    facts.start(fn, analyses.dominators(), analyses.value_facts());
    for (const BlockId block : analyses.dominators().preorder()) {
      facts.enter(block);
      // What an edge teaches must be gone once the edge is left.
      for (uint32_t successor = 0; successor < fn.successors(block).size(); ++successor) {
        facts.enter_edge(successor);
        facts.leave_edge();
      }
      claim_in_block(claims, analyses, facts, block, random);
    }
    claims.check(random, counts);
  }
  expect_all_tested(counts, 3);
}

}  // namespace
}  // namespace theriac
