// Shortens chains of copies. A copy from what another copy or a memset just wrote goes to the origin
// instead, which often leaves the first one dead. A temporary that is filled and then copied to its
// destination is built there in the first place.
#include "analysis/clobbers.h"
#include "analysis/use_index.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "passes/memory/offset_address.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// The instructions between a temporary's beginning and its copy.
constexpr unsigned kMaxDistance = 200;

class CopyOptimizer {
 public:
  explicit CopyOptimizer(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    copies_.clear();
    for (const BlockId block : fn_.blocks()) {
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
        const Intrinsic intrinsic = intrinsic_of(fn_, id);
        if ((intrinsic == Intrinsic::kMemCpy || intrinsic == Intrinsic::kMemMove) &&
            !CallRef(fn_, id).is_volatile())
          copies_.push_back(id);
      }
    }
    if (copies_.empty()) return;
    alias_ = &context_.analyses.alias();
    memory_ = &context_.analyses.memory_ssa();
    walker_ = &context_.analyses.clobbers();
    for (const InstId copy : copies_) forward(copy);
    edit_.erase_dead();

    // Each object takes part once, so that the index of uses stays true where it is read.
    touched_.clear();
    uses_ = &context_.analyses.uses();
    for (const InstId copy : copies_) {
      if (!fn_.is_erased(copy) && intrinsic_of(fn_, copy) == Intrinsic::kMemCpy) build_in_place(copy);
    }
  }

 private:
  Align alignment(InstId call, uint32_t argument) const {
    return CallRef(fn_, call).site_attributes(parameter_slot(argument)).align;
  }
  MemoryLocation bytes_of(InstId call, uint32_t argument) const {
    MemoryLocation location = location_of_argument(fn_, CallRef(fn_, call), argument);
    location.tags = {};
    return location;
  }

  // The instruction keeps its id, and so its place in MemorySSA.
  void become(InstId copy, InstId model) {
    edit_.set_operation(copy, fn_[model].operation());
    edit_.set_operands(copy, SmallVector<Value>(fn_.operands(model)));
    edit_.set_attachments(copy, {});
    edit_.erase(model);
  }

  void set_source(InstId copy, Value source, Align align) {
    MemoryLocation from = bytes_of(copy, 0);
    from.address = source;
    const bool may_overlap = alias_->alias(bytes_of(copy, 0), from) != AliasResult::kNo;
    become(copy, Builder(edit_, copy)
                     .transfer(may_overlap ? Intrinsic::kMemMove : Intrinsic::kMemCpy, fn_.operand(copy, 1),
                               alignment(copy, 0), source, align, fn_.operand(copy, 3)));
  }

  void forward(InstId copy) {
    if (intrinsic_of(fn_, copy) == Intrinsic::kMemMove &&
        alias_->alias(bytes_of(copy, 0), bytes_of(copy, 1)) == AliasResult::kNo)
      set_source(copy, fn_.operand(copy, 2), alignment(copy, 1));
    const MemoryLocation source = bytes_of(copy, 1);
    if (!source.has_size() || !memory_->access_of(copy)) return;
    const AccessId state = memory_->defining_access(memory_->access_of(copy));
    const AccessId clobber = walker_->clobber(state, source);
    const InstId writer = memory_->inst(clobber);
    const Intrinsic intrinsic = writer ? intrinsic_of(fn_, writer) : Intrinsic::kNone;
    if (!is_memory_intrinsic(intrinsic) || CallRef(fn_, writer).is_volatile() ||
        !bytes_of(writer, 0).has_size())
      return;
    const std::optional<uint32_t> position =
        OffsetAddress(fn_, source.address)
            .position_in({fn_, fn_.operand(writer, 1)}, source.size, bytes_of(writer, 0).size);
    if (!position) return;
    if (is_memset(intrinsic)) {
      become(copy, Builder(edit_, copy)
                       .fill(fn_.operand(copy, 1), alignment(copy, 0), fn_.operand(writer, 2),
                             fn_.operand(copy, 3)));
    } else {
      const AccessId changed = walker_->clobber(state, bytes_of(writer, 1));
      if (changed == clobber || !memory_->dominates(changed, clobber)) return;
      set_source(copy,
                 Builder(edit_, copy)
                     .pointer_add(fn_.operand(writer, 2), *position, Flags::kInBounds | Flags::kNusw),
                 alignment(writer, 1).at_offset(*position));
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
                                   (op == Opcode::kStore && position == 1) ||
                                   (is_call_like(op) && position - 1 < CallRef(fn_, user).argument_count() &&
                                    CallRef(fn_, user).captures(position - 1) == Captures::none());
        if (!keeps_nothing) return std::nullopt;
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
    const InstId temporary = fn_.as(Opcode::kAlloca, fn_.operand(copy, 2));
    const MemoryLocation destination = bytes_of(copy, 0);
    const OffsetAddress target(fn_, destination.address);
    if (!temporary || !target.base.is_local() || target.base == temporary || touched_.contains(temporary) ||
        touched_.contains(target.base.inst()) || !is_static_alloca(fn_, temporary) ||
        allocated_size(fn_, temporary) != destination.size ||
        fn_.type_of(target.base) != fn_[temporary].type || !is_private(target.base.inst()) ||
        !is_dereferenceable(fn_, destination.address, destination.size, fn_[temporary].allocation().align))
      return;
    const std::optional<uint32_t> use_count = find_uses(temporary);
    if (!use_count) return;
    const bool is_on_stack = fn_.op_of(target.base) == Opcode::kAlloca;
    InstId birth;  // of the destination, if that lies on the path
    bool may_leave = false;
    InstId first = copy;
    uint32_t remaining = *use_count - 1;
    for (unsigned distance = 0; remaining > 0; ++distance) {
      first = before(first);
      if (!first || distance > kMaxDistance) return;
      remaining -= users_.contains(first) ? 1 : 0;
      may_leave |= is_terminator(fn_[first].op) || (!is_on_stack && !effects(fn_, first).falls_through());
      if (intrinsic_of(fn_, first) == Intrinsic::kLifetimeStart && fn_.operand(first, 1) == target.base &&
          !birth) {
        birth = first;
      } else if (effects(fn_, first).touches_memory() &&
                 alias_->mod_ref(first, destination) != ModRef::kNone) {
        return;
      }
    }
    // In a loop, a temporary without markers keeps what the last iteration left.
    const bool is_fresh = fn_[first].block == fn_.entry() || starts_life_before(first);
    if (first == copy || !is_fresh ||
        (may_leave && !birth && !is_dead_on_unwind(target.base.inst(), first, copy)))
      return;

    if (birth) edit_.move_before(first, birth);
    if (is_on_stack && fn_[first].block == fn_.entry() && fn_.comes_before(first, target.base.inst()))
      edit_.move_before(fn_.first(fn_.entry()), target.base.inst());
    const Value address =
        Builder(edit_, first).pointer_add(target.base, target.offset, Flags::kInBounds | Flags::kNusw);
    // Types and scopes described the accesses to a separate object.
    for (InstId id = copy; id != before(first); id = before(id)) {
      for (const AttachmentKind kind : {AttachmentKind::kTbaa, AttachmentKind::kTbaaStruct,
                                        AttachmentKind::kAliasScope, AttachmentKind::kNoAlias}) {
        if (users_.contains(id)) edit_.set_attachment(id, kind, {});
      }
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
    const AttributeSet& attributes = fn_.attributes(parameter_slot(fn_[object].extra));
    return attributes.has(Attribute::kNoAlias) && attributes.has(Attribute::kWritable);
  }

  // The only way off the path is by unwinding out of the function, after which nobody reads it.
  bool is_dead_on_unwind(InstId object, InstId first, InstId copy) const {
    return fn_[first].block == fn_[copy].block && fn_[object].op == Opcode::kArgument &&
           fn_.attributes(parameter_slot(fn_[object].extra)).has(Attribute::kDeadOnUnwind);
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
  std::vector<InstId> markers_;
  IdSet<InstId> users_;
  IdSet<InstId> touched_;
};

}  // namespace

void optimize_copies(PassContext& context) { context.reuse<CopyOptimizer>().run(); }

}  // namespace theriac
