#include <bit>
#include <optional>

#include "analysis/library.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "refine/encode/schedule.h"
#include "refine/prepare/pointers.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine {
namespace {

constexpr uint64_t kMaxElementSize = 8;

bool is_fill(const Function& fn, InstId id) {
  return intrinsic_of(fn, id) == Intrinsic::kMemSet && !CallRef(fn, id).is_volatile();
}
bool is_transfer(const Function& fn, InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  return (intrinsic == Intrinsic::kMemCpy || intrinsic == Intrinsic::kMemMove) &&
         !CallRef(fn, id).is_volatile();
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

// What is sure to happen at each pointer that a call takes, when the call is a loop.
struct Reach {
  uint32_t pointers;
  uint64_t bytes;  // that are accessed from there on
  uint64_t alignment;
};

uint64_t known_alignment(const Function& fn, Value pointer) {
  if (const std::optional<AllocaRef> slot = as<AllocaRef>(fn, pointer)) return slot->align().bytes();
  const bool is_defined = pointer.is_global() && fn.module().has_exact_definition(pointer.global());
  return is_defined ? alignment_of(fn.module(), pointer.global()).bytes() : 1;
}

// Whether the declaration says no more than is true of any call of `strlen` that comes back.
bool is_plain_length(const CallRef& call) {
  using enum Attribute;
  AttributeSet function = call.callee_attributes(kFunctionSlot);
  function.flags -= {kMustProgress, kNoCallback, kNoFree, kNoRecurse, kNoSync, kNoUnwind, kWillReturn};
  function.text = {};
  if (may_read(function.memory.in(MemoryRegion::kArgument))) function.memory = {};
  AttributeSet result = call.callee_attributes(kResultSlot);
  result.remove(kNoUndef);
  AttributeSet text = call.callee_attributes(parameter_slot(0));
  text.flags -= {kNoUndef, kReadOnly};
  text.captures = {};
  return function == AttributeSet() && result == AttributeSet() && text == AttributeSet();
}

// Whether the call promises only what the accesses of its loop do. Outside the default address space, an
// access does not show that its pointer is not null, and addresses cannot be compared.
bool promises_little(const Function& fn, InstId id, Reach reach) {
  const CallRef call(fn, id);
  const bool has_slots = !instructions(fn, [](const Function& own, InstId inst) {
                            return own[inst].op == Opcode::kAlloca;
                          }).empty();
  if (fn.attributes(kFunctionSlot).has(Attribute::kNullPointerIsValid)) reach.bytes = 0;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).passes_copy()) return false;
  }
  for (uint32_t i = 0; i < reach.pointers; ++i) {
    if (fn.type_of(call.argument(i)) != kPtr) return false;
  }
  for (uint32_t slot = 0; slot < parameter_slot(call.argument_count()); ++slot) {
    AttributeSet set = call.site_attributes(slot);
    if (slot == kFunctionSlot) set.remove(Attribute::kNoUnwind);
    for (uint32_t i = 0; i < reach.pointers; ++i) {
      if (slot != parameter_slot(i)) continue;
      if (reach.bytes != 0) set.flags -= {Attribute::kNoUndef, Attribute::kNonNull};
      if (set.dereferenceable <= reach.bytes) set.dereferenceable = 0;
      if (set.align.bytes() > std::max(reach.alignment, known_alignment(fn, call.argument(i)))) return false;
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

// A guess at whether the value falls from lap to lap.
bool counts_down(const Function& fn, Value root) {
  IdSet<InstId> seen;
  for (std::vector<Value> open = {root}; !open.empty();) {
    const Value value = open.back();
    open.pop_back();
    if (!value.is_local() || !seen.insert(value.inst())) continue;
    const Opcode op = fn.op_of(value);
    if (is_pure(op)) std::ranges::copy(fn.operands(value.inst()), std::back_inserter(open));
    for (const Value next : op == Opcode::kPhi ? fn.operands(value.inst()) : std::span<const Value>()) {
      const Opcode step = fn.op_of(next);
      if ((step != Opcode::kAdd && step != Opcode::kSub && step != Opcode::kGetElementPtr) ||
          fn.operand(next.inst(), 0) != value)
        continue;
      if (const std::optional<WideInt> amount = fn.constants().integer_value(fn.operands(next.inst()).back()))
        return amount->is_negative() != (step == Opcode::kSub);
    }
  }
  return false;
}

// How the source does what the call does.
struct Elements {
  uint64_t size;
  bool are_pointers;
  bool is_backwards;
};

// Goes by the first store in a loop of the source whose value passes the test.
std::optional<Elements> elements_like(const Function& source, FunctionRef<bool(Value, uint64_t)> test) {
  IdSet<BlockId> in_loop;
  for (const Region& region : schedule(source, DominatorTree(source))) {
    if (region.is_cycle) add_blocks(region, in_loop);
  }
  for (const InstId id :
       instructions(source, [](const Function& fn, InstId inst) { return fn[inst].op == Opcode::kStore; })) {
    const StoreRef store(source, id);
    if (!source.types()[store.type()].has_fixed_size()) continue;
    const uint64_t size = source.types()[store.type()].store_size();
    if (test(store.value(), size) && std::has_single_bit(size) && size <= kMaxElementSize &&
        in_loop.contains(store.block()))
      return Elements{size, store.type() == kPtr, counts_down(source, store.address())};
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

// Whether a loop that writes all of one range and reads all of the other is undefined if they overlap.
bool are_kept_apart(const Function& fn, Value to, Value from) {
  const std::array roots{bases_of(fn, to).back(), bases_of(fn, from).back()};
  const auto is_parameter = [&](Value root) { return root.is_local() && !fn.block_of(root); };
  const auto is_own_object = [&](Value root) {
    for (uint32_t i = 0; i < fn.argument_count(); ++i) {
      if (root == Function::argument(i)) return fn.attributes(parameter_slot(i)).has(Attribute::kNoAlias);
    }
    return fn.op_of(root) == Opcode::kAlloca;
  };
  const auto is_variable = [&](Value root) {
    return root.is_global() && fn.module()[root.global()].is_variable();
  };
  const auto is_plain = [&](Value root) {
    return is_parameter(root) || is_variable(root) || is_own_object(root);
  };
  if (roots[0] == roots[1] || !std::ranges::all_of(roots, is_plain)) return false;
  return std::ranges::any_of(roots, is_own_object) || std::ranges::all_of(roots, [&](Value root) {
           return is_variable(root) && fn.module().has_exact_definition(root.global());
         });
}

// When a loop in this direction does what the call does. A range whose end wraps is undefined in both.
Value may_overlap_so(Builder& builder, MemCpyRef copy, bool is_backwards) {
  const Value to = copy.destination();
  const Value from = copy.source();
  const auto ends_before = [&](Value first, Value second) {
    return builder.compare(Predicate::kUle, builder.pointer_add(first, copy.length(), Flags::kNone), second);
  };
  const Value is_below = ends_before(to, from);
  const Value are_apart = builder.binary(Opcode::kOr, is_below, ends_before(from, to));
  const Predicate harmless = copy.intrinsic() == Intrinsic::kMemCpy ? Predicate::kEq
                             : is_backwards                         ? Predicate::kUge
                                                                    : Predicate::kUle;
  return builder.binary(Opcode::kOr, are_apart, builder.compare(harmless, to, from));
}

// A length that is no multiple of the size makes the loop run out of its object, which only adds behaviors.
// So does copying an element whole, which may spread poison over it and take its provenance.
BlockId expand_in_elements(Editor& edit, InstId id, const Elements& elements) {
  const Function& fn = edit.function();
  const MemIntrinsicRef call(fn, id);
  const std::optional<MemCpyRef> copy = as<MemCpyRef>(fn, id);
  const TypeId counter = fn.type_of(call.length());
  const Value zero = fn.constants().zero(counter);
  const Value size = fn.constants().integer(counter, static_cast<int64_t>(elements.size));
  const Align most = Align::of(elements.size);
  const CountedLoop loop = loop_in_place_of(edit, id, counter);
  const BlockId start = edit.create_block_after(loop.before);
  Builder entry(edit, loop.before);
  entry.branch(entry.compare(Predicate::kEq, call.length(), zero), loop.after, start);
  const InstId jump = Builder(edit, start).jump(loop.body);

  Builder body(edit, loop.body);
  const InstId next = body.binary(elements.is_backwards ? Opcode::kSub : Opcode::kAdd, loop.offset, size);
  const Value offset = elements.is_backwards ? next : loop.offset;
  const auto tagged = [&](InstId access) {
    edit.set_attachment(access, AttachmentKind::kTbaa, fn.attachment(id, AttachmentKind::kTbaa));
    return access;
  };
  Value element = call.argument(1);
  if (copy) {
    const TypeId type = elements.are_pointers ? kPtr : fn.types().integer(8 * elements.size);
    element = tagged(body.load(type, body.pointer_add(element, offset, Flags::kNone),
                               std::min(copy->source_align(), most)));
  } else if (const std::optional<WideInt> byte = fn.constants().integer_value(element)) {
    element = fn.constants().integer(WideInt(8 * elements.size, byte->low_word() * (UINT64_MAX / UINT8_MAX)));
  }
  tagged(body.store(element, body.pointer_add(call.destination(), offset, Flags::kNone),
                    std::min(call.destination_align(), most)));
  body.branch(body.compare(Predicate::kEq, next, elements.is_backwards ? zero : call.length()), loop.after,
              loop.body);
  edit.set_operands(loop.offset, {elements.is_backwards ? call.length() : zero, next});
  if (copy && !are_kept_apart(fn, copy->destination(), copy->source())) {
    Builder test(edit, jump);
    make_undefined_unless(edit, jump, may_overlap_so(test, *copy, elements.is_backwards));
  }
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
  const auto expand = [&](InstId id, uint32_t pointers, FunctionRef<bool(Value, uint64_t)> test) {
    const MemIntrinsicRef call(fn, id);
    const std::optional<Elements> elements = elements_like(source, test);
    if (elements && is_wide(call.length()) &&
        promises_little(fn, id, {pointers, call.constant_length().value_or(0), elements->size}))
      heads.push_back(expand_in_elements(target, id, *elements));
  };
  for (const InstId id : new_calls(is_fill)) {
    const std::optional<WideInt> byte = fn.constants().integer_value(MemSetRef(fn, id).byte());
    expand(id, 1, [&](Value value, uint64_t size) {
      return byte ? !value.is_local() && source.constants().is_zero(value) == byte->is_zero() : size == 1;
    });
  }
  for (const InstId id : new_calls(is_transfer))
    expand(id, 2, [&](Value value, uint64_t) { return source.op_of(value) == Opcode::kLoad; });
  for (const InstId id : new_calls(is_length)) {
    if (is_wide(id) && is_plain_length(CallRef(fn, id)) && promises_little(fn, id, {1, 1, 1}))
      heads.push_back(expand_length(target, id));
  }
  return heads;
}

}  // namespace theriac::refine
