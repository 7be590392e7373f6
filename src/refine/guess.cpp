#include "refine/guess.h"

#include <algorithm>
#include <random>
#include <set>

#include "base/hash.h"
#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

constexpr unsigned kGuesses = 600;
constexpr size_t kMaxEvaluations = 150'000;
// All unknown pointers point into this object, which lies below the globals and locals.
constexpr uint64_t kLargeObject = kFirstLocal - 1;

class Guesser {
 public:
  Guesser(World& world, std::span<const Term> symbols) : world_(world), symbols_(symbols) {
    for (const Term symbol : symbols) {
      const std::string& name = world.terms.name(symbol);
      if (name.starts_with("object of ")) pointers_.insert(name.substr(10));
    }
  }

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
      model.assign(symbol, WideInt(std::max(symbol.width(), 1U), value_for(symbol, model)));
    }
    return model;
  }

  uint64_t random() { return state_ = hash_words(state_, round_); }

  uint64_t number() {
    if (round_ % 4 == 0) return random();
    return random() % 8 == 0 ? 0 - random() % 3 : random() % (2 + round_ % 8);
  }

  uint64_t value_for(Term symbol, const smt::Model& model) {
    const std::string& name = world_.terms.name(symbol);
    const uint64_t top = uint64_t{1} << (std::min(world_.pointer_width(), 64U) - 2);
    if (name == "begin" || name == "end" || name == "writable" || name == "death") {
      const Term object = world_.terms.constant(model.value(symbol[0]));
      const Object* known = world_.find(Side::kSource, object) != nullptr
                                ? world_.find(Side::kSource, object)
                                : world_.find(Side::kTarget, object);
      if (name == "writable" || name == "death")
        return name == "death" || known == nullptr || known->is_writable ? ~uint64_t{0} : 0;
      if (known != nullptr)
        return model.value(name == "begin" ? known->begin : known->begin + known->size).low_word();
      return object.is_zero() ? 0 : name == "begin" ? 1 : top;
    }
    if (name.starts_with("probe")) return name == "probe" ? probe_ : probed_object_;
    if (name.starts_with("object of ")) return kLargeObject;
    if (name.starts_with("address "))
      return (top + (symbol->id % 1024) * (top >> 10)) >> (world_.pointer_width() - symbol.width());
    if (pointers_.contains(name)) return (top >> 2) + 64 * (random() % (round_ % 2 == 0 ? 2 : 64));
    if (name == "memory") {
      // In turn: what looks like pointers, small numbers, and anything.
      const uint64_t position = model.value(symbol[2]).low_word() % 8;
      return round_ % 3 == 0                        ? (position == 2 ? 1 + random() % 4 : 0)
             : round_ % 3 == 1 && position % 4 != 0 ? 0
                                                    : number() & 255;
    }
    if (name.starts_with("poison ") && symbol.width() != 0)
      return round_ % 2 == 0 ? 0 : uint64_t{1} << random() % std::min(symbol.width(), 64U);
    return symbol.width() != 0 ? number() : name.starts_with("is undef") ? random() & 1 : 0;
  }

  World& world_;
  std::span<const Term> symbols_;
  std::set<std::string> pointers_;
  uint64_t state_ = 0;
  uint64_t probe_ = 0;
  uint64_t probed_object_ = 0;
  unsigned round_ = 0;
};

}  // namespace

std::optional<smt::Model> guess_environment(Question& question, Term formula) {
  if (!formula.has(smt::kFunction)) return smt::guess_model(formula, kGuesses);
  const size_t size = smt::subterms({&formula, 1}).size();
  // Variables first, since the bounds of an object may be those of a global.
  std::vector<Term> symbols = smt::symbols_in({&formula, 1});
  std::ranges::sort(symbols, {},
                    [](Term symbol) { return std::pair(!symbol->operands.empty(), symbol->id); });
  std::vector<const Access*> writes;
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Access& access : question.execution(side).accesses) {
      const bool is_private =
          access.place.object.is_constant() && access.place.object->value.low_word() >= kFirstLocal;
      if (access.writes && !is_private) writes.push_back(&access);
    }
  }
  Guesser guesser(question.world, symbols);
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
