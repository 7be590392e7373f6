// The part of memcpyopt that spares a local table its copy:
//
//   int days[] = {31, 28, ...};          =>      static const int days[] = {31, 28, ...};
//   return days[month];                          return days[month];
//
// One copy of a whole constant must be the slot's only write, and its address may be neither kept nor
// compared. A read that comes before the copy finds undef, for which any bytes but poison may stand.
#include "passes/memory/constant_copies.h"

#include "analysis/library.h"
#include "analysis/use_index.h"
#include "base/hash_map.h"
#include "ir/address.h"
#include "ir/call.h"
#include "ir/views.h"

namespace theriac {
namespace {

bool holds_poison(const ConstantPool& constants, Value root) {
  std::vector<Value> pending = {root};
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (constants.is_poison(value)) return true;
    if (value.is_pooled()) std::ranges::copy(constants[value].operands, std::back_inserter(pending));
  }
  return false;
}

bool copies_whole_constant_to_slot(const Function& fn, MemCpyRef copy) {
  const InstId slot = fn.as(Opcode::kAlloca, copy.destination());
  if (!slot || !copy.source().is_global() || !is_static_alloca(fn, slot)) return false;
  const Global& source = fn.module()[copy.source().global()];
  return source.is_variable() && source.is_constant && source.thread_local_mode == ThreadLocal::kNone &&
         fn.module().has_definitive_initializer(copy.source().global()) &&
         source.address_type == fn[slot].type && allocated_size(fn, slot) == copy.constant_length() &&
         copy.constant_length() == fn.types()[source.value_type].alloc_size();
}

// Any other callee may count on the alignment of the slot without saying so.
bool reads_single_bytes(const Function& fn, const CallRef& call) {
  using enum Library;
  const Library callee = library_function(fn, call.id());
  return is_memory_transfer(call.intrinsic()) || callee == kStrcmp || callee == kStrncmp ||
         callee == kStrlen || callee == kMemcmp;
}

class SlotReplacer {
 public:
  SlotReplacer(PassContext& context, const UseIndex& uses, MemCpyRef copy)
      : edit_(context.edit),
        fn_(context.fn),
        uses_(uses),
        copy_(copy.id()),
        slot_(copy.destination().inst()),
        constant_(copy.source().global()),
        align_(fn_.module()[constant_].align.value_or(Align{})) {}

  bool run() {
    for (size_t i = 0; i < pointers_.size(); ++i) {
      if (!std::ranges::all_of(uses_[pointers_[i]], [&](Use use) { return note_use(use); })) return false;
    }
    if (holds_poison(fn_.constants(), fn_.module()[constant_].initializer)) return false;
    for (const InstId id : obsolete_) edit_.erase(id);
    edit_.replace(slot_, constant_);
    return true;
  }

 private:
  // Returns whether the use would be as content with the constant.
  bool note_use(Use use) {
    const Inst& user = fn_[use.user];
    const bool is_as_aligned = align_ >= fn_[slot_].allocation().align;
    if (fn_.is_erased(use.user)) return true;
    if (user.op == Opcode::kGetElementPtr) {
      pointers_.push_back(use.user);
      return true;
    }
    if (user.op == Opcode::kLoad) return user.is_simple() && (is_as_aligned || user.access().align <= align_);
    if (use.user == copy_ || LifetimeRef::matches(fn_, use.user)) {
      obsolete_.push_back(use.user);
      return true;
    }
    if (!is_call_like(user.op)) return false;
    const CallRef call(fn_, use.user);
    const uint32_t index = use.position - argument_position(0);
    if (index >= call.argument_count() || call.is_volatile() || call.is_inline_asm() ||
        may_write(call.access_through(index)) || call.captures(index) != Captures::none() ||
        call.parameter_has(index, Attribute::kWritable))
      return false;
    return is_as_aligned ||
           (reads_single_bytes(fn_, call) && call.site_attributes(parameter_slot(index)).align <= align_);
  }

  Editor& edit_;
  const Function& fn_;
  const UseIndex& uses_;
  InstId copy_;
  InstId slot_;
  GlobalId constant_;
  Align align_;
  SmallVector<InstId> pointers_ = {slot_};
  SmallVector<InstId> obsolete_;
};

}  // namespace

void read_constants_in_place(PassContext& context, std::span<const InstId> copies) {
  const Function& fn = context.fn;
  // Replacing one slot changes the uses of no other, so the index is built once.
  const UseIndex* uses = nullptr;
  HashMap<Value, bool> tried;
  for (const InstId id : copies) {
    const MemCpyRef copy(fn, id);
    if (!copies_whole_constant_to_slot(fn, copy) || !tried.insert(copy.destination(), true).second) continue;
    if (uses == nullptr) uses = &context.analyses.uses();
    if (SlotReplacer(context, *uses, copy).run())
      context.count({"memcpyopt", "copies of constants read in place"});
  }
}

}  // namespace theriac
