// Proves that one expression refines another at a point. From the cheapest way to the dearest:
//
//  - The two are the same operation, and its operands are refined. Every operation keeps refinement.
//  - A lemma shows it: see cone.h.
//  - It holds on each way into a merge above, with that way's values for the merge's variables. On a way back
//    from a loop it may be assumed of the lap before.
//  - It holds given an invariant of a counter: that it is not negative, or passes the test of its loop.
#pragma once

#include <map>
#include <string>

#include "base/hash_map.h"
#include "refine/lockstep/cone.h"
#include "refine/lockstep/lemma_store.h"

namespace theriac::refine::lockstep {

// The proof has failed, which says nothing of the pair.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& what, InstId where = {}) : std::runtime_error(what), site(where) {}

  InstId site;  // in the target
};

class Claims {
 public:
  // Where in the target a claim comes from, and what it means if it fails.
  struct Reason {
    InstId site;
    const char* failure;
  };

  Claims(Expressions& expressions, Facts& facts, LemmaStore& store, smt::Solver& solver)
      : expressions_(expressions), facts_(facts), store_(store), solver_(solver) {}

  // These two answer now, and with little effort, since the walk also asks about much that is false.
  bool refines(Ref source, Ref target, const Point* at);
  bool holds(Ref condition, const Point* at) { return refines(expressions_.truth(true), condition, at); }
  // These three are proved by `discharge`.
  void require(Ref source, Ref target, const Point* at, Reason reason);
  void require(Ref condition, const Point* at, Reason reason) {
    require(expressions_.truth(true), condition, at, reason);
  }
  void require_no_runs(const Point* at, Reason reason);
  // Whether the walk may go on as if the target refines the source. If they differ only in their flags, or
  // agree on the samples, that becomes a requirement.
  bool relate(Ref source, Ref target, const Point* at, Reason reason);

  // Every merge must have all its ways by now. Throws Failure.
  void discharge();
  void check_time() const;

  size_t mark() const { return obligations_.size(); }
  void forget_since(size_t mark) { obligations_.resize(mark); }

 private:
  struct Obligation {
    Ref source;
    Ref target;
    const Point* at;
    Reason reason;
  };
  class Substitution;

  // Each of these gives a point from which on the claim holds, or null.
  const Point* prove(Ref source, Ref target, const Point* at);
  const Point* prove_anew(Ref source, Ref target, const Point* at);
  const Point* by_operands(Ref source, Ref target, const Point* at, bool only_if_alike);
  const Point* by_lemmas(Ref source, Ref target, const Point* at);
  const Point* by_cases(Ref source, Ref target, const Point* at);
  const Point* by_ways(Ref source, Ref target, const Point* at, const Point* merge, bool carries_facts);
  const Point* by_invariants(Ref source, Ref target, const Point* at);
  const Point* by_contradiction(const Point* at);
  Ref in_terms_of(Ref source, Ref target, const Point*& holds_from, const Point* at);
  Ref replaced(Ref root, Ref old, Ref replacement, unsigned depth);
  std::vector<Ref> invariants_for(Ref variable);
  bool is_true(const Lemma& lemma);

  Expressions& expressions_;
  Facts& facts_;
  LemmaStore& store_;
  smt::Solver& solver_;
  std::vector<Obligation> obligations_;
  HashMap<std::pair<Ref, Ref>, std::vector<const Point*>> proved_;
  HashMap<std::tuple<Ref, Ref, const Point*>, unsigned> failed_;  // with fewer splits than this
  bool is_discharging_ = false;
  Stake stake_ = Stake::kGuess;
  unsigned steps_left_ = 0;
  unsigned splits_left_ = 0;
};

}  // namespace theriac::refine::lockstep
