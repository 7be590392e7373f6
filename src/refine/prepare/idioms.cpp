#include <bit>
#include <optional>

#include "analysis/library.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "refine/encode/schedule.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine {
namespace {

constexpr uint64_t kMaxElementSize = 8;

bool is_fill(const Function& fn, InstId id) {
  return intrinsic_of(fn, id) == Intrinsic::kMemSet && !CallRef(fn, id).is_volatile();
}
bool is_length(const Function& fn, InstId id) {
  return fn[id].op == Opcode::kCall && library_function(fn, id) == Library::kStrlen;
}

std::vector<InstId> instructions(const Function& fn, bool (*test)(const Function&, InstId)) {
  std::vector<InstId> found;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (test(fn, id)) found.push_back(id);
    }
  }
  return found;
}

// Whether the call promises only what the first access of its loop does.
bool promises_little(const Function& fn, InstId id, bool accesses_first_byte) {
  const CallRef call(fn, id);
  const bool has_slots = !instructions(fn, [](const Function& own, InstId inst) {
                            return own[inst].op == Opcode::kAlloca;
                          }).empty();
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).passes_copy()) return false;
  }
  for (uint32_t slot = 0; slot < parameter_slot(call.argument_count()); ++slot) {
    AttributeSet set = call.site_attributes(slot);
    if (slot == kFunctionSlot) set.remove(Attribute::kNoUnwind);
    if (slot == parameter_slot(0) && accesses_first_byte) {
      set.flags -= {Attribute::kNoUndef, Attribute::kNonNull};
      set.dereferenceable = set.dereferenceable > 1 ? set.dereferenceable : 0;
    } else if (slot == parameter_slot(0)) {
      set.has_align = false;
      set.align = {};
    }
    if (set != AttributeSet()) return false;
  }
  const auto is_tag = [](Attachment one) { return one.kind == AttachmentKind::kTbaa; };
  return !call.has_bundles() &&
         (call.tail() == TailKind::kNone || (call.tail() == TailKind::kTail && !has_slots)) &&
         call.site().calling_convention == fn.module()[call.callee()].calling_convention &&
         std::ranges::all_of(fn.module().metadata[fn.annotations(id).attachments], is_tag);
}

void add_blocks(const Region& region, IdSet<BlockId>& blocks) {
  blocks.insert(region.head);
  for (const Region& inner : region.body) add_blocks(inner, blocks);
}

// The size of the first store in a loop of the source that could be part of the fill.
std::optional<uint64_t> element_size(const Function& source, const std::optional<WideInt>& byte) {
  IdSet<BlockId> in_loop;
  for (const Region& region : schedule(source, DominatorTree(source))) {
    if (region.is_cycle) add_blocks(region, in_loop);
  }
  for (const InstId id :
       instructions(source, [](const Function& fn, InstId inst) { return fn[inst].op == Opcode::kStore; })) {
    const StoreRef store(source, id);
    const uint64_t size = source.types()[store.type()].store_size();
    const bool has_value =
        byte ? !store.value().is_local() && source.constants().is_zero(store.value()) == byte->is_zero()
             : size == 1;
    if (has_value && std::has_single_bit(size) && size <= kMaxElementSize && in_loop.contains(store.block()))
      return size;
  }
  return std::nullopt;
}

struct CountedLoop {
  BlockId before;
  BlockId body;
  BlockId after;
  InstId offset;  // a phi
};

CountedLoop loop_in_place_of(Editor& edit, InstId call, TypeId counter) {
  const Function& fn = edit.function();
  CountedLoop loop{.before = fn[call].block};
  loop.after = edit.split_before(call);
  loop.body = edit.create_block_after(loop.before);
  edit.erase(fn.terminator(loop.before));
  edit.remove_edge(loop.before, 0);
  loop.offset = edit.create_phi(loop.body, counter);
  return loop;
}

// A length that is no multiple of the size makes the loop run out of its object, which only adds behaviors.
BlockId expand_fill(Editor& edit, InstId id, uint64_t size) {
  const Function& fn = edit.function();
  const MemSetRef fill(fn, id);
  const TypeId counter = fn.type_of(fill.length());
  const Value zero = fn.constants().zero(counter);
  Value element = fill.byte();
  if (const std::optional<WideInt> byte = fn.constants().integer_value(element))
    element = fn.constants().integer(WideInt(8 * size, byte->low_word() * (UINT64_MAX / UINT8_MAX)));
  const CountedLoop loop = loop_in_place_of(edit, id, counter);
  Builder entry(edit, loop.before);
  entry.branch(entry.compare(Predicate::kEq, fill.length(), zero), loop.after, loop.body);
  Builder body(edit, loop.body);
  const InstId store = body.store(element, body.pointer_add(fill.destination(), loop.offset, Flags::kNone),
                                  fill.destination_align());
  edit.set_attachment(store, AttachmentKind::kTbaa, fn.attachment(id, AttachmentKind::kTbaa));
  const InstId next =
      body.binary(Opcode::kAdd, loop.offset, fn.constants().integer(counter, static_cast<int64_t>(size)));
  body.branch(body.compare(Predicate::kEq, next, fill.length()), loop.after, loop.body);
  edit.set_operands(loop.offset, {zero, next});
  edit.erase(id);
  return loop.body;
}

BlockId expand_length(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  const TypeId counter = fn[id].type;
  const CountedLoop loop = loop_in_place_of(edit, id, counter);
  Builder(edit, loop.before).jump(loop.body);
  Builder body(edit, loop.body);
  const InstId byte =
      body.load(kI8, body.pointer_add(CallRef(fn, id).argument(0), loop.offset, Flags::kNone), {});
  edit.set_attachment(byte, AttachmentKind::kTbaa, fn.attachment(id, AttachmentKind::kTbaa));
  const InstId next = body.binary(Opcode::kAdd, loop.offset, fn.constants().integer(counter, 1));
  body.branch(body.compare(Predicate::kEq, byte, fn.constants().zero(kI8)), loop.after, loop.body);
  edit.set_operands(loop.offset, {fn.constants().zero(counter), next});
  edit.replace(id, loop.offset);
  return loop.body;
}

}  // namespace

std::vector<BlockId> expand_idioms(Editor& target, const Function& source) {
  const Function& fn = target.function();
  const auto new_calls = [&](bool (*test)(const Function&, InstId)) {
    const std::vector<InstId> old = instructions(source, test);
    std::vector<InstId> calls = instructions(fn, test);
    if (calls.size() <= old.size() ||
        std::ranges::none_of(schedule(source, DominatorTree(source)), &Region::is_cycle))
      calls.clear();
    std::erase_if(calls, [&](InstId id) {
      return std::ranges::any_of(old, [&](InstId other) {
        return &source.module() != &fn.module() ||
               source.annotations(other).source_offset == fn.annotations(id).source_offset;
      });
    });
    return calls;
  };
  std::vector<BlockId> heads;
  // Only a counter as wide as a pointer reaches the end of each object before it wraps.
  const auto is_wide = [&](Value count) {
    return fn.types().integer_width(fn.type_of(count)) == fn.types()[kPtr].bits;
  };
  for (const InstId id : new_calls(is_fill)) {
    const MemSetRef fill(fn, id);
    const std::optional<uint64_t> size = element_size(source, fn.constants().integer_value(fill.byte()));
    if (size && fill.destination_align().bytes() <= *size && is_wide(fill.length()) &&
        promises_little(fn, id, false))
      heads.push_back(expand_fill(target, id, *size));
  }
  for (const InstId id : new_calls(is_length)) {
    if (is_wide(id) && promises_little(fn, id, true)) heads.push_back(expand_length(target, id));
  }
  return heads;
}

}  // namespace theriac::refine
