#include "refine/attempt.h"

#include <algorithm>
#include <memory>

#include "refine/counterexample.h"
#include "refine/search.h"

namespace theriac::refine {
namespace {

struct Pairing {
  std::vector<LocalMatch> matches;
  bool is_certain = true;
};

// The environment can tell locals apart only by how it meets them, so those that it sees must be paired. A
// bad pairing costs the proof and nothing more.
Pairing pair_locals(const std::vector<Object>& source, const std::vector<Object>& target) {
  Pairing pairing;
  std::vector<bool> source_is_done(source.size());
  std::vector<bool> target_is_done(target.size());
  const auto pair_if = [&](auto is_alike) {
    for (uint32_t t = 0; t < target.size(); ++t) {
      for (uint32_t s = 0; s < source.size() && !target_is_done[t]; ++s) {
        const Object& a = source[s];
        const Object& b = target[t];
        const bool shrinks = a.size.is_constant() && b.size.is_constant() && b.size->value.ult(a.size->value);
        if (source_is_done[s] || a.is_heap != b.is_heap || b.align < a.align || shrinks || !is_alike(a, b))
          continue;
        pairing.matches.push_back({s, t, b.align});
        source_is_done[s] = target_is_done[t] = true;
      }
    }
  };
  const auto are_visible = [](const Object& a, const Object& b) { return a.is_visible && b.is_visible; };
  const auto are_namesakes = [](const Object& a, const Object& b) {
    return !a.name.empty() && a.name == b.name;
  };
  pair_if([&](const Object& a, const Object& b) { return are_visible(a, b) && are_namesakes(a, b); });
  const size_t by_name = pairing.matches.size();
  pair_if([&](const Object& a, const Object& b) { return are_visible(a, b) && a.size == b.size; });
  pair_if(are_visible);
  pair_if([&](const Object& a, const Object& b) {
    return (a.is_visible || b.is_visible) && are_namesakes(a, b);
  });
  // One that is left over may have been merged with any local of the other side.
  pairing.is_certain = pairing.matches.size() <= by_name + 1;
  for (size_t i = 0; i < source.size(); ++i)
    pairing.is_certain &= source_is_done[i] || !source[i].is_visible || target.empty();
  for (size_t i = 0; i < target.size(); ++i)
    pairing.is_certain &= target_is_done[i] || !target[i].is_visible || source.empty();
  return pairing;
}

std::unique_ptr<Question> pose(const Attempt& attempt, bool with_undef) {
  const auto encode = [&](const std::vector<LocalMatch>& matches) {
    return std::make_unique<Question>(attempt.source, attempt.target, attempt.inputs, attempt.strategy,
                                      with_undef, matches, attempt.dialect);
  };
  std::unique_ptr<Question> question = encode({});
  const Pairing pairing =
      pair_locals(question->world.locals(Side::kSource), question->world.locals(Side::kTarget));
  if (!pairing.matches.empty()) question = encode(pairing.matches);
  if (!pairing.is_certain)
    question->world.approximations.push_back(
        {question->world.terms.truth(true), "which local of the target stands for which of the source"});
  question->ask();
  return question;
}

// No counterexample exists within the bound. Says how much that is worth.
Verdict qualify(const Attempt& attempt, const Question& question, Search& search, bool warns) {
  const Term is_defined = question.precondition && !question.is_undefined;
  Verdict verdict;
  if (!question.is_cut.is_false() && search.is_possible(is_defined && question.is_cut).value_or(true)) {
    const std::string bound = "up to " + std::to_string(attempt.strategy.unroll) +
                              (attempt.strategy.unroll == 1 ? " iteration" : " iterations");
    if (!search.is_possible(is_defined && !question.is_cut).value_or(true))
      return Verdict::undecided("no run ends with " + bound + "; raise --unroll");
    verdict = {Verdict::Kind::kBounded, bound};
  } else if (warns && !search.is_possible(is_defined).value_or(true)) {
    verdict.warnings.emplace_back(kAlwaysUndefined);
  }
  return verdict;
}

Verdict decide(const Attempt& attempt, bool with_undef, smt::Solver& solver) {
  const std::unique_ptr<Question> question = pose(attempt, with_undef);
  Search search(*question, solver);
  const Finding finding = search.run(attempt.strategy.by_induction || attempt.strategy.pairs_calls_in_order);
  switch (finding.kind) {
    case Finding::Kind::kHolds: return qualify(attempt, *question, search, attempt.warns && !with_undef);
    case Finding::Kind::kCounterexample: return explain(*question, finding.model);
    case Finding::Kind::kTimeout:
      return Verdict::undecided(std::string(kTimeout) +
                                (with_undef ? ", though it holds unless an input is undef" : ""));
    default:
      return {Verdict::Kind::kUndecided,
              "the answer depends on " + finding.approximation.what + ", which is not modelled exactly",
              place_of(finding.approximation.site, finding.approximation.side)};
  }
}

Verdict try_to_decide(const Attempt& attempt, bool with_undef, smt::Solver& solver) {
  try {
    return decide(attempt, with_undef, solver);
  } catch (const Unsupported& unsupported) {
    return {Verdict::Kind::kUndecided, std::string("unsupported: ") + unsupported.what(),
            place_of(unsupported.site, unsupported.side)};
  } catch (const smt::TooLarge& error) {
    return Verdict::undecided(error.what());
  }
}

}  // namespace

Verdict Attempt::run(smt::Solver& solver) const { return run_with_undef(run_without_undef(solver), solver); }

Verdict Attempt::run_without_undef(smt::Solver& solver) const { return try_to_decide(*this, false, solver); }

Verdict Attempt::run_with_undef(Verdict plain, smt::Solver& solver) const {
  if (!plain.holds() || !undef_inputs || !inputs.may_be_undef()) return plain;
  Verdict full = try_to_decide(*this, true, solver);
  return full.kind > plain.kind ? full : plain;
}

}  // namespace theriac::refine
