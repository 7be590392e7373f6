#include "refine/encode/library/heap.h"

#include <algorithm>

#include "refine/encode/library/error_number.h"

namespace theriac::refine {
namespace {

constexpr Align kHeapAlign = Align::of(8);
constexpr Align kNewAlign = Align::of(16);

std::string family_of(const Callee& callee) {
  if (callee.library == Library::kNew || callee.library == Library::kDelete) return "operator new";
  return std::string(callee.all.function.find("alloc-family").value_or(""));
}

std::optional<Align> constant_alignment(const Lane& lane) {
  constexpr uint32_t kMaxAlignmentBits = 32;
  if (!lane.bits.is_constant() || !lane.poison.is_false() || !lane.bits->value.is_power_of_two() ||
      lane.bits->value.active_bits() > kMaxAlignmentBits)
    return std::nullopt;
  return Align::of(lane.bits->value.low_word());
}

// Whether the other call may be what an optimizer has left of the first.
bool may_be_same_call(const Function& fn, InstId id, const Function& other_fn, InstId other_id) {
  if (!is_call_like(other_fn[other_id].op)) return false;
  const CallRef call(fn, id);
  const CallRef other(other_fn, other_id);
  if (fn.module()[call.callee()].name != other_fn.module()[other.callee()].name) return false;
  if (call.argument_count() == 0 || other.argument_count() == 0) return true;
  const std::optional<WideInt> size = fn.constants().integer_value(call.argument(0));
  const std::optional<WideInt> other_size = other_fn.constants().integer_value(other.argument(0));
  return !size || !other_size || *size == *other_size;
}

}  // namespace

bool has_allocation_kind(const Callee& callee, std::string_view kind) {
  const std::string_view words = callee.all.function.find("allockind").value_or("");
  for (size_t at = 0; at < words.size();) {
    const size_t end = std::min(words.find_first_of("(\", )", at), words.size());
    if (words.substr(at, end - at) == kind) return true;
    at = end + 1;
  }
  return false;
}

std::optional<size_t> freed_argument(const Callee& callee) {
  if (callee.library == Library::kDelete) return 0;
  for (size_t i = 0; i < callee.arguments.size() && has_allocation_kind(callee, "free"); ++i) {
    if (callee.all.parameters[i].has(Attribute::kAllocPtr) && callee.arguments[i].type == kPtr) return i;
  }
  return std::nullopt;
}

Align promised_alignment(const Callee& callee) {
  Align align = callee.declared.result.set.align;
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    if (callee.declared.parameters[i].has(Attribute::kAllocAlign))
      align = std::max(align, constant_alignment(callee.arguments[i].lanes[0]).value_or(Align()));
  }
  return align;
}

bool has_optional_heap_model(std::string_view name) { return name == "realloc" || name == "aligned_alloc"; }

bool HeapModels::is_left_out(const Callee& callee) const {
  const bool allocates = callee.library == Library::kNew ||
                         (has_allocation_kind(callee, "alloc") && callee.all.function.set.size_arguments &&
                          !uses_c_allocator(callee.library) && !callee.is_intrinsic());
  if (!allocates || !context_.is_source() || context_.strategy.enters_all_callees ||
      context_.inst().type != kPtr)
    return false;
  const Function& target = context_.world.function(Side::kTarget);
  for (const BlockId block : target.blocks()) {
    for (const InstId id : target.insts(block)) {
      if (may_be_same_call(context_.fn(), context_.current, target, id)) return false;
    }
  }
  return true;
}

bool HeapModels::frees_left_out_block(const Callee& callee) const {
  const std::optional<size_t> position = freed_argument(callee);
  if (!position) return false;
  const Lane& pointer = callee.arguments[*position].lanes[0];
  const Term is_left_out = map_arms(pointer.object, [&](Term arm) {
    const auto found = left_out_.find(arm);
    return context_.terms.truth(found != left_out_.end() && found->second == family_of(callee));
  });
  return is_left_out.is_true();
}

bool HeapModels::has_model(const Callee& callee) const {
  if (is_left_out(callee) || frees_left_out_block(callee)) return true;
  if (callee.global == nullptr || callee.global->is_definition) return false;
  const std::string_view name = callee.standard_name;
  if (name == "malloc" || name == "calloc" || name == "free") return true;
  return has_optional_heap_model(name) && context_.strategy.view.models(callee.name) &&
         (name == "realloc" || constant_alignment(callee.arguments[0].lanes[0]));
}

Lanes HeapModels::run(const Callee& callee, State& state) {
  const auto argument = [&](size_t i) {
    return context_.settled(state, callee.arguments[i].lanes[0], context_.always(),
                            "an argument is poison or undef");
  };
  if (frees_left_out_block(callee)) {
    context_.memory.end_life(state.memory, callee.arguments[*freed_argument(callee)].lanes[0].object,
                             context_.always());
    context_.world.frees_memory = true;
    return {};
  }
  if (is_left_out(callee)) return {allocate_without_call(callee, state)};
  const Lane first = argument(0);
  switch (callee.library) {
    case Library::kMalloc: return {allocate(callee, state, first.bits, context_.never(), kHeapAlign, false)};
    case Library::kCalloc: {
      const Term size = argument(1).bits;
      const Term overflows = smt::TermDomain(context_.terms).product_overflows(first.bits, size, false);
      return {allocate(callee, state, first.bits * size, overflows, kHeapAlign, true)};
    }
    case Library::kAlignedAlloc: {
      // It may refuse a size that is no multiple of the alignment, however much memory there is.
      const Term size = argument(1).bits;
      const Align align = constant_alignment(first).value();
      const Term refuses = !is_aligned(size, align) && context_.world.input({.name = "wants a multiple"}, 0);
      return {allocate(callee, state, size, refuses, align, false)};
    }
    case Library::kRealloc: return {reallocate(callee, state, first, argument(1).bits)};
    default: break;
  }
  context_.undefined_if(
      state,
      !is_zero(first.bits) && context_.terms.truth(!may_write(callee.all.function.set.memory.anywhere())),
      "the memory attribute of the function forbids this access");
  require_block(state, first);
  free(state, first, context_.always());
  return {};
}

Lane HeapModels::new_block(State& state, Term size, Align align, bool is_zeroed) {
  Memory& memory = context_.memory;
  const Lane block =
      context_.world.allocate(context_.side, {.kind = Object::Kind::kHeap,
                                              .name = std::string(context_.fn().name(context_.current)),
                                              .size = size,
                                              .align = align});
  memory.begin_life(state.memory, block.object);
  if (is_zeroed)
    memory.fill(state.memory, block, size, memory.chunk_of({context_.terms.number(8, 0), context_.never()}));
  return block;
}

Lane HeapModels::allocate_without_call(const Callee& callee, State& state) {
  World& world = context_.world;
  const uint32_t width = world.pointer_width();
  const SizeArguments positions =
      callee.library == Library::kNew ? SizeArguments{0} : callee.all.function.set.size_arguments;
  Term size = world.bytes(1);
  for (const uint32_t position : {positions.element_size, positions.element_count}) {
    if (position == SizeArguments::kAbsent) break;
    if (position >= callee.arguments.size() || callee.arguments[position].lanes.size() != 1)
      throw Unsupported("this `allocsize`");
    const Term factor = zext(world.without_undef(callee.arguments[position].lanes[0].bits), width);
    size = ite(smt::TermDomain(context_.terms).product_overflows(size, factor, false), ~world.bytes(0),
               size * factor);
  }
  const Align align = std::max({kNewAlign, promised_alignment(callee), callee.all.result.set.align});
  const Lane block = new_block(state, size, align, has_allocation_kind(callee, "zeroed"));
  const bool has_known_contents = callee.library == Library::kNew || has_allocation_kind(callee, "zeroed") ||
                                  has_allocation_kind(callee, "uninitialized");
  if (!has_known_contents) context_.memory.fill_unknown(state.memory, block.object, world.label(0));
  left_out_[block.object] = family_of(callee);
  const bool is_paired = world.find(context_.side, block.object)->is_paired;
  context_.approximate(state, is_paired ? Direction::kOver : Direction::kStricter, context_.always(),
                       "an allocation that the target leaves out");
  return block;
}

Lane HeapModels::allocate(const Callee& callee, State& state, Term size, Term fails, Align align,
                          bool is_zeroed) {
  World& world = context_.world;
  promises_.note_hidden_access(state, MemoryRegion::kInaccessible, ModRef::kReadWrite, context_.always());
  context_.memory.update_allocator(state.memory, is_zeroed ? "calloc" : "malloc", size, context_.always());
  world.assumptions.emplace(callee.reports_shortage
                                ? "`malloc` and `calloc` align to 8 bytes"
                                : "`malloc` and `calloc` align to 8 bytes and leave `errno` alone");
  const Lane block = new_block(state, size, align, is_zeroed);
  // The source may not choose to fail where the environment has memory to spare.
  const Term is_refused = world.input({.name = "memory is short"}, 0) &&
                          world.choice(context_.side, {.name = "allocation fails"}, 0);
  const Term gives_null = is_refused || fails || bit(size, size.width() - 1);
  if (callee.reports_shortage) {
    set_errno(context_, promises_, state, gives_null,
              world.input({.name = "error of malloc"}, 8 * kErrnoSize), "an allocator");
  }
  return choose(gives_null, world.null(), block);
}

// The block is a new object even if it has the old address. For a size of zero, C lets the library free the
// old one and return null.
Lane HeapModels::reallocate(const Callee& callee, State& state, const Lane& old, Term size) {
  World& world = context_.world;
  require_block(state, old);
  const Term has_old = !is_zero(old.bits);
  const Term only_frees = has_old && is_zero(size) && world.input({.name = "frees for no bytes"}, 0);
  const Lane block = allocate(callee, state, size, only_frees, kHeapAlign, false);
  if (has_old.is_false()) return block;
  context_.approximate(state, Direction::kStricter, has_old, "whether `realloc` moves the block");
  const Term succeeds = !is_zero(block.object);
  const Term old_size = world.end(context_.side, old.object) - old.bits;
  const Term length = ite(has_old && succeeds, ite(ult(old_size, size), old_size, size), world.bytes(0));
  promises_.note_access(state, {has_old && succeeds, old, length, false, Access::Kind::kByCallee});
  promises_.note_copy(state, block, old);
  context_.memory.copy(state.memory, block, old, length);
  free(state, old, succeeds || only_frees);
  return block;
}

void HeapModels::require_block(const State& state, const Lane& pointer) {
  World& world = context_.world;
  const Term is_block = world.is_heap(context_.side, pointer.object) &&
                        equal(pointer.bits, world.begin(context_.side, pointer.object)) &&
                        context_.memory.is_alive(state.memory, pointer.object);
  context_.undefined_if(state, !is_zero(pointer.bits) && !is_block,
                        "it frees something that is not a live block of the heap");
}

void HeapModels::free(State& state, const Lane& pointer, Term happens) {
  World& world = context_.world;
  const Term frees = happens && !is_zero(pointer.bits);
  promises_.note_access(state, {frees, pointer, world.end(context_.side, pointer.object) - pointer.bits, true,
                                Access::Kind::kByCallee});
  promises_.note_free(state, pointer, frees);
  promises_.note_hidden_access(state, MemoryRegion::kInaccessible, ModRef::kReadWrite, frees);
  context_.memory.update_allocator(state.memory, "free", pointer.object, frees);
  // A block that the target never allocates cannot leak there.
  const Term is_unshared =
      world.is_known(context_.side, pointer.object, [](const Object& block) { return !block.is_paired; });
  context_.note_safeguard(state.branch(frees && !is_unshared),
                          {"free", "", context_.always(), pointer.object});
  MemoryState freed = state.memory;
  context_.memory.free(freed, pointer.object, state.when() && frees);
  state.memory = happens.is_true() ? freed : context_.memory.merge(happens, freed, state.memory);
}

}  // namespace theriac::refine
