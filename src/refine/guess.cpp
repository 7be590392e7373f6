#include "refine/guess.h"

#include <algorithm>
#include <random>

#include "base/hash.h"
#include "refine/opaque_floats.h"
#include "refine/smt/domain.h"
#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

constexpr unsigned kGuesses = 600;
constexpr size_t kMaxEvaluations = 150'000;

class Guesser {
 public:
  Guesser(World& world, std::span<const Term> symbols) : world_(world), symbols_(symbols) {}

  // Memories are compared where the target or the source has written.
  smt::Model next(std::span<const Access* const> writes) {
    ++round_;
    smt::Model model = build();
    if (writes.empty()) return model;
    const Lane& place = writes[round_ % writes.size()]->place;
    probe_ = model.value(place.bits).low_word();
    probed_object_ = model.value(place.object).low_word();
    return build();
  }

 private:
  smt::Model build() {
    smt::Model model;
    for (const Term symbol : symbols_) {
      state_ = hash_words(round_, symbol->index);
      for (const Term operand : symbol->operands) state_ = hash_mix(state_, model.value(operand).low_word());
      const WideInt bits(std::max(symbol.width(), 1U), value_for(symbol, model));
      if (smt::is_opaque(symbol)) {
        model.assign(symbol, true_value_in(model, symbol).value_or(bits));
      } else {
        // Few patterns of 80 bits are valid floats.
        const bool is_x87 = bits.width() == float_width(FloatFormat::kX87);
        model.assign(symbol, is_x87 ? Float::from_integer(FloatFormat::kX87, bits, false).bits() : bits);
      }
    }
    return model;
  }

  uint64_t random() { return state_ = hash_words(state_, round_); }

  uint64_t number() {
    if (round_ % 4 == 0) return random();
    return random() % 8 == 0 ? 0 - random() % 3 : random() % (2 + round_ % 8);
  }

  // Unknown pointers point into the large object, which lies below the globals and locals.
  uint64_t top() const { return uint64_t{1} << (std::min(world_.pointer_width(), 64U) - 2); }

  uint64_t property(Role role, Term object, const smt::Model& model) {
    const Object* known = world_.find(Side::kSource, object);
    if (known == nullptr) known = world_.find(Side::kTarget, object);
    if (role == Role::kWritable) return known == nullptr || known->is_writable ? 1 : 0;
    if (known != nullptr)
      return model.value(role == Role::kBegin ? known->begin : known->begin + known->size).low_word();
    return object.is_zero() ? 0 : role == Role::kBegin ? 1 : top();
  }

  // In turn: what looks like pointers, small numbers, and anything.
  uint64_t memory_byte(uint64_t address) {
    if (round_ % 3 == 0) return address % 8 == 2 ? 1 + random() % 4 : 0;
    return round_ % 3 == 1 && address % 4 != 0 ? 0 : number() & UINT8_MAX;
  }

  uint64_t value_for(Term symbol, const smt::Model& model) {
    constexpr uint64_t kSpacing = 64;
    constexpr uint32_t kSlotBits = 10;
    const bool is_odd = round_ % 2 != 0;
    switch (const Role role = world_.terms.role(symbol)) {
      case Role::kBegin:
      case Role::kEnd:
      case Role::kWritable: return property(role, world_.terms.constant(model.value(symbol[0])), model);
      case Role::kDeath: return ~uint64_t{0};
      case Role::kProbedAddress: return probe_;
      case Role::kProbedObject: return probed_object_;
      case Role::kPointee: return kLargeObject;
      case Role::kStoredPointee: return round_ % 3 == 0 ? kLargeObject : 0;
      case Role::kAddress:
        return (top() + (symbol->id % (1U << kSlotBits)) * (top() >> kSlotBits)) >>
               (world_.pointer_width() - symbol.width());
      case Role::kPointerValue: return (top() >> 2) + kSpacing * (random() % (is_odd ? kSpacing : 2));
      case Role::kMemory: return memory_byte(model.value(symbol[2]).low_word());
      case Role::kPoison:
        return symbol.width() != 0 && is_odd ? uint64_t{1} << random() % std::min(symbol.width(), 64U) : 0;
      case Role::kUndefBits: return random() % 4 == 0 ? number() : 0;
      default: return symbol.width() != 0 ? number() : 0;
    }
  }

  World& world_;
  std::span<const Term> symbols_;
  uint64_t state_ = 0;
  uint64_t probe_ = 0;
  uint64_t probed_object_ = 0;
  unsigned round_ = 0;
};

}  // namespace

std::optional<smt::Model> guess_environment(Query& query, Term formula) {
  if (!formula.has(smt::kFunction)) return smt::guess_model(formula, kGuesses);
  const size_t size = smt::subterms({&formula, 1}).size();
  // Variables first, since the bounds of an object may be those of a global.
  std::vector<Term> symbols = smt::symbols_in({&formula, 1});
  std::ranges::sort(symbols, {},
                    [](Term symbol) { return std::pair(!symbol->operands.empty(), symbol->id); });
  std::vector<const Access*> writes;
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Access& access : query.execution(side).accesses) {
      if (access.writes && !is_local(access.place.object)) writes.push_back(&access);
    }
  }
  Guesser guesser(query.world, symbols);
  for (size_t round = 0; round < kGuesses / 3 && round * size < kMaxEvaluations; ++round) {
    smt::Model model = guesser.next(writes);
    if (model.holds(formula)) return model;
  }
  return std::nullopt;
}

smt::Model scramble(const smt::Model& model, Term formula, uint64_t seed) {
  constexpr size_t kStepsPerVariable = 12;
  if (formula.has(smt::kFunction)) return model;
  smt::Evaluator evaluator(formula);
  std::mt19937_64 random(seed);
  std::vector<WideInt> values;
  for (const Term variable : evaluator.variables()) values.push_back(model.value(variable));
  const size_t steps = std::min(kStepsPerVariable * values.size(), 2 * kMaxEvaluations / evaluator.size());
  for (size_t step = 0; step < steps; ++step) {
    WideInt& value = values[random() % values.size()];
    const WideInt old = value;
    const uint32_t width = value.width();
    value = random() % 2 == 0 ? WideInt::from_words(width, std::array{random(), random()})
                              : value ^ WideInt::one_bit(width, random() % width);
    if (!evaluator.holds(values)) value = old;
  }
  smt::Model scrambled = model.assignments();
  for (size_t i = 0; i < values.size(); ++i) scrambled.assign(evaluator.variables()[i], values[i]);
  return scrambled;
}

Term varies_only_at_ends(Term formula) {
  constexpr uint32_t kEnd = 2;
  Term all = formula->table->truth(true);
  for (const Term symbol : smt::symbols_in({&formula, 1})) {
    if (symbol.width() <= 2 * kEnd + 1) continue;
    const Term middle = extract(symbol, kEnd, symbol.width() - 2 * kEnd);
    all = all && equal(middle, sext(extract(middle, 0, 1), middle.width()));
  }
  return all;
}

}  // namespace theriac::refine
