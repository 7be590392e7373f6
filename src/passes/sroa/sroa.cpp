// Scalar replacement of aggregates, and mem2reg as its simplest case.
//
// An alloca whose address is only loaded from, stored to, copied and filled at constant offsets is cut
// at the borders of those accesses, and each part that has a scalar type becomes SSA values. This is
// sound because nothing else can see the memory. Cutting a copy gives the alloca at its other end new
// accesses, so one scan of the function serves a whole chain of copies.
//
// A copy moves each byte with its own poison, while a scalar is poison as a whole. So a part that is copied
// in and out again does not travel as the scalar that the program also reads from it. It travels in a byte
// type, and util/byte_retyper.h finds the scalars. Before LLVM 23 it travels as `<N x i8>`, or, if it is
// larger or a vector, is frozen as it comes in. A function that may use no vectors keeps such a part in
// memory, and one with a freezing load keeps all its copies.
#include "ir/debug_info.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/sroa/slice_rewriter.h"
#include "passes/util/byte_retyper.h"

namespace theriac {
namespace sroa {
namespace {

// A larger aggregate is not loaded or stored one scalar at a time.
constexpr uint64_t kMaxMembers = 64;

// Counts nested aggregates too, and stops counting above the limit.
uint64_t count_members(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  uint64_t count = 1;
  for (uint64_t i = 0; type.is_aggregate() && i < type.element_count() && count <= kMaxMembers; ++i)
    count += count_members(types, type.element_at(i));
  return count;
}

class Replacer {
 public:
  explicit Replacer(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), slots_(context), variables_(context) {}

  void run(bool may_split) {
    context_.remove_unreachable_blocks();
    slots_.collect(may_split);
    if (slots_.size() == 0) return;
    rewritten_.clear();
    obsolete_.clear();
    for (uint32_t i = 0, count = slots_.size(); i < count; ++i) {
      if (slots_[i].other_uses == 0 && !promote_whole(slots_[i]) && may_split) enqueue(slots_[i]);
    }
    split_queued_slots();
    variables_.promote_all();
    for (const auto& [id, result] : obsolete_) {
      if (result) {
        edit_.replace(id, result);
      } else {
        edit_.erase(id);
      }
    }
    retype_bytes();
  }

 private:
  struct Obsolete {
    InstId id;
    Value result;
  };

  void retype_bytes() {
    if (pending_.empty() && slots_.byte_stores.empty()) return;
    ByteRetyper retyper(edit_);
    for (const auto& [placeholder, bytes, offset] : pending_)
      edit_.replace(placeholder,
                    retyper.extract(fn_.resolve(bytes), offset, fn_[placeholder].type, placeholder));
    pending_.clear();
    for (const InstId store : slots_.byte_stores) {
      if (!fn_.is_erased(store)) retyper.retype_store(store);
    }
    retyper.erase_dead_phis();
  }

  void enqueue(Slot& slot) {
    if (!slot.is_queued) queue_.push_back(&slot);
    slot.is_queued = true;
  }

  // The parts of such an access are reached through vectors.
  bool is_accessed_in_byte_type(const Slot& slot) const {
    return std::ranges::any_of(slot.slices, [&](const Slice& slice) {
      return fn_.types().has_byte_lanes(slice.type) && slice.end - slice.begin > 1;
    });
  }

  // Slots without a typed access wait, because the other end of a copy may yet give them one.
  void split_queued_slots() {
    size_t next_untyped = 0;
    while (!queue_.empty() || next_untyped < untyped_.size()) {
      const bool is_final = queue_.empty();
      Slot& slot = is_final ? *untyped_[next_untyped++] : *queue_.front();
      if (!is_final) queue_.pop_front();
      slot.is_queued = false;
      if (slot.is_gone || slot.other_uses != 0) continue;
      std::erase_if(slot.slices, [&](const Slice& slice) { return rewritten_.contains(slice.inst); });
      if (promote_whole(slot)) continue;
      if (slots_.reads_single_bits() && std::ranges::any_of(slot.slices, &Slice::is_copy)) continue;
      if (fn_.attributes().has(Attribute::kNoImplicitFloat) && is_accessed_in_byte_type(slot)) continue;
      if (is_final || std::ranges::any_of(slot.slices, &Slice::is_typed)) {
        split(slot, is_final);
      } else {
        untyped_.push_back(&slot);
      }
      for (Slot* changed : slots_.changed) enqueue(*changed);
      slots_.changed.clear();
    }
    untyped_.clear();
  }

  // The instruction stays until the end, as the place of what was put before it.
  void retire(InstId id, Value result = {}) {
    if (rewritten_.insert(id)) obsolete_.push_back({id, result});
  }

  void retire(Slot& slot) {
    slot.is_gone = true;
    retire(slot.alloca);
  }

  Variable& add_variable(const Slot& slot, TypeId type, uint32_t offset, uint32_t size) {
    Variable& variable = variables_.add(type, fn_.name(slot.alloca), slot.is_in_program_order);
    for (DebugRecord record : slot.declarations) {
      record.expression = expression_for_piece(fn_.module().metadata, record, offset, size, slot.size);
      record.kind = DebugRecord::Kind::kValue;
      if (record.expression) variable.descriptions.push_back(record);
    }
    return variable;
  }

  bool promote_whole(Slot& slot) {
    TypeId type;
    for (const Slice& slice : slot.slices) {
      if (!slice.is_access()) continue;
      if (!slice.is_typed() || slice.begin != 0 || (type && slice.type != type)) return false;
      type = slice.type;
    }
    Variable* variable =
        type ? &add_variable(slot, type, 0, static_cast<uint32_t>(fn_.types()[type].alloc_size())) : nullptr;
    for (const Slice& slice : slot.slices) {
      if (slice.kind == Slice::Kind::kLoad) {
        variable->accesses.push_back({.place = slice.inst, .load = slice.inst});
        continue;
      }
      if (slice.kind == Slice::Kind::kStore)
        variable->accesses.push_back({.place = slice.inst, .stored = StoreRef(fn_, slice.inst).value()});
      // A new lifetime forgets the last, which spares loops a phi.
      if (slice.kind == Slice::Kind::kLifetimeStart && variable != nullptr)
        variable->accesses.push_back({.place = slice.inst, .stored = fn_.constants().undef(type)});
      retire(slice.inst);
    }
    retire(slot);
    return true;
  }

  bool expand_aggregates(Slot& slot) {
    const auto is_aggregate = [&](const Slice& slice) {
      return slice.is_typed() && fn_.types()[slice.type].is_aggregate();
    };
    SmallVector<Slice> aggregates;
    std::ranges::copy_if(slot.slices, std::back_inserter(aggregates), is_aggregate);
    if (std::ranges::any_of(aggregates, [&](const Slice& slice) {
          return count_members(fn_.types(), slice.type) > kMaxMembers;
        }))
      return false;
    std::erase_if(slot.slices, is_aggregate);
    for (const Slice& slice : aggregates)
      retire(slice.inst, SliceRewriter(edit_, slots_, pending_, slice).expand());
    return true;
  }

  InstId add_alloca(const Slot& slot, const Partition& partition) {
    const AllocaInfo info{fn_.types().array(kI8, partition.size()),
                          fn_[slot.alloca].allocation().align.at_offset(partition.begin)};
    const InstId alloca =
        edit_.create({.op = Opcode::kAlloca, .type = fn_[slot.alloca].type, .extra = info.pack()},
                     {Value::small(32, 1)}, fn_.annotations(slot.alloca));
    edit_.insert_before(slot.alloca, alloca);
    Slot& part = slots_.add_slot(alloca, partition.size());
    for (DebugRecord record : slot.declarations) {
      record.expression =
          expression_for_piece(fn_.module().metadata, record, partition.begin, partition.size(), slot.size);
      if (!record.expression) continue;
      const Value address = alloca;
      part.declarations.push_back(record);
      edit_.insert_record(fn_.entry(), alloca, edit_.create_record(record, {&address, 1}));
    }
    return alloca;
  }

  void split(Slot& slot, bool is_final) {
    if (!expand_aggregates(slot)) return;
    const std::span<Partition> partitions = partitioner_.run(fn_, slot, is_final, slots_.uses_byte_types());
    if (partitions.empty() || (partitions.size() == 1 && partitions[0].is_read && !partitions[0].type))
      return;
    for (Partition& partition : partitions) {
      if (!partition.is_read) continue;
      if (partition.type) {
        partition.variable = &add_variable(slot, partition.type, partition.begin, partition.size());
      } else {
        partition.alloca = add_alloca(slot, partition);
      }
    }
    for (const Slice& slice : slot.slices)
      retire(slice.inst, SliceRewriter(edit_, slots_, pending_, slice).rewrite(partitions));
    retire(slot);
    context_.count({"sroa", "allocas split"});
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  StackSlots slots_;
  Variables variables_;
  Partitioner partitioner_;
  std::deque<Slot*> queue_;
  std::vector<Slot*> untyped_;
  IdSet<InstId> rewritten_;
  std::vector<Obsolete> obsolete_;
  std::vector<PendingScalar> pending_;
};

}  // namespace
}  // namespace sroa

void run_mem2reg(PassContext& context) { context.reuse<sroa::Replacer>().run(false); }

void run_sroa(PassContext& context) { context.reuse<sroa::Replacer>().run(true); }

}  // namespace theriac
