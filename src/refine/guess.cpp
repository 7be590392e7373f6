#include "refine/guess.h"

#include <algorithm>
#include <random>
#include <set>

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

  smt::Model next() {
    ++round_;
    smt::Model model;
    for (const Term symbol : symbols_)
      model.assign(symbol, WideInt(std::max(symbol.width(), 1U), value_for(symbol, model)));
    return model;
  }

 private:
  uint64_t number() {
    if (round_ % 4 == 0) return random_();
    return random_() % 8 == 0 ? 0 - random_() % 3 : random_() % (2 + round_ % 8);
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
    if (name.starts_with("object of ")) return kLargeObject;
    if (name.starts_with("address "))
      return (top + (symbol->id % 1024) * (top >> 10)) >> (world_.pointer_width() - symbol.width());
    if (pointers_.contains(name)) return (top >> 2) + 64 * (random_() % (round_ % 2 == 0 ? 2 : 64));
    if (name == "memory") {
      // In turn: what looks like pointers, small numbers, and anything.
      const uint64_t position = model.value(symbol[2]).low_word() % 8;
      return round_ % 3 == 0                        ? (position == 2 ? 1 + random_() % 4 : 0)
             : round_ % 3 == 1 && position % 4 != 0 ? 0
                                                    : number() & 255;
    }
    return symbol.width() != 0 ? number() : name.starts_with("is undef") ? random_() & 1 : 0;
  }

  World& world_;
  std::span<const Term> symbols_;
  std::set<std::string> pointers_;
  std::mt19937_64 random_{1};
  unsigned round_ = 0;
};

}  // namespace

std::optional<smt::Model> guess_environment(World& world, Term formula) {
  if (!formula.has(smt::kFunction)) return smt::guess_model(formula, kGuesses);
  const size_t size = smt::subterms({&formula, 1}).size();
  // Variables first, since the bounds of an object may be those of a global.
  std::vector<Term> symbols = smt::symbols_in({&formula, 1});
  std::ranges::sort(symbols, {},
                    [](Term symbol) { return std::pair(!symbol->operands.empty(), symbol->id); });
  Guesser guesser(world, symbols);
  for (size_t round = 0; round < kGuesses / 10 && round * size < kMaxEvaluations; ++round) {
    smt::Model model = guesser.next();
    if (model.holds(formula)) return model;
  }
  return std::nullopt;
}

}  // namespace theriac::refine
