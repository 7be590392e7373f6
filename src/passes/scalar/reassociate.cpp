// Reorders each tree of one associative integer operation so that its operands are combined in the order
// in which they become available. Invariant parts can then leave a loop, constants meet, and opposite
// terms cancel. The new operations have no flags, so a tree is left alone unless it gains one of these.
#include "cfg/loops.h"
#include "ir/builder.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

constexpr size_t kMaxLeaves = 16;

struct Leaf {
  Value value;
  bool is_negated = false;
};

class Reassociator {
 public:
  explicit Reassociator(PassContext& context) : context_(context), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    is_inner_.clear();
    for (const BlockId block : fn_.blocks()) {
      for (InstId previous = fn_.terminator(block); previous;) {
        const InstId id = std::exchange(previous, fn_.previous(previous));
        if (family_of(id) == Opcode::kNone || is_inner_.contains(id) || fn_[id].type == kI1) continue;
        leaves_.clear();
        collect(id, id, false);
        if (leaves_.size() > 2 && improve(id)) rebuild(id);
      }
    }
  }

 private:
  Opcode family_of(InstId id) const {
    const Opcode op = fn_[id].op == Opcode::kSub ? Opcode::kAdd : fn_[id].op;
    return is_integer_binary(op) && is_commutative(op) ? op : Opcode::kNone;
  }

  void collect(InstId root, InstId id, bool is_negated) {
    is_inner_.insert(id);
    for (uint32_t i = 0; i < 2; ++i) {
      const Value operand = fn_.operand(id, i);
      const bool negates = is_negated != (i == 1 && fn_[id].op == Opcode::kSub);
      if (fn_.has_one_use(operand) && fn_.block_of(operand) == fn_[root].block &&
          family_of(operand.inst()) == family_of(root) && leaves_.size() + depth_ < kMaxLeaves) {
        ++depth_;
        collect(root, operand.inst(), negates);
        --depth_;
      } else {
        leaves_.push_back({operand, negates});
      }
    }
  }

  bool cancel(Opcode op) {
    for (auto first = leaves_.begin(); first != leaves_.end(); ++first) {
      const auto second = std::find_if(first + 1, leaves_.end(), [&](Leaf leaf) {
        return leaf.value == first->value &&
               (op == Opcode::kAdd ? leaf.is_negated != first->is_negated : op != Opcode::kMul);
      });
      if (second == leaves_.end()) continue;
      leaves_.erase(second);
      if (op == Opcode::kAdd || op == Opcode::kXor) leaves_.erase(first);
      return true;
    }
    return false;
  }

  // Sorts the leaves, and returns whether a new tree would be better.
  bool improve(InstId root) {
    bool gains = false;
    while (cancel(family_of(root))) gains = true;
    gains |= std::ranges::count_if(leaves_, [](Leaf leaf) { return leaf.value.is_constant(); }) > 1;
    const LoopInfo& loops = context_.analyses.loops();
    const LoopId loop = loops.loop_of(fn_[root].block);
    // A constant is best added last, where an address can absorb it. What goes around the loop also
    // comes late, which keeps its chain short.
    const auto rank = [&](Leaf leaf) {
      if (leaf.value.is_constant()) return 3;
      if (!loop || loops.is_invariant(loop, leaf.value)) return 0;
      return fn_.op_of(leaf.value) == Opcode::kPhi && fn_.block_of(leaf.value) == loops.header(loop) ? 2 : 1;
    };
    // Had two invariant leaves been combined already, they would be one, outside of the loop.
    gains |= loop && !fn_[root].has(Flags::kNsw) && std::ranges::count(leaves_, 0, rank) > 1;
    std::ranges::stable_sort(leaves_, {}, rank);
    return gains;
  }

  void rebuild(InstId root) {
    Builder builder(context_.edit, root);
    const Opcode op = family_of(root);
    Value result = fn_.constants().zero(fn_[root].type);
    for (const Leaf& leaf : leaves_) {
      const bool starts = &leaf == leaves_.data() && !leaf.is_negated;
      result = starts ? leaf.value : builder.binary(leaf.is_negated ? Opcode::kSub : op, result, leaf.value);
    }
    context_.edit.replace(root, result);
    context_.count({"reassociate", "trees reordered"});
  }

  PassContext& context_;
  const Function& fn_;
  IdSet<InstId> is_inner_;
  std::vector<Leaf> leaves_;
  size_t depth_ = 0;
};

}  // namespace

void run_reassociate(PassContext& context) { context.reuse<Reassociator>().run(); }

}  // namespace theriac
