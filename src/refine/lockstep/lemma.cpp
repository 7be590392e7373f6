#include "refine/lockstep/lemma.h"

#include <algorithm>
#include <map>

#include "refine/lockstep/sampling.h"
#include "refine/smt/domain.h"
#include "semantics/evaluate.h"

namespace theriac::refine::lockstep {
namespace {

using smt::Term;

// The target is read as a tree, which may be far larger than its graph.
constexpr unsigned kMaxTreeSize = 400;
constexpr unsigned kMaxUniformReadings = 4;
constexpr uint32_t kObjectIdWidth = 12;
constexpr uint64_t kSampledAddress = 1 << 20;
// For each of the two ways to ask the solver.
constexpr smt::Seconds kGuessTime{0.025};
constexpr smt::Seconds kProofTime{0.3};

class TooManyReadings : public std::exception {};

struct Reading {
  Term bits;
  Term poison;
  // Only pointers have these.
  Term object;
  Term begin;
  Term end;
  Term is_from_outside;
};

Reading choose(Term condition, const Reading& a, const Reading& b) {
  const auto either = [&](Term x, Term y) { return x.exists() ? ite(condition, x, y) : x; };
  return {either(a.bits, b.bits),   either(a.poison, b.poison), either(a.object, b.object),
          either(a.begin, b.begin), either(a.end, b.end),       either(a.is_from_outside, b.is_from_outside)};
}

// Builds the condition under which a lemma fails.
class Encoder {
 public:
  explicit Encoder(const Lemma& lemma) : lemma_(lemma), mentions_(lemma.nodes.size()) {}

  std::vector<Term> violation() {
    const Reading target = in_target(lemma_.target);
    for (size_t i = 0; i < lemma_.nodes.size(); ++i) {
      if (lemma_.nodes[i].kind == Kind::kFrozen) frozen(i);
    }
    const unsigned readings = std::clamp(std::ranges::max(mentions_), 1U, kMaxUniformReadings);
    Term fails = terms_.truth(true);
    for (unsigned k = 0; k < readings; ++k) {
      for (const uint16_t fact : lemma_.facts)
        assume(!uniform(fact, k).poison && bit(uniform(fact, k).bits, 0));
      const auto same = [&](size_t /*variable*/) { return k; };
      fails = fails && differs(in_source(lemma_.source, same, &target), target);
    }
    for (const bool is_backwards : {false, true}) {
      if (readings == 1) break;
      std::vector<unsigned> seen(mentions_.size());
      const auto next = [&](size_t variable) {
        const unsigned count = std::max(mentions_[variable], 1U);
        const unsigned position = seen[variable]++ % count;
        return is_backwards ? count - 1 - position : position;
      };
      fails = fails && differs(in_source(lemma_.source, next, &target), target);
    }
    assume(fails);
    return conditions_;
  }

  // Where a search for a counterexample begins: in the middle of large objects.
  smt::TermMap<uint64_t> start;

 private:
  using Picker = FunctionRef<unsigned(size_t variable)>;

  void assume(Term fact) {
    if (fact.is(smt::Op::kAnd)) {
      for (const Term part : fact->operands) assume(part);
    } else if (!fact.is_true() && std::ranges::count(conditions_, fact) == 0) {
      conditions_.push_back(fact);
    }
  }
  bool has(size_t i, Lemma::Trait trait) const { return (lemma_.nodes[i].traits & trait) != 0; }
  Term fresh(uint32_t width) { return terms_.fresh("v", width); }

  static Term differs(const Reading& source, const Reading& target) {
    Term is_same = equal(source.bits, target.bits);
    if (source.object.exists()) {
      is_same = is_same && (equal(source.object, target.object) ||
                            (source.is_from_outside && target.is_from_outside && is_zero(source.bits)));
    }
    return !source.poison && (target.poison || !is_same);
  }

  Reading without_object(size_t i, Term bits, bool is_poison = false) {
    if (!has(i, Lemma::kPointer)) return {bits, terms_.truth(is_poison)};
    return {bits,           terms_.truth(is_poison), terms_.number(kObjectIdWidth, 0),
            bits.number(0), bits.number(0),          terms_.truth(true)};
  }

  Reading variable(size_t i, unsigned k) {
    const auto [entry, is_new] = variables_.try_emplace({i, has(i, Lemma::kStable) ? 0 : k});
    Reading& value = entry->second;
    if (!is_new) return value;
    const uint32_t width = lemma_.nodes[i].width;
    value = {fresh(width), has(i, Lemma::kNotPoison) ? terms_.truth(false) : fresh(0)};
    if (has(i, Lemma::kPointer)) {
      value.object = terms_.number(kObjectIdWidth, variables_.size());
      value.is_from_outside = terms_.truth(has(i, Lemma::kFromOutside));
      if (has(i, Lemma::kWholeObject)) {
        value.begin = value.bits;
        value.end = value.bits + terms_.number(width, lemma_.nodes[i].bytes);
      } else {
        start[value.begin = fresh(width)] = 1;
        start[value.end = fresh(width)] = low_mask(width - 2);
      }
      start[value.bits] = kSampledAddress;
    }
    return constrained(i, value);
  }

  // No object wraps around, holds the address zero, or fills half of the memory.
  Term contains(const Reading& pointer, Term address) {
    assume(ule(pointer.begin, pointer.end) && !slt(pointer.end - pointer.begin, address.number(0)) &&
           implies(is_zero(pointer.begin), is_zero(pointer.end)));
    return ule(pointer.begin, address) && ule(address, pointer.end);
  }

  Reading constrained(size_t i, Reading value) {
    const Lemma::Node& node = lemma_.nodes[i];
    if (has(i, Lemma::kNotPoison)) assume(!std::exchange(value.poison, terms_.truth(false)));
    if (node.bytes != 0) {
      const Term end = value.bits + terms_.number(node.width, node.bytes);
      assume(value.poison || (contains(value, value.bits) && ult(value.bits, end) && ule(end, value.end)));
    }
    if (node.align_log2 != 0) assume(value.poison || is_zero(extract(value.bits, 0, node.align_log2)));
    return value;
  }

  Reading offset(const Lemma::Node& node, const Reading& base, const Reading& index) {
    const bool is_signed = theriac::has(node.flags, Flags::kNusw);
    const Flags wraps = (is_signed ? Flags::kNsw : Flags::kNone) | (node.flags & Flags::kNuw);
    const Term scale = terms_.number(node.width, node.detail);
    const Term step = index.bits * scale;
    Reading result = base;
    result.bits = base.bits + step;
    result.is_from_outside = terms_.truth(false);
    result.poison = base.poison || index.poison;
    const auto poison_if = [&](Term condition) { result.poison = result.poison || condition; };
    if (node.detail != 1) poison_if(semantics::violates(domain_, Opcode::kMul, wraps, index.bits, scale));
    const Term carries = ult(result.bits, base.bits);
    if (theriac::has(node.flags, Flags::kNuw)) poison_if(carries);
    if (is_signed) poison_if(ite(slt(step, step.number(0)), !carries, carries));
    if (theriac::has(node.flags, Flags::kInBounds))
      poison_if(!is_zero(index.bits) && !(contains(base, base.bits) && contains(base, result.bits)));
    return result;
  }

  Reading compute(size_t i, std::span<const Reading> in) {
    const Lemma::Node& node = lemma_.nodes[i];
    const auto number = [&](uint64_t value) { return terms_.number(node.width, value); };
    if (node.kind == Kind::kNumber || node.kind == Kind::kUndef || node.kind == Kind::kPoison)
      return without_object(i, number(node.detail), node.kind == Kind::kPoison);
    if (node.kind == Kind::kOffset) return offset(node, in[0], in[1]);
    Reading result = in[0];
    if (node.kind == Kind::kInRange) {
      result.poison =
          result.poison || !ult(result.bits - number(node.detail), number(node.limit - node.detail));
    } else if (node.kind == Kind::kAligned) {
      result.poison = result.poison || !is_zero(result.bits & number(node.detail - 1));
    } else if (node.op == Opcode::kSelect) {
      result = choose(bit(in[0].bits, 0), in[1], in[2]);
      result.poison = result.poison || in[0].poison;
    } else {
      SmallVector<semantics::Lane<smt::TermDomain>, 3> lanes;
      for (const Reading& operand : in) lanes.push_back({operand.bits, operand.poison});
      const auto outcome = semantics::evaluate<smt::TermDomain>(
          domain_, lane_operation(node.op, node.flags, node.detail, in[0].bits.width(), node.width), lanes);
      result = {outcome.bits, outcome.poison};
    }
    return result;
  }

  Reading from_operands(size_t i, FunctionRef<Reading(size_t position)> read) {
    SmallVector<Reading, 3> in;
    for (size_t k = 0; k < lemma_.nodes[i].operand_count; ++k) in.push_back(read(k));
    return constrained(i, compute(i, in));
  }

  Reading frozen(size_t i) {
    if (const auto found = frozen_.find(i); found != frozen_.end()) return found->second;
    const Reading operand = in_target(lemma_.nodes[i].operands[0]);
    Reading any = without_object(i, fresh(lemma_.nodes[i].width));
    Reading result = choose(operand.poison, any, operand);
    result.poison = terms_.truth(false);
    return frozen_[i] = constrained(i, result);
  }

  // With the same reading of each variable at all its mentions.
  Reading uniform(size_t i, unsigned k) {
    const Lemma::Node& node = lemma_.nodes[i];
    if (node.kind == Kind::kVariable) return variable(i, std::min(k, std::max(mentions_[i], 1U) - 1));
    if (node.kind == Kind::kFrozen) return frozen(i);
    if (const auto found = uniform_.find({i, k}); found != uniform_.end()) return found->second;
    const Reading result = from_operands(i, [&](size_t at) { return uniform(node.operands[at], k); });
    return uniform_[{i, k}] = result;
  }

  void count_step() {
    if (++steps_ > kMaxTreeSize) throw TooManyReadings();
  }

  Reading in_target(size_t i) {
    const Lemma::Node& node = lemma_.nodes[i];
    count_step();
    if (has(i, Lemma::kStable)) return uniform(i, 0);
    if (node.kind == Kind::kVariable) return variable(i, mentions_[i]++);
    if (node.kind == Kind::kFrozen) return frozen(i);
    if (node.kind == Kind::kUndef) return without_object(i, fresh(node.width));
    if (node.kind != Kind::kIsDefined)
      return from_operands(i, [&](size_t at) { return in_target(node.operands[at]); });
    const Reading first = in_target(node.operands[0]);
    const Term is_defined = !first.poison && equal(first.bits, in_target(node.operands[0]).bits);
    return {semantics::as_bit(domain_, is_defined), terms_.truth(false)};
  }

  // An undef that becomes the result picks what is wanted there.
  Reading in_source(size_t i, Picker pick, const Reading* wanted) {
    const Lemma::Node& node = lemma_.nodes[i];
    count_step();
    if (node.kind == Kind::kUndef && wanted != nullptr) {
      Reading result = *wanted;
      result.poison = terms_.truth(false);
      return result;
    }
    if (node.kind == Kind::kVariable) return uniform(i, pick(i));
    if (node.kind == Kind::kFrozen) return frozen(i);
    return from_operands(i, [&](size_t at) {
      return in_source(node.operands[at], pick, node.op == Opcode::kSelect && at != 0 ? wanted : nullptr);
    });
  }

  const Lemma& lemma_;
  smt::Terms terms_;
  smt::TermDomain domain_{terms_};
  std::vector<Term> conditions_;
  std::vector<unsigned> mentions_;  // of each variable in the target
  std::map<std::pair<size_t, unsigned>, Reading> variables_;
  std::map<std::pair<size_t, unsigned>, Reading> uniform_;
  std::map<size_t, Reading> frozen_;
  unsigned steps_ = 0;
};

// Chains of wide sums and comparisons are slow to refute bit by bit.
bool suits_integers(const Lemma& lemma) {
  return std::ranges::any_of(lemma.nodes, [](const Lemma::Node& node) {
    return node.kind == Kind::kOffset || node.op == Opcode::kUDiv ||
           (node.op >= Opcode::kAdd && node.op <= Opcode::kMul && node.width >= 32);
  });
}

}  // namespace

std::string Lemma::bytes() const {
  static_assert(std::has_unique_object_representations_v<Node>);
  std::vector<uint16_t> roots = {static_cast<uint16_t>(nodes.size()), source, target};
  roots.insert(roots.end(), facts.begin(), facts.end());
  std::string all(reinterpret_cast<const char*>(roots.data()), roots.size() * sizeof(uint16_t));
  return all.append(reinterpret_cast<const char*>(nodes.data()), nodes.size() * sizeof(Node));
}

std::optional<Proof> try_to_prove(const Lemma& lemma, Stake stake, smt::Solver& solver) try {
  Encoder encoder(lemma);
  const std::vector<Term> conditions = encoder.violation();
  if (conditions.empty()) return Proof::kNotFound;
  Term violation = conditions[0];
  for (const Term condition : conditions) violation = violation && condition;
  if (violation.is_false()) return Proof::kFound;
  if (finds_solution(conditions, encoder.start)) return Proof::kNotFound;
  const auto share = [&] {
    return std::min((stake == Stake::kGuess ? kGuessTime : kProofTime) / solver.time_left(), 1.0);
  };
  smt::Answer answer;
  if (suits_integers(lemma)) answer = solver.solve_as_integers(violation, share());
  if (!answer.is_unsat() && !(answer.is_sat() && answer.model.holds(violation)))
    answer = solver.solve(violation, share());
  if (answer.is_unsat()) return Proof::kFound;
  if (!answer.is_sat() && solver.is_out_of_time()) return std::nullopt;
  return answer.is_sat() || stake == Stake::kProof ? Proof::kNotFound : Proof::kNotFoundQuickly;
} catch (const TooManyReadings&) {
  return Proof::kNotFound;
}

}  // namespace theriac::refine::lockstep
