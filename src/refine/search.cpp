#include "refine/search.h"

#include <algorithm>
#include <map>
#include <set>

#include "refine/abstraction.h"
#include "refine/guess.h"
#include "refine/plain_inputs.h"

namespace theriac::refine {
namespace {

// After so many instances the solver gets to try the quantifier itself.
constexpr size_t kInstancesBeforeQuantifier = 6;
constexpr size_t kMaxCandidates = 16;
// Smaller formulas go to the solver as they are.
constexpr size_t kMinAbstractedSize = 120;
constexpr std::array kAbstractionLevels = {0U, 1U, 3U};
constexpr unsigned kMaxPostponements = 8;
constexpr unsigned kMaxAvoidances = 4;

// The shares of the remaining time that one call of the solver may take.
constexpr double kOutlineShare = 0.15;
constexpr double kSymbolicInstanceShare = 0.3;
constexpr double kSimplerModelShare = 0.03;
constexpr double kPlainerModelsShare = 0.06;
constexpr double kQuantifierShare = 0.5;
// The solver seldom finds fillings for the quantifier, which further instances do.
constexpr double kQuantifiedFillingsShare = 0.03;
constexpr double kNarrowShare = 0.2;
constexpr double kSideQuestionShare = 0.02;

Role role_of(Term term) { return term->table->role(term); }

// Where the target has no choice of the same origin, one of the same role is the next best to imitate.
bool imitates_role(Role role) {
  return role == Role::kNan || role == Role::kUndefInput || role == Role::kCallVariant;
}

std::vector<Term> joined(std::vector<Term> first, std::span<const Term> second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Search::Search(Query& query, smt::Solver& solver)
    : query_(query),
      world_(query.world),
      solver_(solver),
      violation_(violation()),
      restriction_(world_.terms.truth(true)),
      wide_time_(solver.time_left() / 2),
      opaque_(violation_) {
  start_instances();
}

// Where a definition of poison chooses, a second instance has the source ignore what the target chose there.
void Search::start_instances() {
  instances_ = {first_instance({&violation_, 1})};
  Instance plain = instances_[0];
  for (const Term choice : choices_) {
    if (role_of(choice) == Role::kFilling) plain[choice] = choice.number(0);
  }
  if (plain == instances_[0]) return;
  for (const Term probe : probes_)
    plain[probe] = world_.terms.fresh(world_.terms.origin(probe), probe.width());
  instances_.push_back(std::move(plain));
}

Term Search::violation() const {
  Term fails = world_.terms.truth(false);
  for (const Fault& fault : query_.faults) fails = fails || fault.happens;
  const Term violates =
      query_.precondition && !query_.is_undefined && !query_.execution(Side::kSource).is_cut && fails;
  return violates || !picks_only_members(violates);
}

// The set of an undef argument has its base, one more member, and whatever the target has picked.
Term Search::picks_only_members(Term formula) const {
  const std::vector<Term> seen = smt::symbols_in({&formula, 1}, smt::kTargetChoice);
  Term all = world_.terms.truth(true);
  for (const Term pick : smt::symbols_in({&formula, 1}, smt::kSourceChoice)) {
    if (role_of(pick) != Role::kMember) continue;
    Term is_member = is_zero(pick) || equal(pick, world_.other_member(pick));
    for (const Term other : seen) {
      if (role_of(other) == Role::kMember &&
          world_.terms.origin(other).name == world_.terms.origin(pick).name)
        is_member = is_member || equal(pick, other);
    }
    all = all && is_member;
  }
  return all;
}

Term Search::instantiate(Term term, const Instance& instance) const {
  smt::substitute({&term, 1}, smt::kSourceChoice | smt::kProbe, instance);
  return term;
}

// The nth choice of an origin follows the target's nth, or its last.
Search::Instance Search::first_instance(std::span<const Term> formulas) {
  const std::vector<Term> everything = joined(joined(query_.roots[0], query_.roots[1]), formulas);
  choices_ = smt::symbols_in(formulas, smt::kSourceChoice);
  probes_ = smt::symbols_in(formulas, smt::kProbe);
  target_choices_ = smt::symbols_in(formulas, smt::kTargetChoice);
  std::map<std::pair<Origin, uint32_t>, std::pair<std::vector<Term>, size_t>> origins;
  std::map<std::pair<Role, uint32_t>, std::pair<std::vector<Term>, size_t>> strays;
  std::set<Origin> imitated;
  for (const Term choice : choices_) imitated.insert(world_.terms.origin(choice));
  for (const Term choice : target_choices_) {
    const Origin& origin = world_.terms.origin(choice);
    origins[{origin, choice.width()}].first.push_back(choice);
    if (imitates_role(origin.role) && origin.second_reading == 0 &&
        (origin.role == Role::kNan || !imitated.contains(origin)))
      strays[{origin.role, choice.width()}].first.push_back(choice);
  }
  Instance instance;
  for (const Term choice : choices_) {
    const Origin& origin = world_.terms.origin(choice);
    auto* candidates = &origins[{origin, choice.width()}];
    if (candidates->first.empty() && origin.second_reading == 0 && imitates_role(origin.role))
      candidates = &strays[{origin.role, choice.width()}];
    auto& [twins, used] = *candidates;
    if (origin.role == Role::kFilling && twins.empty()) {
      for (const Term other : target_choices_) {
        if (world_.terms.origin(other) == origin) twins.push_back(zext(other, choice.width()));
      }
    }
    // A filling of zero makes the source compute as if there were no poison: see encode/poison.cpp.
    const bool has_twin = origin.role == Role::kFilling ? used < twins.size() : !twins.empty();
    instance[choice] = has_twin ? twins[std::min(used++, twins.size() - 1)] : choice.number(0);
  }
  for (const Term choice : smt::symbols_in(everything, smt::kSourceChoice))
    instance.try_emplace(choice, choice.number(0));
  return instance;
}

Term Search::formula() {
  if (!first_formula_.exists()) first_formula_ = without_easy_faults();
  Term all = restriction_ && first_formula_;
  for (const Instance& instance : std::span(instances_).subspan(1))
    all = all && instantiate(violation_, instance);
  return all;
}

// Most faults can be ruled out without knowing the terms that both sides share. So the faults are tried in
// ever finer abstractions, and those that seem possible are put off to the next. Each fault has a flag, and
// the first flag that a model sets names the one that it shows.
Term Search::without_easy_faults() {
  const Term whole = instantiate(violation_, instances_[0]);
  if (smt::subterms({&whole, 1}).size() < kMinAbstractedSize || guess_environment(query_, whole))
    return whole;
  std::array<std::vector<Term>, 2> roots = query_.roots;
  std::vector<Term> open;
  open.reserve(query_.faults.size());
  for (const Fault& fault : query_.faults) open.push_back(fault.happens);
  for (std::vector<Term>* terms : {&roots[0], &roots[1], &open})
    smt::substitute(*terms, smt::kSourceChoice, instances_[0]);
  std::erase_if(open, [](Term fault) { return fault.is_false(); });
  const smt::TermSet common = common_terms(roots[0], roots[1]);
  const Term context = instantiate(
      query_.precondition && !query_.is_undefined && !query_.execution(Side::kSource).is_cut, instances_[0]);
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
    for (unsigned tries = 0;
         tries < kMaxPostponements && (answer = solver_.solve(outline, kOutlineShare)).is_sat(); ++tries) {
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
         instantiate(world_.axioms(choices_.empty() ? formula : formula && violation_), instances_[0]);
}

smt::Answer Search::solve(Term formula, double share) {
  if (formula.is_constant()) return solver_.solve(formula);
  formula = with_axioms(formula);
  for (;;) {
    smt::Answer answer = guess_or_solve(formula && opaque_.facts(), share);
    if (!answer.is_sat() || !opaque_.correct(answer.model, formula)) return answer;
  }
}

smt::Answer Search::guess_or_solve(Term formula, double share) {
  if (std::optional<smt::Model> model = guess_environment(query_, formula))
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
    if (role_of(twin) != role_of(choice) ||
        world_.terms.origin(twin).name != world_.terms.origin(choice).name)
      continue;
    offer(twin.width() == choice.width() ? twin : zext(twin, choice.width()));
    if (twin.width() < choice.width()) offer(~zext(~twin, choice.width()));
  }
  if (role_of(choice) == Role::kMember)
    return joined(std::move(candidates), std::array{choice.number(0), world_.other_member(choice)});
  if (role_of(choice) == Role::kFilling) candidates.push_back(choice.number(0));
  for (const Fault& fault : query_.faults) {
    if (fault.value) offer(fault.value->bits);
  }
  std::ranges::for_each(target_choices_, offer);
  std::for_each(query_.roots[1].rbegin(), query_.roots[1].rend(), offer);
  candidates.insert(candidates.end(), {choice.number(0), choice.number(-1)});
  return candidates;
}

// Looks for choices of the source that match the target in this case, at every probe so far.
smt::Answer Search::find_instance(const smt::Model& model, Instance& found) {
  if (choices_.empty()) return {smt::Answer::Kind::kUnsat};
  Term survives = world_.terms.truth(true);
  for (const Instance& instance : instances_) {
    Instance probes;
    for (const Term probe : probes_) probes[probe] = instance.contains(probe) ? instance.at(probe) : probe;
    survives = survives && !instantiate(violation_, probes);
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
  smt::Answer answer = solver_.solve(survives && is_symbolic, kSymbolicInstanceShare);
  if (!answer.is_sat()) answer = solver_.solve(survives);
  if (!answer.is_sat()) return answer;

  // A choice that does not matter here takes the first candidate, so that the instance excludes more.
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
  for (const Term probe : probes_)
    found[probe] = world_.terms.fresh(world_.terms.origin(probe), probe.width());
  return answer;
}

smt::Model Search::with_source_choices(const smt::Model& model) const {
  smt::Model result = model.assignments();
  for (const auto& [choice, term] : instances_[0]) result.assign(choice, model.value(term));
  return result;
}

const Approximation* Search::applying(const smt::Model& model) const {
  static const Approximation opaque{.what = "this floating-point operation"};
  if (!opaque_.are_right(model)) return &opaque;
  const smt::Model complete = with_source_choices(model);
  const auto found = std::ranges::find_if(
      world_.approximations, [&](const Approximation& loose) { return complete.holds(loose.applies); });
  return found == world_.approximations.end() ? nullptr : &*found;
}

// Grants all wishes if it can, and otherwise as many as it can in their order.
smt::Model Search::simplest(smt::Model model, Term formula) {
  using enum smt::Answer::Kind;
  const auto grant = [&](Term wish) {
    if (!model.holds(wish)) {
      smt::Answer answer = solve(formula && wish, kSimplerModelShare);
      if (!answer.is_sat()) return answer.kind;
      Instance unused;
      if (applying(answer.model) != nullptr || !find_instance(answer.model, unused).is_unsat()) return kUnsat;
      model = std::move(answer.model);
    }
    formula = formula && wish;
    return kSat;
  };
  const std::vector<Term> wishes = wishes_for_plain_inputs(query_, formula);
  Term all = world_.terms.truth(true);
  for (const Term wish : wishes) all = all && wish;
  if (grant(all) == kSat) return model;
  const smt::Solver clock(solver_.time_left() * kPlainerModelsShare);
  for (const Term wish : wishes) {
    if (!clock.is_out_of_time()) grant(wish);
  }
  return model;
}

// From now on it looks only for counterexamples that fulfil the wish, and so can no longer prove anything.
std::optional<Finding> Search::avoid(const Approximation& approximation, Term wish) {
  if (!avoided_) avoided_ = approximation;
  const Term before = std::exchange(restriction_, restriction_ && wish);
  return restriction_ == before || ++avoidances_ > kMaxAvoidances
             ? std::optional(Finding{Finding::Kind::kApproximate, {}, *avoided_})
             : std::nullopt;
}

// Judges a candidate that no choice of the source matches. Nothing if the formula has changed so as to
// exclude it.
std::optional<Finding> Search::examine(const smt::Model& model, Term formula) {
  if (query_.add_aliasing()) {
    violation_ = violation();
    start_instances();
    first_formula_ = {};
    return std::nullopt;
  }
  const std::optional<World::Separation> separation = world_.separation(formula && violation_);
  if (!separation)
    return Finding{Finding::Kind::kApproximate, {}, {.what = "the layout of this many objects"}};
  if (const Term facts = instantiate(separation->certain, instances_[0]); !model.holds(facts)) {
    restriction_ = restriction_ && facts;
    return std::nullopt;
  }
  const Term is_laid_out = instantiate(separation->usual, instances_[0]);
  if (const Approximation* approximation = applying(model)) {
    Term is_exact = is_laid_out;
    for (const Approximation& other : world_.approximations)
      is_exact = is_exact && !instantiate(other.applies, instances_[0]);
    return avoid(*approximation, is_exact);
  }
  if (!model.holds(is_laid_out))
    return avoid({.what = "whether two objects can have the same address"}, is_laid_out);
  return Finding{Finding::Kind::kCounterexample,
                 with_source_choices(simplest(model, formula && is_laid_out))};
}

// Looks for a candidate that violates every instance so far.
smt::Answer Search::next_case(Term formula) {
  const bool has_fillings = std::ranges::count(choices_, Role::kFilling, role_of) != 0;
  if (instances_.size() == kInstancesBeforeQuantifier && !violation_.has(smt::kProbe | smt::kFunction)) {
    smt::Answer answer = solver_.solve(formula && violation_ && world_.axioms(violation_),
                                       has_fillings ? kQuantifiedFillingsShare : kQuantifierShare, choices_);
    if (answer.kind != smt::Answer::Kind::kUnknown) return answer;
  }
  if (!has_fillings || !has_added_instance_) return solve(formula);
  if (const Term narrow = varies_only_at_ends(formula);
      !narrow.is_true() && solver_.time_left() > wide_time_) {
    if (smt::Answer answer = solve(formula && narrow, kNarrowShare); answer.is_sat()) return answer;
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
    const Term formula = this->formula();
    const smt::Answer answer = next_case(formula);
    if (answer.is_unsat()) return nothing_found();
    if (!answer.is_sat()) break;

    Instance better;
    const smt::Answer instance = find_instance(answer.model, better);
    if (instance.is_sat()) {
      instances_.push_back(std::move(better));
      has_added_instance_ = true;
    } else if (!instance.is_unsat() || only_proves) {
      break;
    } else if (std::optional<Finding> finding = examine(answer.model, formula)) {
      return std::move(*finding);
    }
    if (solver_.is_out_of_time()) break;
  }
  return avoided_ ? nothing_found() : Finding{Finding::Kind::kTimeout};
}

Term Search::as_first_instance(Term condition) {
  return instantiate(condition, first_instance(std::array{condition, violation_}));
}

smt::Answer Search::find_run(Term condition, double share) {
  return solve(as_first_instance(condition), share);
}

std::optional<bool> Search::is_possible(Term condition) {
  const smt::Answer answer = find_run(condition, kSideQuestionShare);
  return answer.kind == smt::Answer::Kind::kUnknown ? std::nullopt : std::optional(answer.is_sat());
}

bool Search::rests_on_a_cut() {
  const Term is_cut = query_.execution(Side::kSource).is_cut;
  if (instances_.size() == 1 || !is_cut.has(smt::kSourceChoice)) return false;
  Term fails = world_.terms.truth(false);
  Term never_matches = restriction_;
  for (const Instance& instance : instances_) {
    fails = fails || instantiate(violation_, instance);
    never_matches = never_matches && instantiate(violation_ || (is_cut && !query_.is_undefined), instance);
  }
  return !solve(fails && never_matches).is_unsat();
}

bool Search::is_vacuous() {
  return !is_possible(restriction_ && world_.axioms(restriction_ && violation_)).value_or(true);
}

}  // namespace theriac::refine
