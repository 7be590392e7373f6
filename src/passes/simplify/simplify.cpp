// One walk in dominator order does the work of LLVM's instsimplify, instcombine, early-cse and
// correlated-propagation, as B3's ReduceStrength does. Each instruction is folded, rewritten and numbered
// once its operands are final, and what a rewrite creates is visited next. The passes of those names are
// this sweep with some features off.
//
// A branch on a constant loses its other edges at once, so that later phis are simpler. The dominator
// tree is not updated for that: removing edges only adds dominance.
#include "analysis/branch_facts.h"
#include "analysis/float_classes.h"
#include "analysis/float_range.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/peephole/extra_rules.h"
#include "passes/peephole/matcher.h"
#include "passes/peephole/peephole.h"
#include "passes/simplify/available_values.h"
#include "passes/simplify/combiner.h"
#include "passes/simplify/correlate.h"
#include "passes/simplify/floats/floats.h"
#include "passes/simplify/outgoing_values.h"
#include "passes/simplify/settled.h"
#include "passes/simplify/value_table.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace simplify {
namespace {

// The rewrites that one instruction of the input may set off. Rules should never reach it.
constexpr unsigned kFuel = 64;

struct Features {
  friend bool operator==(Features, Features) = default;

  bool combines = false;
  bool numbers = false;
  bool correlates = false;
  bool folds_branches = false;
  ExtraRules* extra_rules = nullptr;
};

class Sweep {
 public:
  explicit Sweep(PassContext& context)
      : context_(context),
        edit_(context.edit),
        fn_(context.fn),
        facts_(context.analyses.value_facts()),
        dominators_(context.analyses.dominators()),
        combiner_{.context = context, .facts = facts_, .dominators = dominators_},
        peephole_(edit_, facts_, dominators_),
        memory_(context) {}

  void run(Features features) {
    if (features != features_ || context_.version_at_start != version_at_start_) settled_.clear();
    features_ = features;
    is_strict_ = fn_.attributes().has(Attribute::kStrictFp);
    version_at_start_ = context_.version_at_start;
    context_.remove_unreachable_blocks();
    context_.analyses.dominators();
    facts_.reset(fn_);
    branch_facts_.start(fn_, dominators_, facts_);
    values_.start(fn_, dominators_);
    memory_.start(dominators_);
    first_new_id_ = fn_.inst_id_limit();
    for (const BlockId block : dominators_.preorder()) {
      if (is_cut_off(block)) clear_dead_blocks(block);
      if (fn_.first(block)) visit(block);
    }
    context_.remove_unreachable_blocks();
  }

 private:
  bool is_cut_off(BlockId block) const {
    return block != fn_.entry() && std::ranges::all_of(fn_.predecessors(block), [&](Edge edge) {
             return dominators_.dominates(block, edge.block);
           });
  }

  void clear_dead_blocks(BlockId first) {
    dead_blocks_.assign(1, first);
    while (!dead_blocks_.empty()) {
      const BlockId block = dead_blocks_.back();
      dead_blocks_.pop_back();
      const SmallVector<Edge> successors(fn_.successors(block));
      edit_.clear_block(block);
      for (const Edge edge : successors) {
        if (fn_.predecessors(edge.block).empty()) dead_blocks_.push_back(edge.block);
      }
    }
  }

  void visit(BlockId block) {
    if (features_.correlates) branch_facts_.enter(block);
    memory_.enter(block);
    InstId refueled;
    for (InstId id = fn_.first(block); id;) {
      if (id.index() < first_new_id_ && id != refueled) {
        refueled = id;
        refuel();
      }
      const InstId previous = fn_.previous(id);
      if (rewrite(id)) {
        // Back to the first of the new instructions, if there are any.
        id = previous ? fn_.next(previous) : fn_.first(block);
        edit_.erase_dead();
        while (id && fn_.is_erased(id)) id = fn_.next(id);
      } else {
        id = fn_.next(id);
      }
    }
    memory_.leave(block);
    if (features_.correlates) {
      fold_unchanged_phis(block);
      specialize_outgoing_values(edit_, branch_facts_, block);
    }
    if (features_.folds_branches) fold_branch(block);
  }

  // Whether `next` is either the phi or one step further, and the back edge is not taken after a first step.
  bool leaves_on_step(InstId phi, Value start, Value next) {
    const std::optional<SelectRef> select = as<SelectRef>(fn_, next);
    if (!select || (select->if_true() != phi && select->if_false() != phi)) return false;
    const std::optional<BinaryRef> step = as_binary(fn_, Opcode::kAdd, select->arm(select->if_true() != phi));
    if (!step || step->left() != phi || !step->right().is_small()) return false;
    const std::optional<WideInt> first = fn_.constants().integer_value(start);
    const std::optional<WideInt> stride = fn_.constants().integer_value(step->right());
    return first && stride && !branch_facts_.range(next).contains(*first + *stride);
  }

  // A flag that ends a loop when it changes has its first value in every iteration.
  void fold_unchanged_phis(BlockId latch) {
    for (uint32_t i = 0; i < 2 && branch_condition(fn_, latch); ++i) {
      const Edge edge = fn_.successors(latch)[i];
      if (fn_.predecessors(edge.block).size() != 2 || !dominators_.dominates(edge.block, latch)) continue;
      branch_facts_.enter_edge(i);
      for (const InstId phi : fn_.phis(edge.block)) {
        const Value start = fn_.operand(phi, 1 - edge.index);
        const Value next = fn_.operand(phi, edge.index);
        if (start.is_small() && (branch_facts_.constant(next) == start || leaves_on_step(phi, start, next)))
          edit_.set_operand(phi, edge.index, start);
      }
      branch_facts_.leave_edge();
    }
  }

  void refuel() {
    fuel_ = kFuel;
    trail_.clear();
  }

  void run_out_of_fuel() {
    context_.count({"instcombine", "instructions that ran out of fuel"});
    if (features_.extra_rules != nullptr && features_.extra_rules->stop_loop(fn_, trail_)) refuel();
  }

  // Returns whether anything changed.
  bool rewrite(InstId id) {
    if (fn_[id].use_count == 0 && fn_[id].type != kVoid && is_removable(fn_, id)) {
      edit_.erase(id);
      return true;
    }
    if (features_.correlates && fn_[id].op != Opcode::kPhi) substitute_known_values(id);
    Value result = fuel_ > 0 ? simplify(id) : Value{};
    if (result && --fuel_ == 0) run_out_of_fuel();
    if (!result) result = remember(id);
    if (!result) return false;
    if (result == id) return true;
    if (result.is_local() && fn_.name(result.inst()).empty() && result.inst().index() >= first_new_id_)
      edit_.set_name(result.inst(), fn_.name(id));
    edit_.replace(id, result);
    return true;
  }

  // The simpler value that the branches above show the operand to be, or none.
  Value known_value(Value operand) {
    // Lifetime markers must be given the alloca itself.
    if (!operand.is_local() || fn_.op_of(operand) == Opcode::kAlloca) return {};
    if (const Value constant = branch_facts_.constant(operand)) return constant;
    const std::optional<SelectRef> select = as<SelectRef>(fn_, operand);
    const Value condition = select ? branch_facts_.constant(select->condition()) : Value{};
    return condition ? select->arm(condition == kTrue) : Value{};
  }

  void substitute_known_values(InstId id) {
    const std::span<const Value> operands = fn_.operands(id);
    for (uint32_t i = 0; i < operands.size(); ++i) {
      if (const Value known = known_value(operands[i])) edit_.set_operand(id, i, known);
    }
  }

  Value simplify(InstId id) {
    if (features_.extra_rules != nullptr) [[unlikely]] {
      if (const Value result = apply_extra_rule(id)) return result;
    }
    const Opcode op = fn_[id].op;
    if (op == Opcode::kPhi) return simplify_phi(id);
    if (op == Opcode::kGetElementPtr) return simplify_address(id);
    if (is_expression(id)) {
      if (const Value result = simplify_expression(id)) return result;
    } else if (op == Opcode::kLoad) {
      if (const Value folded = combiner_.fold_constants(id)) return folded;
    }
    return features_.combines ? combiner_.combine(id) : Value{};
  }

  Value simplify_phi(InstId id) {
    const uint64_t fingerprint = settled_.fingerprint(fn_, id);
    Value result = combiner_.fold_phi(id);
    if (!result && features_.combines) result = combiner_.combine(id);
    if (!result && features_.combines && !settled_.contains(id, fingerprint)) result = apply_rule(id);
    if (!result) settled_.insert(id, fingerprint);
    return result;
  }

  Value simplify_address(InstId id) {
    const uint64_t fingerprint = settled_.fingerprint(fn_, id);
    if (settled_.contains(id, fingerprint)) return {};
    Value result = combiner_.fold_constants(id);
    if (!result && features_.combines) result = combiner_.combine(id);
    if (!result && features_.combines) result = apply_rule(id);
    if (!result) settled_.insert(id, fingerprint);
    return result;
  }

  // Whether the instruction computes a value lane by lane.
  bool is_expression(InstId id) const {
    const Opcode op = fn_[id].op;
    if (op == Opcode::kCall) return fn_[id].type != kVoid && intrinsic_of(fn_, id) != Intrinsic::kNone;
    return is_pure(op) && op != Opcode::kGetElementPtr;
  }

  Value simplify_expression(InstId id) {
    const uint64_t fingerprint = settled_.fingerprint(fn_, id);
    const bool is_settled = settled_.contains(id, fingerprint);
    Value result = is_settled ? Value{} : fold(id);
    // The branches above may have changed even if the expression has not.
    if (!result && features_.correlates) result = correlate(edit_, branch_facts_, id);
    if (!result && features_.combines && !is_settled) result = apply_rule(id);
    if (!result && features_.combines && !is_settled) result = combiner_.shorten(id);
    if (!result) settled_.insert(id, fingerprint);
    return result;
  }

  Value fold(InstId id) {
    const Opcode op = fn_[id].op;
    if (const Value folded = combiner_.fold_constants(id)) return folded;
    if (op == Opcode::kICmp && fn_[id].type == kI1) {
      const CompareRef compare(fn_, id);
      if (const std::optional<bool> answer =
              facts_.compare(compare.predicate(), compare.left(), compare.right()))
        return Value::boolean(*answer);
    }
    if (op == Opcode::kFCmp) {
      const CompareRef compare(fn_, id);
      const Predicate possible =
          common_outcomes(possible_outcomes(fn_, compare.left(), compare.right()),
                          fn_[id].has(Flags::kNoNans) ? Predicate::kFOrd : Predicate::kFTrue);
      if (const std::optional<bool> answer = decide_float_test(possible, compare.predicate()))
        return fn_.constants().splat(fn_[id].type, Value::boolean(*answer));
    }
    if (op == Opcode::kCall && intrinsic_of(fn_, id) == Intrinsic::kIsFPClass) {
      const IntrinsicRef test(fn_, id);
      if (test.argument(1).is_small() &&
          (test.argument(1).small_number() & possible_classes(fn_, test.argument(0))) == 0)
        return fn_.constants().zero(fn_[id].type);
    }
    if (const std::optional<SelectRef> select = as<SelectRef>(fn_, id);
        select && select->condition().is_small())
      return select->arm(select->condition() == kTrue);
    return {};
  }

  Value apply_rule(InstId id) {
    const Value result = peephole_.rewrite(id);
    if (result && context_.report.wants_counts) context_.count({"instcombine", peephole_.last_rule()});
    if (result && features_.extra_rules != nullptr) trail_.push_back(peephole_.last_rule());
    return result;
  }

  [[gnu::noinline]] Value apply_extra_rule(InstId id) {
    peephole::Matcher matcher(edit_, facts_, dominators_, id);
    const auto [result, rule] = features_.extra_rules->rewrite(context_, matcher, id);
    if (result) trail_.push_back(rule);
    return result;
  }

  // Enters a final instruction in the tables, unless they already have its value.
  Value remember(InstId id) {
    const Inst& inst = fn_[id];
    if (features_.correlates && AssumeRef::matches(fn_, id))
      branch_facts_.learn(AssumeRef(fn_, id).condition(), true);
    if (!features_.numbers) return {};
    if (is_pure(inst.op) || inst.op == Opcode::kPhi) return reuse(values_.find_or_insert(id), id);
    if (inst.op == Opcode::kLoad && inst.is_simple()) return remember_load(id);
    if (inst.op == Opcode::kStore && inst.is_simple()) return remember_store(id);
    if (is_strict_ && inst.op == Opcode::kCall && is_repeatable_constrained_call(fn_, id))
      return reuse(values_.find_or_insert(id), id);
    const Effects what = effects(fn_, id);
    if (what.writes) memory_.note_write(id);
    if (inst.op != Opcode::kCall || what.writes || inst.type == kVoid || inst.type == kTokenType) return {};
    const CallRef call(fn_, id);
    if (call.has(Attribute::kConvergent) || call.has(Attribute::kStrictFp) ||
        call.tail() == TailKind::kMustTail || call.result_has(Attribute::kNoAlias))
      return {};
    return reuse(values_.find_or_insert(id, what.reads ? memory_.state() : 0), id);
  }

  Value reuse(InstId earlier, InstId id) {
    if (!earlier) return {};
    if (prepare_to_reuse(edit_, earlier, id)) facts_.forget(earlier);
    context_.count({"early-cse", "instructions reused"});
    return earlier;
  }

  Value remember_load(InstId load) {
    if (const InstId earlier = memory_.find(load)) {
      const Value value = AccessRef(fn_, earlier).value();
      if (fn_.type_of(value) == fn_[load].type) {
        if (value == earlier) return reuse(earlier, load);
        context_.count({"early-cse", "loads given a stored value"});
        return value;
      }
    }
    memory_.note_access(load);
    return {};
  }

  Value remember_store(InstId store) {
    const Value value = StoreRef(fn_, store).value();
    // Only the store of a constant or of a loaded value has a fair chance of changing nothing.
    const InstId earlier =
        value.is_constant() || fn_.op_of(value) == Opcode::kLoad ? memory_.find(store) : InstId{};
    // A store that changes no bit may still change the type of the memory.
    const auto type_of = [&](InstId access) { return fn_.attachment(access, AttachmentKind::kTbaa); };
    if (earlier && value == AccessRef(fn_, earlier).value() && type_of(earlier) == type_of(store)) {
      context_.count({"early-cse", "stores of the value already there"});
      return combiner_.erase(store);
    }
    memory_.note_write(store);
    memory_.note_access(store);
    return {};
  }

  void fold_branch(BlockId block) {
    if (!ends_in_branch(fn_, block) || fn_.successors(block).size() < 2) return;
    const InstId last = fn_.terminator(block);
    const Value condition = BranchRef(fn_, last).condition();
    const std::optional<uint32_t> taken = successor_taken(fn_, block, condition);
    if (!taken && fn_[last].op != Opcode::kSwitch) return;
    const SmallVector<Edge> successors(fn_.successors(block));
    if (taken) {
      keep_only_successor(edit_, block, *taken);
    } else {
      const IntRange range = branch_facts_.range(condition);
      for (uint32_t i = fn_.operand_count(last); --i > 0 && !range.is_full();) {
        const std::optional<WideInt> label = fn_.constants().integer_value(BranchRef(fn_, last).label_of(i));
        if (label && !range.contains(*label)) remove_switch_case(edit_, block, i);
      }
    }
    for (const Edge edge : successors) {
      if (fn_.predecessors(edge.block).empty()) clear_dead_blocks(edge.block);
    }
    edit_.erase_dead();
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  ValueFacts& facts_;
  const DominatorTree& dominators_;
  Combiner combiner_;
  Peephole peephole_;
  BranchFacts branch_facts_;
  ValueTable values_;
  AvailableValues memory_;
  SettledExpressions settled_;
  // Of the last sweep. Each visit of a round to a body starts with another version.
  Features features_;
  uint32_t version_at_start_ = 0;
  uint32_t first_new_id_ = 0;
  bool is_strict_ = false;
  unsigned fuel_ = 0;
  std::vector<std::string_view> trail_;  // the rules that have used the fuel, if there are extra ones
  std::vector<BlockId> dead_blocks_;
};

}  // namespace
}  // namespace simplify

void run_instsimplify(PassContext& context) { context.reuse<simplify::Sweep>().run({}); }

void run_instcombine(PassContext& context) { context.reuse<simplify::Sweep>().run({.combines = true}); }

void run_instcombine_with(PassContext& context, ExtraRules& rules) {
  context.reuse<simplify::Sweep>().run({.combines = true, .extra_rules = &rules});
}

void run_early_cse(PassContext& context) { context.reuse<simplify::Sweep>().run({.numbers = true}); }

void run_correlated_propagation(PassContext& context) {
  context.reuse<simplify::Sweep>().run({.correlates = true, .folds_branches = true});
}

void run_simplify(PassContext& context) {
  context.reuse<simplify::Sweep>().run(
      {.combines = true, .numbers = true, .correlates = true, .folds_branches = true});
}

void run_simplify_with(PassContext& context, ExtraRules& rules) {
  context.reuse<simplify::Sweep>().run(
      {.combines = true, .numbers = true, .correlates = true, .folds_branches = true, .extra_rules = &rules});
}

}  // namespace theriac
