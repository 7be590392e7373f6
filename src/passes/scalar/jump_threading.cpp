// Where an edge into a small block already decides that block's branch, the edge gets a copy of the block
// that jumps straight to the outcome. This is what dissolves the flags and enum tags that inlining leaves
// between a callee's returns and its caller's tests.
//
//   found:  br join                            found:  br yes
//   other:  br join                      =>    other:  br join
//   join:   %ok = phi [true, found], [%c, other]
//           br %ok, yes, no                    join:   br %c, yes, no
//
// The copy runs the same instructions as the original, so only the branch is at stake. Its condition is
// evaluated along the edge, with the block's phis replaced by their operands and with what the branches above
// have shown.
//
// A round plans on the unchanged function, then copies, then repairs SSA form once. Loop headers are never
// copied, which could make a loop irreducible. A condition that is loaded from memory is not looked through.
#include "analysis/branch_facts.h"
#include "analysis/cost.h"
#include "analysis/use_index.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/cloner.h"
#include "passes/util/ssa_repair.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

constexpr unsigned kMaxRounds = 4;
constexpr unsigned kMaxExpressionDepth = 4;
// The other copies that the values of a copied block may be live across. Each may cost each value a phi.
constexpr size_t kMaxCrossedCopies = 64;

class JumpThreader {
 public:
  explicit JumpThreader(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), cloner_(context), repair_(context) {}

  void run() {
    for (unsigned round = 0; round < kMaxRounds && fn_.block_count() > 3; ++round) {
      context_.remove_unreachable_blocks();
      plan();
      drop_far_reaching_threads();
      if (threads_.empty()) return;
      apply();
    }
  }

 private:
  struct Thread {
    BlockId block;
    uint32_t successor = 0;
    Edge source;
    bool goes_back = false;  // the successor is a loop's header, so the block's loop hints go with that edge
  };
  // The edge that is being considered: into `block`, and from there perhaps on to `next`.
  struct Route {
    BlockId block;
    uint32_t position = 0;
    BlockId next;
  };

  bool is_loop_header(BlockId block) const {
    return std::ranges::any_of(fn_.predecessors(block),
                               [&](Edge edge) { return dominators_->goes_back(edge.block, block); });
  }

  // In one copy the test could say yes, while the code that it guards still sees a phi.
  bool tests_for_constant(BlockId block) const {
    for (const InstId id : fn_.insts(block)) {
      if (intrinsic_of(fn_, id) == Intrinsic::kIsConstant) return true;
    }
    return false;
  }

  bool may_copy(BlockId block) const {
    if (fn_.predecessors(block).size() < 2 || !ends_in_branch(fn_, block) || fn_.is_exception_pad(block))
      return false;
    // A copy jumps, so a large switch costs nothing.
    const uint32_t limit =
        kMaxThreadedBlockCost +
        (fn_[fn_.terminator(block)].op == Opcode::kSwitch ? fn_.operand_count(fn_.terminator(block)) + 3 : 0);
    return duplication_cost(fn_, block, limit) <= limit && !is_loop_header(block) &&
           !tests_for_constant(block);
  }

  bool is_candidate(BlockId block) const { return candidates_.contains(block); }

  void plan() {
    threads_.clear();
    candidates_.clear();
    dominators_ = &context_.analyses.dominators();
    bool has_candidate = false;
    for (const BlockId block : dominators_->preorder()) {
      if (fn_.successors(block).size() > 1 && may_copy(block)) has_candidate |= candidates_.insert(block);
    }
    if (!has_candidate) return;
    // A join just before a candidate is copied first, and the candidate in the next round.
    for (const BlockId block : dominators_->preorder()) {
      if (fn_.has_phis(block) && ends_in_jump(fn_, block) && is_candidate(fn_.successor(block, 0)) &&
          fn_.successors(fn_.successor(block, 0)).size() > 1 && may_copy(block))
        candidates_.insert(block);
    }
    values_ = &context_.analyses.value_facts();
    facts_.start(fn_, *dominators_, *values_);
    find_blocks_above_candidates();
    for (const BlockId block : dominators_->preorder()) {
      if (!above_candidates_.contains(block)) continue;
      facts_.enter(block);
      facts_.learn_assumptions();
      for (uint32_t i = 0; i < fn_.successors(block).size(); ++i) {
        if (is_candidate(fn_.successor(block, i)) && can_redirect_edge(fn_, block, i)) plan_edge({block, i});
      }
    }
  }

  // Only the facts of these blocks hold on an edge into a candidate.
  void find_blocks_above_candidates() {
    above_candidates_.clear();
    for (const BlockId block : dominators_->preorder()) {
      if (!is_candidate(block)) continue;
      for (const Edge edge : fn_.predecessors(block)) {
        BlockId above = edge.block;
        while (above && above_candidates_.insert(above)) above = dominators_->parent(above);
      }
    }
  }

  void plan_edge(Edge source) {
    const Edge target = fn_.successors(source.block)[source.index];
    route_ = {target.block, target.index, fn_.single_successor(target.block)};
    const BlockId decider = route_.next ? route_.next : route_.block;
    const Value condition = BranchRef(fn_, fn_.terminator(decider)).condition();
    // If the join has no part in it, its own edge is threaded.
    if (route_.next && !depends_on_join(condition, kMaxExpressionDepth)) return;
    facts_.enter_edge(source.index);
    const std::optional<uint32_t> taken =
        successor_taken(fn_, decider, evaluate(condition, kMaxExpressionDepth));
    facts_.leave_edge();
    if (!taken) return;
    const uint32_t successor = route_.next ? 0 : *taken;
    threads_.push_back({route_.block, successor, source,
                        dominators_->goes_back(route_.block, fn_.successor(route_.block, successor))});
  }

  // Without this limit, a row of n tests with a value each that is used at the end would get n * n phis.
  void drop_far_reaching_threads() {
    if (threads_.size() <= kMaxCrossedCopies) return;
    const auto position = [&](BlockId block) { return dominators_->reverse_postorder_position(block); };
    std::vector<uint32_t> copies;
    copies.reserve(threads_.size());
    for (const Thread& thread : threads_) copies.push_back(position(thread.block));
    std::ranges::sort(copies);

    // For each block, the position of the last use of any of its values.
    IdVector<BlockId, uint32_t> reach(fn_.block_id_limit());
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) {
        for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
          uint32_t& last = reach[fn_.block_of(fn_.operand(id, i))];
          last = std::max(last, position(block_of_use(fn_, {id, i})));
        }
      }
    }
    std::erase_if(threads_, [&](const Thread& thread) {
      const auto crossed = std::ranges::upper_bound(copies, reach[thread.block]) -
                           std::ranges::upper_bound(copies, position(thread.block));
      return std::cmp_greater(crossed, kMaxCrossedCopies);
    });
  }

  Value past_next(Value value) const {
    const bool is_phi_of_next =
        route_.next && fn_.op_of(value) == Opcode::kPhi && fn_.block_of(value) == route_.next;
    return is_phi_of_next ? fn_.operand(value.inst(), fn_.successors(route_.block)[0].index) : value;
  }

  bool depends_on_join(Value value, unsigned depth) const {
    value = past_next(value);
    if (fn_.block_of(value) != route_.next) return fn_.block_of(value) == route_.block;
    return depth > 0 && std::ranges::any_of(fn_.operands(value.inst()), [&](Value operand) {
             return depends_on_join(operand, depth - 1);
           });
  }

  // A constant, or a value from before the edge, that the value equals along the route. None if neither.
  Value evaluate(Value value, unsigned depth) {
    value = past_next(value);
    const BlockId home = fn_.block_of(value);
    const bool is_on_route = home && (home == route_.block || home == route_.next);
    if (is_on_route && fn_.op_of(value) != Opcode::kPhi)
      return depth > 0 ? evaluate_inst(value.inst(), depth - 1) : Value{};
    if (is_on_route) value = fn_.operand(value.inst(), route_.position);
    const Value constant = facts_.constant(value);
    return constant ? constant : value;
  }

  // What is evaluated holds unless the value is poison. The copy of a freeze would then pick a number of its
  // own, which nothing but the threaded branch may see.
  bool may_look_through(InstId freeze) const {
    const Value source = past_next(UnaryRef(fn_, freeze).source());
    const bool is_incoming = fn_.op_of(source) == Opcode::kPhi && fn_.block_of(source) == route_.block;
    const InstId branch = fn_.terminator(route_.next ? route_.next : route_.block);
    return (fn_.has_one_use(freeze) && BranchRef(fn_, branch).condition() == freeze) ||
           values_->is_never_undef_or_poison(is_incoming ? fn_.operand(source.inst(), route_.position)
                                                         : source);
  }

  Value evaluate_inst(InstId id, unsigned depth) {
    const Inst& inst = fn_[id];
    if (!is_pure(inst.op) || !fn_.types()[inst.type].is_integer()) return {};
    if (inst.op == Opcode::kFreeze && !may_look_through(id)) return {};
    SmallVector<Value, 4> operands;
    for (const Value operand : fn_.operands(id)) operands.push_back(evaluate(operand, depth));
    if (std::ranges::all_of(operands, &Value::is_constant))
      return fold_wrapping(fn_.module(), inst.operation(), operands);
    switch (inst.op) {
      case Opcode::kICmp: {
        if (!operands[0] || !operands[1]) return {};
        std::optional<bool> answer = values_->compare(inst.predicate(), operands[0], operands[1]);
        if (!answer) answer = facts_.compare(inst.predicate(), operands[0], operands[1]);
        return answer ? Value::boolean(*answer) : Value{};
      }
      case Opcode::kSelect:
        if (operands[0].is_small()) return operands[operands[0] == kTrue ? 1 : 2];
        return operands[1] == operands[2] ? operands[1] : Value{};
      case Opcode::kAnd: return std::ranges::count(operands, kFalse) != 0 ? kFalse : Value{};
      case Opcode::kOr: return std::ranges::count(operands, kTrue) != 0 ? kTrue : Value{};
      default: return {};
    }
  }

  void apply() {
    std::ranges::stable_sort(threads_, {}, [&](const Thread& thread) {
      return std::pair(dominators_->preorder_position(thread.block), thread.successor);
    });
    copies_.clear();
    for (std::span<const Thread> rest = threads_; !rest.empty();) {
      const auto end = std::ranges::find_if(rest, [&](const Thread& thread) {
        return thread.block != rest[0].block || thread.successor != rest[0].successor;
      });
      copy_for({rest.begin(), end});
      rest = {end, rest.end()};
    }
    repair_.run();
    context_.remove_unreachable_blocks();
    for (const BlockId block : copies_) tidy(block);
    edit_.erase_dead();
    context_.count({"jump-threading", "edges threaded"}, threads_.size());
  }

  void copy_for(std::span<const Thread> group) {
    const BlockId block = group[0].block;
    const BlockId copy = edit_.create_block_after(fn_.previous(block), fn_.name(block));
    cloner_.start();
    SmallVector<InstId> phis;
    SmallVector<Value> operands;
    for (const InstId phi : fn_.phis(block)) {
      operands.clear();
      for (const Thread& thread : group)
        operands.push_back(fn_.operand(phi, fn_.successors(thread.source.block)[thread.source.index].index));
      cloner_.map(phi, phis.emplace_back(
                           edit_.create({Opcode::kPhi, fn_[phi].type}, operands, fn_.annotations(phi))));
    }
    for (const Thread& thread : group) edit_.redirect_edge(thread.source.block, thread.source.index, copy);
    for (const InstId phi : phis) edit_.append(copy, phi);
    cloner_.copy_middle(block, copy);
    for (InstId id = fn_.first(block); id != fn_.terminator(block); id = fn_.next(id))
      repair_.add_copy(id, cloner_[id].inst());

    const Edge exit = fn_.successors(block)[group[0].successor];
    const InstId jump = Builder(edit_, copy, fn_.terminator(block)).jump(exit.block);
    if (group[0].goes_back)
      edit_.set_attachment(jump, AttachmentKind::kLoop,
                           fn_.attachment(fn_.terminator(block), AttachmentKind::kLoop));
    edit_.copy_phi_operands(exit.block, exit.index, fn_.successors(copy)[0].index);
    copies_.insert(copies_.end(), {copy, block});
  }

  // Lets the next round see the constants that the copy has brought.
  void tidy(BlockId block) {
    if (fn_.is_erased(block)) return;
    for (const InstId id : fn_.insts(block)) {
      const std::span<const Value> operands = fn_.operands(id);
      if (fn_[id].op == Opcode::kPhi && std::ranges::count(operands, operands[0]) == std::ssize(operands)) {
        edit_.replace(id, operands[0]);
      } else {
        edit_.suspect_dead(id);
      }
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  Cloner cloner_;
  SsaRepair repair_;
  BranchFacts facts_;
  ValueFacts* values_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  IdSet<BlockId> candidates_;
  IdSet<BlockId> above_candidates_;
  Route route_;
  std::vector<Thread> threads_;
  std::vector<BlockId> copies_;
};

}  // namespace

void run_jump_threading(PassContext& context) { context.reuse<JumpThreader>().run(); }

}  // namespace theriac
