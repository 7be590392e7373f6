// Chooses the strategies for a pair, from the cheapest to the most exact.
#include "refine/prove.h"

#include <algorithm>
#include <map>

#include "refine/attempt.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

// Any argument may be poison, or wholly undef, unless the source says `noundef`.
class Arguments : public Inputs {
 public:
  explicit Arguments(const Function& source) : source_(source) {}

  bool may_be_undef() const override {
    for (uint32_t i = 0; i < source_.argument_count(); ++i) {
      if (!is_defined(i) && source_[Function::argument(i)].use_count != 0) return true;
    }
    return false;
  }

  std::vector<Lanes> arguments(World& world, Side side, bool with_undef,
                               const Execution* /*source*/) override {
    std::vector<Lanes> all;
    for (uint32_t i = 0; i < source_.argument_count(); ++i) {
      const std::string name = "%" + std::to_string(i);
      Lanes& lanes = all.emplace_back(
          world.unknown(name, slots_of(source_.types(), source_[Function::argument(i)].type), {}, {}));
      for (size_t k = 0; k < lanes.size(); ++k) {
        Lane& lane = lanes[k];
        if (is_defined(i)) lane.clear_poison();
        if (is_defined(i) || !with_undef) continue;
        const std::string part = name + "." + std::to_string(k);
        const Term is_undef = world.terms.symbol("is undef " + part, 0);
        lane.bits = ite(is_undef, world.undef(side, "undef " + part, lane.bits.width()), lane.bits);
        if (lane.is_pointer()) lane.object = ite(is_undef, world.object_number(0), lane.object);
      }
    }
    return all;
  }

 private:
  bool is_defined(uint32_t parameter) const {
    const AttributeSet& set = source_.attributes(parameter_slot(parameter));
    return set.has(Attribute::kNoUndef) || set.dereferenceable != 0 || set.dereferenceable_or_null != 0;
  }

  const Function& source_;
};

// How often each function is called directly.
std::map<std::string, std::pair<const Global*, unsigned>> callees_of(const Function& fn) {
  std::map<std::string, std::pair<const Global*, unsigned>> callees;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Value callee = is_call_like(fn[id].op) ? fn.operand(id, 0) : Value{};
      if (!callee.is_global() || fn.module()[callee.global()].intrinsic != Intrinsic::kNone) continue;
      const Global& global = fn.module()[callee.global()];
      auto& entry = callees[std::string(global.name)];
      entry = {&global, entry.second + 1};
    }
  }
  return callees;
}

// Those that the source calls, at any depth, and the target no longer does.
void add_inlined_callees(const Function& fn, const Function& target, std::set<std::string>& inlined) {
  const auto kept = callees_of(target);
  for (const auto& [name, entry] : callees_of(fn)) {
    if (entry.first->body && !kept.contains(name) && inlined.insert(name).second)
      add_inlined_callees(*entry.first->body, target, inlined);
  }
}

bool has_loop(const Function& fn) {
  return std::ranges::any_of(schedule(fn, DominatorTree(fn)), &Region::is_cycle);
}

std::string signature_of(const Function& fn) {
  std::string text;
  const auto add = [&](TypeId type) {
    for (const Slot& slot : slots_of(fn.types(), type)) text += print_type(fn.module(), slot.id) + " ";
    text += ",";
  };
  add(fn.result_type());
  for (uint32_t i = 0; i < fn.argument_count(); ++i) add(fn[Function::argument(i)].type);
  return text;
}

}  // namespace

Verdict prove_pair(const Function& source, const Function& target, const Options& options) {
  try {
    if (signature_of(source) != signature_of(target))
      return Verdict::undecided("the two functions have different types");
  } catch (const Unsupported& unsupported) {
    return {Verdict::Kind::kUndecided, std::string("unsupported: ") + unsupported.what(),
            Place{false, source.global().source_offset}};
  }
  if (source.module().layout().text() != target.module().layout().text())
    return Verdict::undecided("the two modules have different data layouts");

  Arguments arguments(source);
  Attempt attempt{source, target, arguments, {.unroll = options.unroll}, options.undef_inputs};
  attempt.dialect = options.dialect;
  add_inlined_callees(source, target, attempt.strategy.entered_callees);
  const smt::Solver clock{smt::Seconds(options.timeout)};
  const auto run = [&](bool by_induction, bool pairs_calls_in_order, double share) {
    attempt.strategy.by_induction = by_induction;
    attempt.strategy.pairs_calls_in_order = pairs_calls_in_order;
    smt::Solver solver(clock.time_left() * share, options.smt_prefix);
    return attempt.run(solver);
  };

  const auto callees = callees_of(source);
  const bool loops = has_loop(source);
  if (loops && has_loop(target)) {
    Verdict verdict = run(true, true, 0.25);
    if (verdict.kind == Verdict::Kind::kProved) verdict.detail = "by induction";
    if (verdict.kind == Verdict::Kind::kProved) return verdict;
  }
  if (std::ranges::any_of(callees, [&](const auto& entry) { return loops || entry.second.second > 1; })) {
    if (Verdict verdict = run(false, true, 0.8); verdict.holds()) return verdict;
  }
  Verdict verdict = run(false, false, 1);
  const auto has_body = [](const auto& entry) { return entry.second.first->body != nullptr; };
  if (verdict.kind != Verdict::Kind::kUndecided || clock.is_out_of_time() ||
      (std::ranges::none_of(callees, has_body) && std::ranges::none_of(callees_of(target), has_body))) {
    return verdict;
  }
  attempt.strategy.enters_all_callees = true;
  Verdict with_bodies = run(false, false, 1);
  return with_bodies.kind == Verdict::Kind::kUndecided ? verdict : with_bodies;
}

}  // namespace theriac::refine
