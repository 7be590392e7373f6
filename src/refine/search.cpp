#include "refine/search.h"

#include <algorithm>
#include <map>

#include "refine/abstraction.h"
#include "refine/guess.h"

namespace theriac::refine {
namespace {

// After so many instances the solver gets to try the quantifier itself.
constexpr size_t kInstancesBeforeQuantifier = 6;
constexpr size_t kMaxCandidates = 16;
// Smaller formulas go to the solver as they are.
constexpr size_t kMinAbstractedSize = 120;
constexpr std::array kAbstractionLevels = {0U, 1U, 3U};
constexpr unsigned kMaxPostponements = 8;
constexpr int64_t kSmallNumber = 16;

// Such a choice is best left at zero unless the target has its like: see encode/poison.cpp.
bool is_filling(const std::string& origin) { return origin.starts_with("filling of "); }

std::vector<Term> joined(std::vector<Term> first, std::span<const Term> second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Search::Search(Question& question, smt::Solver& solver)
    : question_(question),
      world_(question.world),
      solver_(solver),
      defeat_(defeat()),
      restriction_(world_.terms.truth(true)),
      wide_time_(solver.time_left() / 2) {
  start_instances();
}

// Where a definition of poison chooses, a second instance has the source ignore what the target chose there.
void Search::start_instances() {
  instances_ = {first_instance({&defeat_, 1})};
  Instance plain = instances_[0];
  for (const Term choice : choices_) {
    if (is_filling(world_.terms.name(choice))) plain[choice] = choice.number(0);
  }
  if (plain == instances_[0]) return;
  for (const Term probe : probes_) plain[probe] = world_.terms.fresh("probe", probe.width());
  instances_.push_back(std::move(plain));
}

Term Search::defeat() const {
  Term fails = world_.terms.truth(false);
  for (const Fault& fault : question_.faults) fails = fails || fault.happens;
  return question_.precondition && !question_.is_undefined && !question_.execution(Side::kSource).is_cut &&
         fails;
}

Term Search::instantiate(Term term, const Instance& instance) const {
  smt::substitute({&term, 1}, smt::kSourceChoice | smt::kProbe, instance);
  return term;
}

// The nth choice of an origin follows the target's nth, or its last.
Search::Instance Search::first_instance(std::span<const Term> formulas) {
  const std::vector<Term> everything = joined(joined(question_.roots[0], question_.roots[1]), formulas);
  choices_ = smt::symbols_in(formulas, smt::kSourceChoice);
  probes_ = smt::symbols_in(formulas, smt::kProbe);
  target_choices_ = smt::symbols_in(formulas, smt::kTargetChoice);
  std::map<std::pair<std::string, uint32_t>, std::pair<std::vector<Term>, size_t>> origins;
  for (const Term choice : target_choices_)
    origins[{world_.terms.name(choice), choice.width()}].first.push_back(choice);
  Instance instance;
  for (const Term choice : choices_) {
    const std::string& origin = world_.terms.name(choice);
    auto& [twins, used] = origins[{origin, choice.width()}];
    if (twins.empty() && origin.starts_with("NaN")) {
      std::ranges::copy_if(target_choices_, std::back_inserter(twins),
                           [&](Term other) { return world_.terms.name(other).starts_with("NaN"); });
    }
    if (is_filling(origin) && twins.empty()) {
      for (const Term other : target_choices_) {
        if (world_.terms.name(other) == origin) twins.push_back(zext(other, choice.width()));
      }
    }
    if (is_filling(origin) && used >= twins.size()) twins.clear();
    // Where undef must not matter, it is compared with zero.
    instance[choice] = twins.empty() ? choice.number(origin.starts_with("other ") ? -1 : 0)
                                     : twins[std::min(used++, twins.size() - 1)];
  }
  for (const Term choice : smt::symbols_in(everything, smt::kSourceChoice))
    instance.try_emplace(choice, choice.number(0));
  return instance;
}

Term Search::query() {
  if (!first_query_.exists()) first_query_ = without_easy_faults();
  Term all = restriction_ && first_query_;
  for (const Instance& instance : std::span(instances_).subspan(1))
    all = all && instantiate(defeat_, instance);
  return all;
}

// Rules out what faults it can in ever finer abstractions. The first flag that a model sets names its fault.
Term Search::without_easy_faults() {
  const Term whole = instantiate(defeat_, instances_[0]);
  if (smt::subterms({&whole, 1}).size() < kMinAbstractedSize || guess_environment(question_, whole))
    return whole;
  std::array<std::vector<Term>, 2> roots = question_.roots;
  std::vector<Term> open;
  open.reserve(question_.faults.size());
  for (const Fault& fault : question_.faults) open.push_back(fault.happens);
  for (std::vector<Term>* terms : {&roots[0], &roots[1], &open})
    smt::substitute(*terms, smt::kSourceChoice, instances_[0]);
  std::erase_if(open, [](Term fault) { return fault.is_false(); });
  const smt::TermSet common = common_terms(roots[0], roots[1]);
  const Term context = instantiate(
      question_.precondition && !question_.is_undefined && !question_.execution(Side::kSource).is_cut,
      instances_[0]);
  const Term never = world_.terms.truth(false);
  for (const unsigned levels : kAbstractionLevels) {
    std::vector<Term> flags;
    Term any = never;
    Term has_flag = never;
    for (const Term fault : open) {
      const Term flag = flags.emplace_back(world_.terms.fresh("fault", 0));
      any = any || (flag && !has_flag && fault);
      if (!fault.is_false()) has_flag = has_flag || flag;
    }
    Term outline = abstracted(context && any, common, levels);
    smt::TermMap<Term> postponed;
    smt::Answer answer;
    for (unsigned tries = 0; tries < kMaxPostponements && (answer = solver_.solve(outline, 0.15)).is_sat();
         ++tries) {
      const auto named = std::ranges::find_if(flags, [&](Term flag) { return answer.model.holds(flag); });
      if (named == flags.end()) break;
      postponed[*named] = never;
      smt::substitute({&outline, 1}, 0, postponed);
    }
    if (!answer.is_unsat()) continue;
    for (size_t i = 0; i < flags.size(); ++i) {
      if (!postponed.contains(flags[i])) open[i] = never;
    }
  }
  Term any = never;
  for (const Term fault : open) any = any || fault;
  return context && any;
}

Term Search::with_axioms(Term formula) {
  return formula &&
         instantiate(world_.axioms(choices_.empty() ? formula : formula && defeat_), instances_[0]);
}

smt::Answer Search::solve(Term formula, double share) {
  if (formula.is_constant()) return solver_.solve(formula);
  formula = with_axioms(formula);
  if (std::optional<smt::Model> model = guess_environment(question_, formula))
    return {smt::Answer::Kind::kSat, std::move(*model)};
  return solver_.solve(formula, share);
}

// Terms that the choice might have to equal: first the target's choices, then what it computes, last first.
std::vector<Term> Search::candidates_for(Term choice) const {
  std::vector<Term> candidates;
  const auto offer = [&](Term term) {
    const bool fits = term.exists() && term.width() == choice.width() &&
                      !term.has(smt::kSourceChoice | smt::kProbe) && !term.is_constant();
    if (fits && candidates.size() < kMaxCandidates && std::ranges::find(candidates, term) == candidates.end())
      candidates.push_back(term);
  };
  for (const Term twin : target_choices_) {
    if (world_.terms.name(twin) != world_.terms.name(choice)) continue;
    offer(zext(twin, choice.width()));
    if (twin.width() < choice.width()) offer(~zext(~twin, choice.width()));
  }
  if (is_filling(world_.terms.name(choice))) candidates.push_back(choice.number(0));
  for (const Fault& fault : question_.faults) {
    if (fault.value) offer(fault.value->bits);
  }
  std::ranges::for_each(target_choices_, offer);
  std::for_each(question_.roots[1].rbegin(), question_.roots[1].rend(), offer);
  candidates.insert(candidates.end(), {choice.number(0), choice.number(-1)});
  return candidates;
}

// Looks for choices of the source that match the target in this case, at every probe so far.
smt::Answer Search::repair(const smt::Model& model, Instance& found) {
  if (choices_.empty()) return {smt::Answer::Kind::kUnsat};
  Term survives = world_.terms.truth(true);
  for (const Instance& instance : instances_) {
    Instance probes;
    for (const Term probe : probes_) probes[probe] = instance.contains(probe) ? instance.at(probe) : probe;
    survives = survives && !instantiate(defeat_, probes);
  }
  survives = model.specialize(survives, smt::kSourceChoice);

  smt::TermMap<std::vector<Term>> candidates;
  Term is_symbolic = world_.terms.truth(true);
  for (const Term choice : smt::symbols_in({&survives, 1}, smt::kSourceChoice)) {
    Term is_candidate = world_.terms.truth(false);
    for (const Term term : candidates[choice] = candidates_for(choice))
      is_candidate = is_candidate || equal(choice, model.specialize(term, smt::kSourceChoice));
    is_symbolic = is_symbolic && is_candidate;
  }
  smt::Answer answer = solver_.solve(survives && is_symbolic, 0.3);
  if (!answer.is_sat()) answer = solver_.solve(survives);
  if (!answer.is_sat()) return answer;

  // A choice that does not matter here takes the first candidate, so that the instance repairs more cases.
  found = instances_[0];
  smt::Model working = answer.model.assignments();
  for (const Term choice : smt::symbols_in({&survives, 1}, smt::kSourceChoice)) {
    std::vector<Term>& terms = candidates[choice];
    terms.insert(terms.begin(), found[choice]);
    terms.push_back(world_.terms.constant(working.value(choice)));
    found[choice] = *std::ranges::find_if(terms, [&](Term term) {
      working = working.assignments();
      working.assign(choice, model.value(term));
      return working.holds(survives);
    });
  }
  for (const Term probe : probes_) found[probe] = world_.terms.fresh("probe", probe.width());
  return answer;
}

smt::Model Search::with_source_choices(const smt::Model& model) const {
  smt::Model result = model.assignments();
  for (const auto& [choice, term] : instances_[0]) result.assign(choice, model.value(term));
  return result;
}

const Approximation* Search::applying(const smt::Model& model) const {
  const smt::Model complete = with_source_choices(model);
  const auto found = std::ranges::find_if(
      world_.approximations, [&](const Approximation& loose) { return complete.holds(loose.applies); });
  return found == world_.approximations.end() ? nullptr : &*found;
}

// Prefers inputs that are not poison, and small.
smt::Model Search::simplest(smt::Model model, Term formula) {
  Term is_ordinary = world_.terms.truth(true);
  Term is_small = is_ordinary;
  for (const Term symbol : smt::symbols_in({&formula, 1})) {
    const std::string& name = world_.terms.name(symbol);
    if (name.starts_with("poison ") || name.starts_with("is undef ") || name.starts_with("halts"))
      is_ordinary = is_ordinary && (symbol.width() == 0 ? !symbol : is_zero(symbol));
    if (name == "memory") is_ordinary = is_ordinary && !bit(symbol, 8);
    if (name.starts_with("%") && symbol.width() > 8)
      is_small = is_small && ult(symbol + symbol.number(kSmallNumber), symbol.number(2 * kSmallNumber));
  }
  for (const Term wish : {is_ordinary && is_small, is_ordinary, is_small}) {
    if (model.holds(wish)) break;
    smt::Answer answer = solve(formula && wish, 0.03);
    Instance unused;
    if (answer.is_sat() && applying(answer.model) == nullptr && repair(answer.model, unused).is_unsat())
      return std::move(answer.model);
  }
  return model;
}

// Judges a case that the source cannot repair. Nothing if the query has changed so as to exclude it.
std::optional<Finding> Search::examine(const smt::Model& model, Term formula) {
  if (question_.add_aliasing()) {
    defeat_ = defeat();
    start_instances();
    first_query_ = {};
    return std::nullopt;
  }
  const Term mentioned = formula && defeat_;
  const Term apart = world_.separation(mentioned);
  if (!apart.exists())
    return Finding{Finding::Kind::kApproximate, {}, {{}, "the layout of this many objects"}};
  const Term is_laid_out = instantiate(apart, instances_[0]);
  if (!model.holds(is_laid_out)) {
    restriction_ = restriction_ && is_laid_out;
    return std::nullopt;
  }
  const Approximation* loose = applying(model);
  if (loose == nullptr)
    return Finding{Finding::Kind::kCounterexample,
                   with_source_choices(simplest(model, formula && is_laid_out))};
  if (avoided_) return Finding{Finding::Kind::kApproximate, {}, *loose};
  avoided_ = *loose;
  for (const Approximation& other : world_.approximations)
    restriction_ = restriction_ && !instantiate(other.applies, instances_[0]);
  return std::nullopt;
}

// Looks for a case that defeats every instance so far.
smt::Answer Search::next_case(Term formula) {
  // The solver seldom finds fillings for the quantifier, which further instances do.
  const bool has_fillings =
      std::ranges::any_of(choices_, [&](Term choice) { return is_filling(world_.terms.name(choice)); });
  if (instances_.size() == kInstancesBeforeQuantifier && !defeat_.has(smt::kProbe | smt::kFunction)) {
    smt::Answer answer =
        solver_.solve(formula && defeat_ && world_.axioms(defeat_), has_fillings ? 0.03 : 0.5, choices_);
    if (answer.kind != smt::Answer::Kind::kUnknown) return answer;
  }
  if (!has_fillings || !has_repaired_) return solve(formula);
  if (const Term narrow = varies_only_at_ends(formula);
      !narrow.is_true() && solver_.time_left() > wide_time_) {
    if (smt::Answer answer = solve(formula && narrow, 0.2); answer.is_sat()) return answer;
    wide_time_ = solver_.time_left();
  }
  smt::Answer answer = solve(formula);
  if (answer.is_sat()) answer.model = scramble(answer.model, with_axioms(formula), instances_.size());
  return answer;
}

Finding Search::run(bool only_proves) {
  const auto nothing_found = [&] {
    return avoided_ ? Finding{Finding::Kind::kApproximate, {}, *avoided_} : Finding{Finding::Kind::kHolds};
  };
  for (;;) {
    const Term formula = query();
    const smt::Answer answer = next_case(formula);
    if (answer.is_unsat()) return nothing_found();
    if (!answer.is_sat()) break;

    Instance better;
    const smt::Answer repaired = repair(answer.model, better);
    if (repaired.is_sat()) {
      instances_.push_back(std::move(better));
      has_repaired_ = true;
    } else if (!repaired.is_unsat() || only_proves) {
      break;
    } else if (std::optional<Finding> finding = examine(answer.model, formula)) {
      return std::move(*finding);
    }
    if (solver_.is_out_of_time()) break;
  }
  return avoided_ ? nothing_found() : Finding{Finding::Kind::kTimeout};
}

std::optional<bool> Search::is_possible(Term condition) {
  const smt::Answer answer =
      solve(instantiate(condition, first_instance(std::array{condition, defeat_})), 0.02);
  return answer.kind == smt::Answer::Kind::kUnknown ? std::nullopt : std::optional(answer.is_sat());
}

}  // namespace theriac::refine
