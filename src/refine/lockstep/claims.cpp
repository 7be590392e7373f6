#include "refine/lockstep/claims.h"

#include <algorithm>

namespace theriac::refine::lockstep {
namespace {

// How many claims one question may lead to, and through how many merges.
constexpr unsigned kQuickSteps = 30;
constexpr unsigned kQuickSplits = 4;
constexpr unsigned kThoroughSteps = 300;
constexpr unsigned kThoroughSplits = 7;
constexpr size_t kNearNodes = 32;
constexpr size_t kMaxSplitMerges = 2;
constexpr size_t kMaxCarriedFacts = 6;
constexpr size_t kMaxSubstitutedNodes = 200;
constexpr unsigned kMaxBlamedFacts = 4;
constexpr ptrdiff_t kMaxOpenDeadEnds = 3;

constexpr std::array<Reach, 4> kReaches = {{{6, 0, 0, false}, {6, 2, 0}, {6, 2, 3}, {12, 6, 9}}};

bool look_equal(Ref source, Ref target) {
  return source->fingerprint == target->fingerprint || source->kind == Kind::kUndef ||
         source->kind == Kind::kPoison;
}

bool is_condition(const Point* point) {
  return point->fact != nullptr && point->refined == nullptr && point->fact->kind < Kind::kIsDefined;
}

bool is_loop(const Point* merge) {
  return std::ranges::any_of(merge->merge->ways,
                             [&](const Merge::Way& way) { return dominates(merge, way.point); });
}

// Those near the roots whose merges have all their ways.
std::vector<Ref> merged_variables(std::span<const Ref> roots, const Point* at) {
  std::vector<Ref> found;
  for (const Ref root : roots) {
    for (const Ref node : nodes_under(root, kNearNodes)) {
      if (node->nature == Nature::kMerged && !node->home->merge->is_open && dominates(node->home, at) &&
          std::ranges::count(found, node) == 0)
        found.push_back(node);
    }
  }
  return found;
}

}  // namespace

// Says of one way into a merge what an expression says below it. A variable from below the merge becomes a
// new one, since on a way back from a loop its name means the value of the lap before.
class Claims::Substitution {
 public:
  Substitution(Expressions& expressions, const Point* merge, const Merge::Way& way)
      : expressions_(expressions), merge_(merge), way_(way) {}

  Ref operator()(Ref node) {
    if (node->home == nullptr || (node->home != merge_ && dominates(node->home, merge_))) return node;
    if (const Ref* found = done_.find(node)) return *found;
    const Ref result = replace(node);
    return done_[node] = result;
  }

 private:
  Ref replace(Ref node) {
    if (node->nature == Nature::kMerged && node->home == merge_) return way_.columns[node->index];
    if (node->kind == Kind::kVariable || (++count_ > kMaxSubstitutedNodes && node->kind < Kind::kIsDefined))
      return expressions_.variable(node->type, Nature::kUnknown, way_.point);
    SmallVector<Ref, 3> operands;
    for (const Ref operand : node->operands) operands.push_back((*this)(operand));
    return node->kind == Kind::kFrozen ? expressions_.frozen(operands[0], way_.point)
                                       : expressions_.rebuild(node, node->flags, operands);
  }

  Expressions& expressions_;
  const Point* merge_;
  const Merge::Way& way_;
  HashMap<Ref, Ref> done_;
  size_t count_ = 0;
};

void Claims::check_time() const {
  if (solver_.is_out_of_time()) throw Failure("timeout");
}

bool Claims::refines(Ref source, Ref target, const Point* at) {
  steps_left_ = kQuickSteps;
  splits_left_ = kQuickSplits;
  return prove(source, target, at) != nullptr;
}

void Claims::require(Ref source, Ref target, const Point* at, Reason reason) {
  if (source != target) obligations_.push_back({source, target, at, reason});
}

// A walk that has lost the correspondence would go on for long, though no proof can come of it.
void Claims::require_no_runs(const Point* at, Reason reason) {
  const Ref never = expressions_.truth(false);
  if (holds(never, at)) return;
  if (std::ranges::count(obligations_, never, &Obligation::target) == kMaxOpenDeadEnds)
    throw Failure(reason.failure, reason.site);
  require(never, at, reason);
}

bool Claims::relate(Ref source, Ref target, const Point* at, Reason reason) {
  if (source->type != target->type) return false;
  const bool is_telling = source->type != kI1 && source->fingerprint[0] != source->fingerprint[1];
  if (source->shape != target->shape && !(is_telling && source->fingerprint == target->fingerprint))
    return refines(source, target, at);
  require(source, target, at, reason);
  return true;
}

// The likeliest to fail come first.
void Claims::discharge() {
  is_discharging_ = true;
  failed_.clear();
  std::ranges::stable_sort(obligations_, {}, [](const Obligation& one) {
    return one.target->is_number(0) ? 0 : look_equal(one.source, one.target) ? 2 : 1;
  });
  const auto is_met = [&](const Obligation& duty, Stake stake) {
    stake_ = stake;
    steps_left_ = kThoroughSteps;
    splits_left_ = kThoroughSplits;
    if (prove(duty.source, duty.target, duty.at) != nullptr) return true;
    stake_ = Stake::kGuess;
    steps_left_ = kQuickSteps;
    return prove(expressions_.truth(true), expressions_.truth(false), duty.at) != nullptr;
  };
  for (const Obligation& duty : obligations_) {
    if (is_met(duty, Stake::kGuess)) continue;
    failed_.clear();
    if (is_met(duty, Stake::kProof)) continue;
    throw Failure(duty.reason.failure, duty.reason.site);
  }
}

const Point* Claims::prove(Ref source, Ref target, const Point* at) {
  if (source == target || source->shape == target || source->kind == Kind::kPoison) return facts_.root();
  if (source->type != target->type) return nullptr;
  if (const std::vector<const Point*>* points = proved_.find({source, target})) {
    for (const Point* point : *points) {
      if (dominates(point, at)) return point;
    }
  }
  if (steps_left_ == 0 || failed_.get({source, target, at}) > splits_left_) return nullptr;
  // What a proof assumes on the way would only slow down later searches.
  const size_t mark = facts_.mark();
  const Point* result = prove_anew(source, target, at);
  facts_.forget_since(mark);
  if (result != nullptr) {
    proved_[{source, target}].push_back(result);
  } else if (steps_left_ != 0) {
    failed_[{source, target, at}] = splits_left_ + 1;
  }
  return result;
}

const Point* Claims::prove_anew(Ref source, Ref target, const Point* at) {
  if (facts_.is_assumed_refinement(source, target, at)) return at;
  if (source->type == kI1 && source->is_number()) {
    if (target->is_number()) return by_contradiction(at);
    if (const std::optional<bool> known = facts_.truth(target, at))
      return *known == (source->detail != 0) ? at : nullptr;
  }
  if (const Point* point = by_operands(source, target, at, /*only_if_alike=*/true)) return point;
  if (steps_left_ == 0) return nullptr;
  --steps_left_;
  if (const Point* point = by_lemmas(source, target, at)) return point;
  if (const Point* point = by_operands(source, target, at, /*only_if_alike=*/false)) return point;
  if (const Point* point = by_invariants(source, target, at)) return point;
  return by_cases(source, target, at);
}

const Point* Claims::by_operands(Ref source, Ref target, const Point* at, bool only_if_alike) {
  for (const Ref choice : {target, source}) {
    if (!only_if_alike || !choice->is(Opcode::kSelect)) continue;
    const std::optional<bool> known = facts_.truth(choice->operands[0], at);
    if (!known) continue;
    const Ref arm = choice->operands[*known ? 1 : 2];
    if (prove(choice == source ? arm : source, choice == source ? target : arm, at) != nullptr) return at;
  }
  if (source->operands.empty() || source->kind == Kind::kFrozen) return nullptr;
  if (source->kind != target->kind || source->op != target->op || source->detail != target->detail ||
      source->limit != target->limit || source->operands.size() != target->operands.size())
    return source->is_promise() && only_if_alike ? prove(source->operands[0], target, at) : nullptr;
  SmallVector<Ref, 3> operands = source->operands;
  const auto fit = [&](size_t own, size_t other) {
    const Ref a = operands[own];
    const Ref b = target->operands[other];
    return a->shape == b->shape ? 2 : look_equal(a, b) ? 1 : 0;
  };
  if (source->commutes() && fit(0, 1) + fit(1, 0) > fit(0, 0) + fit(1, 1))
    std::swap(operands[0], operands[1]);
  if (std::ranges::equal(operands, target->operands, look_equal) != only_if_alike) return nullptr;

  const Ref weaker = expressions_.rebuild(target, target->flags & source->flags, target->operands);
  if (weaker != target && std::ranges::equal(operands, target->operands)) return nullptr;
  const Point* result = facts_.root();
  for (size_t i = 0; i < operands.size(); ++i) {
    const Point* point = prove(operands[i], target->operands[i], at);
    if (point == nullptr) return nullptr;
    result = deeper(result, point);
  }
  const Point* point = prove(weaker, target, at);
  return point != nullptr ? deeper(result, point) : nullptr;
}

// Narrows the source by putting in those parts of the target that refine its own parts.
Ref Claims::in_terms_of(Ref source, Ref target, const Point*& holds_from, const Point* at) {
  const std::vector<Ref> theirs = nodes_under(target, kNearNodes);
  HashMap<Ref, Ref> done;
  const auto narrow = [&](const auto& self, Ref node, unsigned depth) -> Ref {
    if (node->operands.empty() || node->kind == Kind::kFrozen || std::ranges::count(theirs, node) != 0)
      return node;
    if (const Ref* found = done.find(node)) return *found;
    for (const Ref other : node == source ? std::span<const Ref>() : theirs) {
      const bool is_likely = node->shape == other->shape ||
                             (node->type == other->type && node->type != kI1 && node->op == other->op &&
                              node->kind == other->kind && look_equal(node, other));
      const Point* point = is_likely ? prove(node, other, at) : nullptr;
      if (point == nullptr) continue;
      holds_from = deeper(holds_from, point);
      return done[node] = other;
    }
    if (depth == 0 || node->kind == Kind::kOpaque) return node;
    SmallVector<Ref, 3> operands;
    for (const Ref operand : node->operands) operands.push_back(self(self, operand, depth - 1));
    return done[node] = expressions_.rebuild(node, node->flags, operands);
  };
  return narrow(narrow, source, kReaches[0].depth);
}

bool Claims::is_true(const Lemma& lemma) {
  const std::string question = lemma.bytes();
  std::optional<Proof> answer = store_.find(question);
  if (!answer || (answer == Proof::kNotFoundQuickly && stake_ == Stake::kProof)) {
    check_time();
    answer = try_to_prove(lemma, stake_, solver_);
    if (!answer) throw Failure("timeout");
    store_.add(question, *answer);
  }
  return answer == Proof::kFound;
}

const Point* Claims::by_lemmas(Ref source, Ref target, const Point* at) {
  const Point* holds_from = facts_.root();
  const Ref narrowed = in_terms_of(source, target, holds_from, at);
  if (narrowed == target) return holds_from;
  for (const Reach& reach : kReaches) {
    if (is_true(cut_lemma(expressions_, facts_, narrowed, target, at, reach)))
      return reach.uses_point ? at : holds_from;
  }
  // Narrowing may have lost a flag that the target relies on.
  return narrowed != source && is_true(cut_lemma(expressions_, facts_, source, target, at, kReaches.back()))
             ? at
             : nullptr;
}

const Point* Claims::by_contradiction(const Point* at) {
  unsigned tries = 0;
  for (const Point* point = at; point->parent != nullptr && tries < kMaxBlamedFacts; point = point->parent) {
    if (!is_condition(point)) continue;
    ++tries;
    const Point* before = facts_.assume(point->parent, expressions_.is_defined(point->fact));
    if (before == nullptr || prove(expressions_.truth(false), point->fact, before) != nullptr) return point;
  }
  return nullptr;
}

const Point* Claims::by_cases(Ref source, Ref target, const Point* at) {
  if (splits_left_ == 0) return nullptr;
  std::vector<const Point*> merges;
  const auto add_merges = [&](std::span<const Ref> roots) {
    const auto start = static_cast<ptrdiff_t>(merges.size());
    for (const Ref variable : merged_variables(roots, at)) {
      if (std::ranges::count(merges, variable->home) == 0) merges.push_back(variable->home);
    }
    std::ranges::sort(merges.begin() + start, merges.end(), std::greater(), &Point::depth);
  };
  add_merges(std::array{source, target});
  // What has led here may tell which way a merge was entered.
  const Point* latest = at;
  while (latest->parent != nullptr && !is_condition(latest) && latest->merge == nullptr)
    latest = latest->parent;
  if (is_condition(latest) && merges.empty()) add_merges({&latest->fact, 1});
  merges.resize(std::min(merges.size(), kMaxSplitMerges));
  --splits_left_;
  const Point* result = nullptr;
  for (const Point* merge : merges) {
    if (result == nullptr && is_loop(merge))
      result = by_ways(source, target, at, merge, /*carries_facts=*/false);
    if (result == nullptr) result = by_ways(source, target, at, merge, /*carries_facts=*/true);
  }
  ++splits_left_;
  return result;
}

// Where it does not reach, the old expression stays.
Ref Claims::replaced(Ref root, Ref old, Ref replacement, unsigned depth) {
  if (root == old || root == replacement) return replacement;
  if (depth == 0 || root->operands.empty() || root->kind == Kind::kFrozen) return root;
  SmallVector<Ref, 3> operands;
  for (const Ref operand : root->operands) operands.push_back(replaced(operand, old, replacement, depth - 1));
  return expressions_.rebuild(root, root->flags, operands);
}

// A loop that tests its counter at the bottom has, with luck, tested the first value too.
std::vector<Ref> Claims::invariants_for(Ref variable) {
  const Point* head = variable->home;
  const Merge::Way& back = head->merge->ways.back();
  std::vector<Ref> found;
  unsigned count = 0;
  for (const Point* point = back.point; point->depth > head->depth && count < 2; point = point->parent) {
    if (!is_condition(point)) continue;
    ++count;
    const Ref guess = replaced(point->fact, back.columns[variable->index], variable, 2);
    if (guess != point->fact && guess->home == head) found.push_back(guess);
  }
  return found;
}

const Point* Claims::by_invariants(Ref source, Ref target, const Point* at) {
  if (splits_left_ == 0 || !is_discharging_ || (source->kind == Kind::kVariable && target->is_promise()))
    return nullptr;
  std::vector<Ref> counters = merged_variables(std::array{source, target}, at);
  std::erase_if(counters, [&](Ref one) { return expressions_.width(one->type) < 2 || !is_loop(one->home); });
  counters.resize(std::min(counters.size(), kMaxSplitMerges));
  --splits_left_;
  bool holds = false;
  for (const Ref counter : counters) {
    const Ref positive =
        expressions_.in_range(counter, 0, uint64_t{1} << (expressions_.width(counter->type) - 1));
    const Ref own = replaced(source, counter, positive, kReaches[0].depth);
    const Ref other = replaced(target, counter, positive, kReaches[0].depth);
    const bool is_new = counter->type != kPtr && (own != source || other != target);
    holds = holds || (is_new &&
                      (facts_.is_assumed_refinement(counter, positive, at) ||
                       prove(counter, positive, counter->home) != nullptr) &&
                      prove(own, other, at) != nullptr);
    for (const Ref invariant : holds ? std::vector<Ref>() : invariants_for(counter)) {
      if (holds || invariant == target || facts_.truth(invariant, at) ||
          prove(expressions_.truth(true), invariant, counter->home) == nullptr)
        continue;
      holds = prove(source, target, facts_.assume(at, invariant)) != nullptr;
    }
  }
  ++splits_left_;
  return holds ? at : nullptr;
}

const Point* Claims::by_ways(Ref source, Ref target, const Point* at, const Point* merge,
                             bool carries_facts) {
  std::vector<Ref> near = nodes_under(source, kNearNodes);
  std::ranges::copy(nodes_under(target, kNearNodes), std::back_inserter(near));
  std::vector<const Point*> carried;
  // Only a claim that rests on nothing from within the loop holds for the lap before too.
  bool is_inductive = true;
  for (const Point* point = at; point != merge; point = point->parent) {
    if (point->fact == nullptr || (point->refined == nullptr && !carries_facts)) continue;
    const std::vector<Ref> own = nodes_under(point->fact, kNearNodes / 4);
    const bool is_relevant = std::ranges::any_of(own, [&](Ref node) {
      return std::ranges::count(near, node) != 0 || (is_condition(point) && node->home == merge);
    });
    if (point->refined == nullptr && (!is_relevant || carried.size() >= kMaxCarriedFacts)) continue;
    const Point* home = deeper(point->fact->home, point->refined != nullptr ? point->refined->home : nullptr);
    const bool is_invariant = home != merge && dominates(home, merge);
    if (!is_invariant && !carries_facts) continue;
    is_inductive = is_inductive && is_invariant;
    carried.insert(carried.begin(), point);
  }
  merge->merge->was_split = true;
  for (const Merge::Way& way : merge->merge->ways) {
    Substitution substitute(expressions_, merge, way);
    const Point* point = way.point;
    if (is_inductive && dominates(merge, point)) point = facts_.assume_refinement(point, source, target);
    for (const Point* fact : carried) {
      if (point == nullptr) break;
      point = fact->refined != nullptr
                  ? facts_.assume_refinement(point, substitute(fact->refined), substitute(fact->fact))
                  : facts_.assume(point, substitute(fact->fact));
    }
    if (point != nullptr && prove(substitute(source), substitute(target), point) == nullptr) return nullptr;
  }
  return carried.empty() ? merge : at;
}

}  // namespace theriac::refine::lockstep
