// Shortens chains of copies, in two ways. A copy from what another copy or a memset just wrote goes to the
// origin instead, which often leaves the first one dead:
//
//   memcpy(tmp, a); memcpy(b, tmp)       =>    memcpy(tmp, a); memcpy(b, a)
//
// That needs the origin to be unchanged and still allocated. The result is a memmove unless the two ends are
// known to be apart.
//
// And a temporary that is filled and then copied to its destination is built there in the first place, which
// LLVM calls the call slot optimization:
//
//   make(tmp); memcpy(out, tmp)          =>    make(out)
//
// The destination is then written earlier than before. So it must be writable and private to this function,
// nothing in between may touch it, and nobody may see it if control leaves before the place of the copy. The
// temporary's address must not be kept or compared, since the two objects become one.
//
// Only straight paths are followed, and stores are not merged into memsets. For copies of constants, see
// constant_copies.cpp.
#include "analysis/clobbers.h"
#include "analysis/dereferenceable.h"
#include "analysis/library.h"
#include "analysis/use_index.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/memory/constant_copies.h"
#include "passes/memory/offset_address.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace {

// The instructions between a temporary's beginning and its copy.
constexpr unsigned kMaxDistance = 200;
// The blocks and markers through which the lifetime of a destination is followed.
constexpr size_t kMaxLifetimeSize = 512;

class CopyOptimizer {
 public:
  explicit CopyOptimizer(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    copies_.clear();
    written_bases_.clear();
    for (const BlockId block : fn_.blocks()) {
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
        const Intrinsic intrinsic = intrinsic_of(fn_, id);
        if (is_memory_intrinsic(intrinsic))
          written_bases_[base_of(MemIntrinsicRef(fn_, id).destination())] = true;
        if ((intrinsic == Intrinsic::kMemCpy || intrinsic == Intrinsic::kMemMove) &&
            !CallRef(fn_, id).is_volatile())
          copies_.push_back(id);
      }
    }
    read_constants_in_place(context_, copies_);
    std::erase_if(copies_, [&](InstId copy) { return fn_.is_erased(copy); });
    if (copies_.empty()) return;
    alias_ = &context_.analyses.alias();
    if (std::ranges::any_of(copies_, [&](InstId copy) { return may_continue_chain(MemCpyRef(fn_, copy)); })) {
      memory_ = &context_.analyses.memory_ssa();
      walker_ = &context_.analyses.clobbers();
    }
    for (const InstId copy : copies_) forward(MemCpyRef(fn_, copy));
    edit_.erase_dead();

    // Each object takes part once, so that the index of uses stays true where it is read.
    touched_.clear();
    uses_ = nullptr;
    for (const InstId copy : copies_) {
      if (!fn_.is_erased(copy) && intrinsic_of(fn_, copy) == Intrinsic::kMemCpy) build_in_place(copy);
    }
  }

 private:
  Value base_of(Value pointer) const { return OffsetAddress(fn_, pointer).base; }
  // Most functions have no such copy, and so need no MemorySSA.
  bool may_continue_chain(MemCpyRef copy) const { return written_bases_.contains(base_of(copy.source())); }

  // A copy moves bytes of any type, whatever its tags say.
  MemoryLocation written_by(InstId call) const { return location_of(fn_, call).without_tags(); }
  MemoryLocation read_by(MemCpyRef copy) const { return {copy.source(), written_by(copy.id()).size}; }

  // The instruction keeps its id, and so its place in MemorySSA.
  void become(InstId copy, InstId model) {
    edit_.set_operation(copy, fn_[model].operation());
    edit_.set_operands(copy, SmallVector<Value>(fn_.operands(model)));
    edit_.set_attachments(copy, {});
    edit_.erase(model);
  }

  // Fails if the copy would then need a function of the library that it may not call.
  bool set_source(MemCpyRef copy, Value source, Align align) {
    const MemoryLocation to = written_by(copy.id());
    const bool may_overlap = alias_->alias(to, {source, to.size}) != AliasResult::kNo;
    const bool is_same_function = may_overlap == (copy.intrinsic() == Intrinsic::kMemMove) &&
                                  fn_.type_of(source) == fn_.type_of(copy.source());
    if (!is_same_function &&
        !may_call_library(fn_, may_overlap ? Library::kMemmove : Library::kMemcpy, {to.address, source}))
      return false;
    become(copy.id(),
           Builder(edit_, copy.id())
               .transfer(may_overlap ? Intrinsic::kMemMove : Intrinsic::kMemCpy, copy.destination(),
                         copy.destination_align(), source, align, copy.length()));
    return true;
  }

  void forward(MemCpyRef copy) {
    const InstId id = copy.id();
    if (copy.intrinsic() == Intrinsic::kMemMove &&
        alias_->alias(written_by(id), read_by(copy)) == AliasResult::kNo)
      set_source(copy, copy.source(), copy.source_align());
    const MemoryLocation source = read_by(copy);
    if (!source.has_size() || !may_continue_chain(copy) || !memory_->access_of(id)) return;
    const AccessId state = memory_->defining_access(memory_->access_of(id));
    const AccessId clobber = walker_->clobber(state, source);
    const InstId writer = memory_->inst(clobber);
    if (!writer || !MemIntrinsicRef::matches(fn_, writer) || MemIntrinsicRef(fn_, writer).is_volatile())
      return;
    const MemoryLocation written = written_by(writer);
    const std::optional<uint32_t> position =
        OffsetAddress(fn_, source.address).position_in({fn_, written.address}, source.size, written.size);
    if (!written.has_size() || !position) return;

    Builder builder(edit_, id);
    if (const std::optional<MemSetRef> fill = as<MemSetRef>(fn_, writer)) {
      if (!may_call_library(fn_, Library::kMemset, {copy.destination()})) return;
      become(id, builder.fill(copy.destination(), copy.destination_align(), fill->byte(), copy.length()));
    } else {
      const MemCpyRef earlier(fn_, writer);
      const AccessId changed = walker_->clobber(state, read_by(earlier));
      if (changed == clobber || !memory_->dominates(changed, clobber) ||
          !stays_allocated(fn_, earlier.source(), writer, id))
        return;
      const Value origin = builder.pointer_add(earlier.source(), *position, Flags::kInBounds | Flags::kNusw);
      edit_.suspect_dead(origin);
      if (!set_source(copy, origin, earlier.source_align().at_offset(*position))) return;
    }
    context_.count({"memcpyopt", "copies forwarded"});
  }

  // Counts the uses of the temporary's address other than lifetime markers, which it lists. Fails if the
  // address may be kept or compared.
  std::optional<uint32_t> find_uses(InstId temporary) {
    markers_.clear();
    users_.clear();
    uint32_t count = 0;
    SmallVector<InstId> pointers = {temporary};
    for (size_t i = 0; i < pointers.size(); ++i) {
      for (const auto [user, position] : (*uses_)[pointers[i]]) {
        const Opcode op = fn_[user].op;
        if (fn_.is_erased(user)) continue;
        if (is_lifetime_marker(intrinsic_of(fn_, user))) {
          markers_.push_back(user);
          continue;
        }
        if (op == Opcode::kGetElementPtr) pointers.push_back(user);
        const bool keeps_nothing = op == Opcode::kGetElementPtr || op == Opcode::kLoad ||
                                   (op == Opcode::kStore && position == StoreRef::kAddress) ||
                                   (is_call_like(op) && position - 1 < CallRef(fn_, user).argument_count() &&
                                    CallRef(fn_, user).captures(position - 1) == Captures::none());
        if (!keeps_nothing || fn_[user].has(Flags::kVolatile)) return std::nullopt;
        count += users_.insert(user) ? 1 : 0;
      }
    }
    return count;
  }

  InstId before(InstId id) const {
    const BlockId from = fn_.single_predecessor(fn_[id].block);
    return fn_.previous(id) || !from ? fn_.previous(id) : fn_.terminator(from);
  }

  // All uses of the temporary must lie on the straight path to the copy, and nothing on that path may
  // touch the destination, or leave for where the early writes could be seen.
  void build_in_place(InstId copy) {
    const InstId temporary = fn_.as(Opcode::kAlloca, MemCpyRef(fn_, copy).source());
    const MemoryLocation destination = written_by(copy);
    const OffsetAddress target(fn_, destination.address);
    if (!temporary || !target.base.is_local() || target.base == temporary || touched_.contains(temporary) ||
        touched_.contains(target.base.inst()) || !is_static_alloca(fn_, temporary) ||
        allocated_size(fn_, temporary) != destination.size ||
        fn_.type_of(target.base) != fn_[temporary].type || !is_private(target.base.inst()) ||
        !is_dereferenceable(fn_, destination.address, destination.size, fn_[temporary].allocation().align,
                            copy))
      return;
    if (uses_ == nullptr) uses_ = &context_.analyses.uses();
    const std::optional<uint32_t> use_count = find_uses(temporary);
    if (!use_count) return;
    const bool is_on_stack = fn_.op_of(target.base) == Opcode::kAlloca;
    const bool dies_with_frame = alias_->is_lost_on_nonlocal_exit(target.base);
    InstId birth;  // of the destination, if that lies on the path
    bool may_leave = false;
    InstId first = copy;
    uint32_t remaining = *use_count - 1;
    for (unsigned distance = 0; remaining > 0; ++distance) {
      first = before(first);
      if (!first || distance > kMaxDistance) return;
      remaining -= users_.contains(first) ? 1 : 0;
      may_leave |= is_terminator(fn_[first].op) || (!dies_with_frame && !effects(fn_, first).falls_through());
      if (intrinsic_of(fn_, first) == Intrinsic::kLifetimeStart &&
          LifetimeRef(fn_, first).object() == target.base && !birth) {
        birth = first;
      } else if (effects(fn_, first).touches_memory() &&
                 alias_->mod_ref(first, destination) != ModRef::kNone) {
        return;
      }
    }
    // In a loop, a temporary without markers keeps what the last iteration left.
    const bool is_fresh = fn_[first].block == fn_.entry() || starts_life_before(first);
    if (first == copy || !is_fresh ||
        (birth ? may_be_alive_at(target.base.inst(), first)
               : may_leave && !is_dead_on_unwind(target.base.inst(), first, copy)))
      return;

    if (birth) edit_.move_before(first, birth);
    if (is_on_stack && fn_[first].block == fn_.entry() && fn_.comes_before(first, target.base.inst()))
      edit_.move_before(fn_.first(fn_.entry()), target.base.inst());
    const Value address =
        Builder(edit_, first).pointer_add(target.base, target.offset, Flags::kInBounds | Flags::kNusw);
    // Types and scopes described the accesses to a separate object. Those in a callee matter once it is
    // inlined, unless the copy is the assignment of a struct, whose two ends have one type.
    const bool may_change_type = !fn_.attachment(copy, AttachmentKind::kTbaaStruct);
    for (InstId id = copy; id != before(first); id = before(id)) {
      for (const AttachmentKind kind : {AttachmentKind::kTbaa, AttachmentKind::kTbaaStruct,
                                        AttachmentKind::kAliasScope, AttachmentKind::kNoAlias}) {
        if (users_.contains(id)) edit_.set_attachment(id, kind, {});
      }
      if (users_.contains(id) && may_change_type) distrust_callee_types(edit_, id);
    }
    for (const InstId marker : markers_) edit_.erase(marker);
    edit_.erase(copy);
    edit_.replace(temporary, address);
    touched_.insert(target.base.inst());
    alias_->forget_escapes();
    context_.count({"memcpyopt", "temporaries built in place"});
  }

  // Writable, and seen by nobody else meanwhile.
  bool is_private(InstId object) const {
    if (fn_[object].op != Opcode::kArgument) return is_static_alloca(fn_, object);
    const AttributeSet& attributes = attributes_of_argument(fn_, object);
    return attributes.has(Attribute::kNoAlias) && attributes.has(Attribute::kWritable);
  }

  // The only way off the path is by unwinding out of the function, after which nobody reads it.
  bool is_dead_on_unwind(InstId object, InstId first, InstId copy) const {
    return fn_[first].block == fn_[copy].block && fn_[object].op == Opcode::kArgument &&
           attributes_of_argument(fn_, object).has(Attribute::kDeadOnUnwind);
  }

  // A `lifetime.start` may also start a living object afresh. Moving that one up would wipe bytes in use.
  bool may_be_alive_at(InstId object, InstId place) {
    SmallVector<InstId> alive_from;
    SmallVector<InstId> ends;
    for (const Use use : (*uses_)[object]) {
      if (fn_.is_erased(use.user) || !LifetimeRef::matches(fn_, use.user)) continue;
      (LifetimeRef(fn_, use.user).is_start() ? alive_from : ends).push_back(use.user);
    }
    entered_.clear();
    for (size_t i = 0; i < alive_from.size(); ++i) {
      if (alive_from.size() + ends.size() > kMaxLifetimeSize) return true;
      const InstId from = alive_from[i];
      const BlockId block = fn_[from].block;
      const auto follows = [&](InstId id) {
        return fn_[id].block == block && (id == from || fn_.comes_before(from, id));
      };
      const auto ends_first = [&](InstId end) { return follows(end) && fn_.comes_before(end, place); };
      if (follows(place) && std::ranges::none_of(ends, ends_first)) return true;
      if (std::ranges::any_of(ends, follows)) continue;
      for (const Edge edge : fn_.successors(block)) {
        if (entered_.insert(edge.block)) alive_from.push_back(fn_.first(edge.block));
      }
    }
    return false;
  }

  bool starts_life_before(InstId id) const {
    for (unsigned distance = 0; id && distance < kMaxDistance; ++distance, id = before(id)) {
      if (std::ranges::count(markers_, id) != 0) return true;
    }
    return false;
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  AliasAnalysis* alias_ = nullptr;
  MemorySsa* memory_ = nullptr;
  ClobberWalker* walker_ = nullptr;
  const UseIndex* uses_ = nullptr;
  std::vector<InstId> copies_;
  HashMap<Value, bool> written_bases_;  // by copies and fills
  std::vector<InstId> markers_;
  IdSet<InstId> users_;
  IdSet<InstId> touched_;
  IdSet<BlockId> entered_;
};

}  // namespace

void run_memcpyopt(PassContext& context) { context.reuse<CopyOptimizer>().run(); }

}  // namespace theriac
