// Moves what several predecessors of a block do last into that block, as one instruction.
//
//   a:  call @put(ptr %s, i8 1)              a:  br join
//       br join                              b:  br join
//   b:  call @put(ptr %s, i8 2)      =>   join:  %c = phi [1, a], [2, b]
//       br join                                  call @put(ptr %s, i8 %c)
//
// Every path does what it did before, in the same order. One operand may differ, and becomes a phi. If only
// some of the predecessors agree, they get a block of their own, which is worth it for a call or a store.
// Returns count as predecessors of one exit.
//
// A phi hides constants and addresses from other passes, so this runs late.
#include <ranges>

#include "cfg/dominators.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"
#include "passes/util/twins.h"

namespace theriac {
namespace {

// Each predecessor of a block is compared with this many others.
constexpr size_t kMaxSinkLeaders = 8;
// The groups of predecessors that one block is searched for.
constexpr unsigned kMaxSinkGroups = 4;
// The instructions that one group may share. Each may leave a phi, which takes a register and which the next
// must step over.
constexpr unsigned kMaxSunkRows = 32;

class CommonCodeSinker {
 public:
  explicit CommonCodeSinker(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    if (fn_.block_count() < 3) return;
    context_.remove_unreachable_blocks();
    const DominatorTree& order = context_.analyses.dominators();
    joins_.clear();
    SmallVector<BlockId> returning;
    for (const BlockId block : order.reverse_postorder()) {
      if (has_movable_return(fn_, block)) returning.push_back(block);
      // What ends a loop's body must not move to its header.
      const auto comes_back = [&](Edge edge) { return order.goes_back(edge.block, block); };
      if (fn_.predecessors(block).size() > 1 && !fn_.is_exception_pad(block) &&
          std::ranges::none_of(fn_.predecessors(block), comes_back))
        joins_.push_back(block);
    }
    for (const BlockId join : joins_) {
      for (unsigned group = 0; group < kMaxSinkGroups && sink_into(join) != join;) ++group;
    }
    if (const Row row = find_row(returning, true); !row.empty())
      sink_into(join_returns(edit_, blocks_of(row)));
  }

 private:
  // The last instructions of several blocks.
  using Row = SmallVector<InstId>;

  SmallVector<BlockId> blocks_of(const Row& row) const {
    SmallVector<BlockId> blocks;
    for (const InstId id : row) blocks.push_back(fn_[id].block);
    return blocks;
  }

  InstId last_of(BlockId block) const { return fn_.previous(fn_.terminator(block)); }

  // The phi after the block, or its `ret`, if that is the only user of the instruction.
  InstId receiver_of(InstId id) const {
    const BlockId block = fn_[id].block;
    if (fn_[id].use_count != 1) return {};
    if (const std::optional<ReturnRef> exit = as<ReturnRef>(fn_, fn_.terminator(block)))
      return exit->value() == id ? exit->id() : InstId{};
    const Edge edge = fn_.successors(block)[0];
    for (const InstId phi : fn_.phis(edge.block)) {
      if (fn_.operand(phi, edge.index) == id) return phi;
    }
    return {};
  }

  // The back end folds a constant or a sum into an access, but cannot do that with a phi of them.
  bool is_plain_address(InstId access, Value address) const {
    const Opcode op = fn_.op_of(address);
    if (op == Opcode::kArgument) return !attributes_of_argument(fn_, address).has(Attribute::kSwiftError);
    if (op != Opcode::kGetElementPtr) return address.is_local() && op != Opcode::kAlloca;
    return address == fn_.previous(access) && fn_.has_one_use(address);
  }

  bool may_vary(InstId id, uint32_t position) const {
    const Opcode op = fn_[id].op;
    const Value operand = fn_.operand(id, position);
    if (const std::optional<AccessRef> access = as<AccessRef>(fn_, id))
      return position != access->address_position() || is_plain_address(id, operand);
    if (op == Opcode::kCall) {
      const CallRef call(fn_, id);
      return position > 0 && !call.is_inline_asm() && !fn_.module()[call.callee()].is_intrinsic() &&
             !call.flags(parameter_slot(position - 1))
                  .has_any({Attribute::kSwiftError, Attribute::kInAlloca, Attribute::kPreallocated});
    }
    if (is_integer_division(op) || op == Opcode::kMul || op == Opcode::kFDiv) return !operand.is_constant();
    return is_binary(op) || is_compare(op) || is_cast(op) || op == Opcode::kSelect || position == 0;
  }

  // Adds the instruction to the row if it does the same. `varying` is the one position at which they may
  // differ.
  void try_to_add(Row& row, std::optional<uint32_t>& varying, InstId id) const {
    const InstId leader = row[0];
    if (!have_same_operation(fn_, leader, id) || fn_.operand_count(leader) != fn_.operand_count(id) ||
        fn_[leader].use_count != fn_[id].use_count)
      return;
    std::optional<uint32_t> position = varying;
    for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
      const Value theirs = fn_.operand(leader, i);
      const Value own = fn_.operand(id, i);
      if (theirs == own) continue;
      if (position.value_or(i) != i || fn_.type_of(theirs) != fn_.type_of(own) || !may_vary(leader, i) ||
          !may_vary(id, i) || !may_be_phi(fn_.type_of(own)))
        return;
      const std::optional<AccessRef> access = as<AccessRef>(fn_, id);
      if (access && access->address_position() == i && !differ_only_in_base(theirs, own)) return;
      position = i;
    }
    const InstId receiver = receiver_of(id);
    if (fn_[id].use_count != 0 && (!receiver || !receiver_of(leader) ||
                                   (fn_[receiver].op == Opcode::kPhi && receiver != receiver_of(leader))))
      return;
    varying = position;
    row.push_back(id);
  }

  bool may_be_phi(TypeId type) const {
    const Type& scalar = fn_.types()[fn_.types().scalar(type)];
    return scalar.is_integer() || scalar.is_float() || scalar.is_pointer();
  }

  bool differ_only_in_base(Value a, Value b) const {
    const std::optional<GepRef> first = as<GepRef>(fn_, a);
    const std::optional<GepRef> second = as<GepRef>(fn_, b);
    if (!first || !second) return !first && !second;
    return fn_[a.inst()].extra == fn_[b.inst()].extra &&
           std::ranges::equal(first->indices(), second->indices());
  }

  // Empty if no two of the blocks end alike. A row that leaves blocks out needs a new one.
  Row find_row(std::span<const BlockId> blocks, bool needs_block) const {
    for (size_t first = 0; first + 1 < blocks.size() && first < kMaxSinkLeaders; ++first) {
      const InstId leader = last_of(blocks[first]);
      const Opcode op = fn_[leader].op;
      if (!is_pure(op) && op != Opcode::kLoad && op != Opcode::kStore && op != Opcode::kCall) continue;
      Row row = {leader};
      std::optional<uint32_t> varying;
      for (const BlockId block : blocks.subspan(first + 1)) try_to_add(row, varying, last_of(block));
      const bool is_large =
          op == Opcode::kStore || (op == Opcode::kCall && !LifetimeRef::matches(fn_, leader));
      if (row.size() > 1 && (is_large || (row.size() == blocks.size() && !needs_block))) return row;
    }
    return {};
  }

  // Returns the block that was sunk into last.
  BlockId sink_into(BlockId join) {
    for (unsigned rows = 0; rows < kMaxSunkRows; ++rows) {
      SmallVector<BlockId> jumping;
      for (const Edge edge : fn_.predecessors(join)) {
        if (ends_in_jump(fn_, edge.block)) jumping.push_back(edge.block);
      }
      const Row row = find_row(jumping, jumping.size() != fn_.predecessors(join).size());
      if (row.empty()) return join;
      if (row.size() != fn_.predecessors(join).size()) {
        SmallVector<Edge> edges;
        for (const BlockId block : blocks_of(row)) edges.push_back({block, 0});
        join = split_predecessors(edit_, join, edges);
      }
      sink(row, join);
    }
    return join;
  }

  void sink(const Row& row, BlockId join) {
    const InstId receiver = receiver_of(row[0]);
    const InstId common = edit_.clone(row[0]);
    edit_.insert_before(fn_.first_insertion_point(join), common);
    for (uint32_t i = 0; i < fn_.operand_count(common); ++i) {
      const Value first = fn_.operand(common, i);
      if (std::ranges::all_of(row, [&](InstId id) { return fn_.operand(id, i) == first; })) continue;
      const InstId phi = edit_.create_phi(join, fn_.type_of(first));
      for (const InstId id : row)
        edit_.set_operand(phi, fn_.successors(fn_[id].block)[0].index, fn_.operand(id, i));
      edit_.set_operand(common, i, phi);
    }
    if (receiver) edit_.replace(receiver, common);
    // The block's first debug records tell the state after the instruction, and may name its result.
    edit_.move_records(join, fn_.previous(common), join, common);
    for (const InstId id : row) {
      prepare_to_merge(edit_, common, id);
      edit_.erase(id);
    }
    context_.count({"sink-common", "instructions shared"});
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  std::vector<BlockId> joins_;
};

}  // namespace

void run_sink_common(PassContext& context) { context.reuse<CommonCodeSinker>().run(); }

}  // namespace theriac
