// Merges blocks that do the same and then go to the same places. Inlining leaves many: a failed check and a
// landing pad that calls `terminate` for each copy of a callee, and the same cleanup for each way out.
//
//   a:  call @fail(ptr @message)             a:  call @fail(ptr @message)
//       unreachable                    =>        unreachable
//   b:  call @fail(ptr @message)
//       unreachable
//
// Two blocks are twins if their instructions match one by one, each operand being either the same value or
// the matching instruction, and if they give their successors' phis matching values. Their own phis may
// differ, since those are joined. Every path then does what it did before, and an operand from outside
// dominated both twins, so it dominates the one that is left. Nothing else may use a twin's values.
//
// Blocks are hashed in postorder, so that a merge can make twins of the predecessors, and a whole chain goes
// in one linear pass.
#include "passes/scalar/merge_blocks.h"

#include <ranges>

#include "base/hash.h"
#include "base/hash_map.h"
#include "cfg/dominators.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "passes/pass.h"
#include "passes/util/flags_and_metadata.h"
#include "passes/util/twins.h"

namespace theriac {
namespace {

class TwinMerger {
 public:
  explicit TwinMerger(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    if (fn_.block_count() < 3) return;
    context_.remove_unreachable_blocks();
    // Merging keeps the order of the blocks that are still to come, which is all that is asked of the tree.
    const DominatorTree& order = context_.analyses.dominators();
    first_with_hash_.clear();
    positions_.clear();
    merged_.clear();
    for (const BlockId block : std::views::reverse(order.reverse_postorder())) {
      if (!may_have_twin(block, order)) continue;
      const auto [first, is_new] = first_with_hash_.insert(hash(block), block);
      if (is_new || !are_twins(*first, block) || !may_redirect(block, *first) || !is_self_contained(block) ||
          (!merged_.contains(*first) && !is_self_contained(*first)))
        continue;
      merge(*first, block);
      context_.count({"merge-blocks", "blocks merged"});
    }
  }

 private:
  // A latch stays apart from its twin, which is the guard that rotation has made of it.
  bool may_have_twin(BlockId block, const DominatorTree& order) const {
    return block != fn_.entry() && !fn_.address_label(block) &&
           std::ranges::all_of(fn_.successors(block), [&](Edge edge) {
             return fn_.predecessors(edge.block).size() > 1 && !order.goes_back(block, edge.block);
           });
  }

  // What stands for an operand when blocks are compared: its position if it is in the block, or else itself.
  uint64_t key(BlockId block, Value value) const {
    return fn_.block_of(value) == block ? uint64_t{positions_.get(value.inst())} << 32 : value.bits();
  }

  uint64_t hash(BlockId block) {
    uint64_t state = 0;
    uint32_t position = 0;
    for (const InstId id : fn_.insts(block)) {
      const Inst& inst = fn_[id];
      positions_[id] = ++position;
      state = hash_mix(state, uint64_t{inst.type.index()} << 8 | static_cast<uint8_t>(inst.op));
      if (inst.op == Opcode::kPhi) continue;
      state = hash_mix(state, inst.extra);
      for (const Value operand : fn_.operands(id)) state = hash_mix(state, key(block, operand));
    }
    for (const Edge edge : fn_.successors(block)) {
      state = hash_mix(state, edge.block.index());
      for (const InstId phi : fn_.phis(edge.block))
        state = hash_mix(state, key(block, fn_.operand(phi, edge.index)));
    }
    return state;
  }

  bool may_stand_for(InstId a, InstId b) const {
    const Inst& inst = fn_[a];
    if (inst.op == Opcode::kPhi) return fn_[b].op == Opcode::kPhi && inst.type == fn_[b].type;
    return have_same_operation(fn_, a, b) &&
           std::ranges::equal(fn_.operands(a), fn_.operands(b), [&](Value left, Value right) {
             return key(inst.block, left) == key(fn_[b].block, right);
           });
  }

  bool are_twins(BlockId a, BlockId b) const {
    // Only the last instruction is a terminator, so blocks that match end together.
    for (InstId left = fn_.first(a), right = fn_.first(b); left;
         left = fn_.next(left), right = fn_.next(right)) {
      if (!may_stand_for(left, right)) return false;
    }
    return std::ranges::equal(fn_.successors(a), fn_.successors(b), [&](Edge left, Edge right) {
      if (left.block != right.block) return false;
      for (const InstId phi : fn_.phis(left.block)) {
        if (key(a, fn_.operand(phi, left.index)) != key(b, fn_.operand(phi, right.index))) return false;
      }
      return true;
    });
  }

  // Whether only the block itself and the phis along its edges use its values.
  bool is_self_contained(BlockId block) const {
    uint32_t other_uses = 0;
    const auto discount = [&](Value value) { other_uses -= fn_.block_of(value) == block ? 1 : 0; };
    for (const InstId id : fn_.insts(block)) {
      other_uses += fn_[id].use_count;
      if (fn_[id].op != Opcode::kPhi) std::ranges::for_each(fn_.operands(id), discount);
    }
    for (const Edge edge : fn_.successors(block)) {
      for (const InstId phi : fn_.phis(edge.block)) discount(fn_.operand(phi, edge.index));
    }
    return other_uses == 0;
  }

  // All edges between two blocks must give a phi the same operand.
  bool may_redirect(BlockId from, BlockId to) const {
    return std::ranges::all_of(fn_.predecessors(from), [&](Edge edge) {
      return (ends_in_branch(fn_, edge.block) || fn_[fn_.terminator(edge.block)].op == Opcode::kInvoke) &&
             (!fn_.has_phis(to) || (fn_.successors(edge.block).size() <= 2 &&
                                    std::ranges::count(fn_.successors(edge.block), to, &Edge::block) == 0));
    });
  }

  // A variable that either twin describes has no one value afterwards.
  void forget_variables(Function::RecordRange records) {
    for (const RecordId id : records) {
      const DebugRecord record = fn_[id];
      if (record.kind != DebugRecord::Kind::kValue && record.kind != DebugRecord::Kind::kAssign) continue;
      SmallVector<Value> operands(fn_.operands(id));
      const size_t count = operands.size() - (record.kind == DebugRecord::Kind::kAssign ? 1 : 0);
      for (size_t i = 0; i < count; ++i) {
        // An empty node already says that the value is gone.
        const TypeId type = fn_.type_of(operands[i]);
        if (type != kMetadataType) operands[i] = fn_.constants().poison(type);
      }
      edit_.set_record(id, record, operands);
    }
  }

  void forget_variables(BlockId block) {
    if (!fn_.has_records()) return;
    forget_variables(fn_.leading_records(block));
    for (const InstId id : fn_.insts(block)) forget_variables(fn_.records_after(id));
  }

  void merge(BlockId kept, BlockId twin) {
    if (merged_.insert(kept)) forget_variables(kept);
    forget_variables(twin);
    edit_.move_records(twin, {}, kept, {});
    for (InstId left = fn_.first(kept), right = fn_.first(twin); left;
         left = fn_.next(left), right = fn_.next(right)) {
      prepare_to_merge(edit_, left, right);
      edit_.move_records(twin, right, kept, left);
    }
    while (!fn_.predecessors(twin).empty()) {
      SmallVector<Value> values;
      for (const InstId phi : fn_.phis(twin)) values.push_back(fn_.operand(phi, fn_.operand_count(phi) - 1));
      const Edge source = fn_.predecessors(twin).back();
      const uint32_t position = edit_.redirect_edge(source.block, source.index, kept);
      size_t next = 0;
      for (const InstId phi : fn_.phis(kept)) edit_.set_operand(phi, position, values[next++]);
    }
    edit_.erase_block(twin);
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  HashMap<uint64_t, BlockId> first_with_hash_;
  SparseTable<InstId, uint32_t> positions_;  // in their blocks, from one
  IdSet<BlockId> merged_;
};

}  // namespace

void run_merge_blocks(PassContext& context) { context.reuse<TwinMerger>().run(); }

}  // namespace theriac
