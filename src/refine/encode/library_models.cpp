#include "refine/encode/library_models.h"

#include <fmt/format.h>

#include <algorithm>

#include "compat/upgrade_calls.h"
#include "refine/encode/intrinsics/value_models.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// How far `strlen` and `memcmp` are followed when the length is not a number, unless loops go further.
constexpr unsigned kMinScannedBytes = 8;
constexpr unsigned kMaxScannedBytes = 256;
constexpr Align kHeapAlign = Align::of(8);

// The model of `ffs` fits any width, so it also serves targets whose `int` is not the catalogue's.
bool is_find_first_set(const Callee& callee, const TypeTable& types, TypeId result) {
  constexpr uint32_t kNarrowestInt = 16;
  const LibraryFunction* row = library_function_named(callee.name);
  return row != nullptr && row->id == Library::kFindFirstSet && callee.arguments.size() == 1 &&
         types.integer_width(callee.arguments[0].type) >= kNarrowestInt &&
         types.integer_width(result) >= kNarrowestInt && !callee.all.function.has(Attribute::kNoBuiltin);
}

}  // namespace

Term type_id(World& world, const Lane& type_info) {
  return world.input({.name = "type id"}, 32, {&type_info.bits, 1});
}

bool LibraryModels::has_model(const Callee& callee) const {
  if (callee.global == nullptr || callee.global->is_definition) return false;
  const CallRef call(context_.fn(), context_.current);
  if (callee.is_intrinsic()) {
    using enum Intrinsic;
    const Intrinsic id = call.intrinsic();
    if (find_value_model(context_, callee) != nullptr) return true;
    for (const Intrinsic refused : {kLaunderInvariantGroup, kStripInvariantGroup}) {
      if (id == refused) throw Unsupported("@" + callee.name);
    }
    constexpr std::array kOthers = {kAssume,           kLifetimeStart, kLifetimeEnd,
                                    kNoAliasScopeDecl, kCanonicalize,  kDoNothing,
                                    kIsConstant,       kEhTypeidFor,   kThreadLocalAddress};
    return Operations::knows(id) || (is_memory_intrinsic(id) && !call.is_volatile()) ||
           std::ranges::count(kOthers, id) != 0 || reduction_of(callee);
  }
  if (context_.world.guide() != nullptr) return false;
  using enum Library;
  if (callee.library == kFwrite)
    return callee.arguments[1].lanes[0].bits.is_zero() || callee.arguments[2].lanes[0].bits.is_zero();
  return std::ranges::count(std::array{kMalloc, kCalloc, kFree, kStrlen, kMemcmp, kBcmp}, callee.library) !=
             0 ||
         is_find_first_set(callee, context_.types(), context_.inst().type);
}

Lanes LibraryModels::run(const Callee& callee, State& state) {
  if (const ValueModel model = find_value_model(context_, callee))
    return model({context_, promises_, accesses_, callee, state});
  return callee.is_intrinsic() ? run_intrinsic(CallRef(context_.fn(), context_.current), callee, state)
                               : run_library(callee, state);
}

// The catalogue's id for a reduction that is called by a former name. A reduction that the catalogue lacks
// is identified by the intrinsic that combines two of its lanes.
std::optional<Intrinsic> LibraryModels::reduction_of(const Callee& callee) const {
  using enum Intrinsic;
  const TypeTable& types = context_.types();
  const TypeId type = context_.inst().type;
  if (callee.arguments.size() != 1 || !types[callee.arguments[0].type].is_vector() ||
      types[callee.arguments[0].type].element != type)
    return std::nullopt;
  if (types.integer_width(type) != 0) {
    const Intrinsic id = intrinsic_once_named(callee.name);
    if (id >= kReduceAdd && id <= kReduceUMin) return id;
  }
  for (const Intrinsic step : {kMaximum, kMinimum}) {
    if (callee.name.starts_with("llvm.vector.reduce.f" + std::string(intrinsic_name(step)) + ".") &&
        types[type].is_float())
      return step;
  }
  return std::nullopt;
}

Lanes LibraryModels::reduce(const Callee& callee) {
  const Inst& inst = context_.inst();
  const Intrinsic id = reduction_of(callee).value();
  if (is_reduction(id)) return context_.operations.intrinsic(id, inst.flags, inst.type, callee.arguments);
  Lanes result = {callee.arguments[0].lanes[0]};
  for (const Lane& lane : std::span<const Lane>(callee.arguments[0].lanes).subspan(1))
    result = context_.operations.intrinsic(
        id, inst.flags, inst.type, std::array{Operand{inst.type, result}, Operand{inst.type, {lane}}});
  return result;
}

Lanes LibraryModels::run_intrinsic(const CallRef& call, const Callee& callee, State& state) {
  using enum Intrinsic;
  const Function& fn = context_.fn();
  const Inst& inst = context_.inst();
  const Intrinsic id = call.intrinsic();
  if (Operations::knows(id))
    return context_.operations.intrinsic(id, inst.flags, inst.type, callee.arguments);
  if (is_memory_intrinsic(id)) {
    transfer(call, callee, state);
    return Lanes{};
  }
  const auto argument = [&](size_t i) { return callee.arguments[i].lanes[0]; };
  switch (id) {
    case kAssume:
      context_.undefined_if(state, is_zero(argument(0).bits), "an assumption is false");
      assume_bundles(call, state);
      return Lanes{};
    case kLifetimeStart:
    case kLifetimeEnd: mark_lifetime(id, argument(0), state); return Lanes{};
    case kNoAliasScopeDecl:

      for (const MetadataId scope :
           fn.module().metadata.tuple_operands(MetadataId(fn.constants()[call.argument(0)].extra))) {
        Term& count = state.scope_declarations
                          .try_emplace({context_.activation->number, scope.index()}, context_.world.label(0))
                          .first->second;
        count = count + count.number(1);
        scope_declarations.push_back(fmt::format(" scope {} if {}", scope.index(), state.reached->id));
      }
      return Lanes{};
    case kCanonicalize: return canonicalize(callee.arguments[0]);
    case kDoNothing: return Lanes{};
    case kIsConstant: {
      // The answer may be true only for a value that an optimizer could have found to be constant.
      const Term is_yes = context_.world.choice(context_.side, {.name = "is.constant"}, 0);
      Term may_be_constant = context_.always();
      for (const Lane& lane : callee.arguments[0].lanes) {
        const Term bits = context_.world.without_undef(lane.bits);
        if (!bits.is_constant())
          may_be_constant = may_be_constant && context_.world.input({.name = "is manifest"}, 0, {&bits, 1});
      }
      const bool is_literal =
          !call.argument(0).is_local() && !fn.constants().mentions_global(call.argument(0));
      return Lanes{{ite(context_.terms.truth(is_literal) || (is_yes && may_be_constant),
                        context_.terms.number(1, 1), context_.terms.number(1, 0)),
                    context_.never()}};
    }
    case kEhTypeidFor: return Lanes{{type_id(context_.world, argument(0)), argument(0).poison}};
    case kThreadLocalAddress: return callee.arguments[0].lanes;
    default: return reduce(callee);
  }
}

// Like a product with one, except that a NaN comes out quiet.
Lanes LibraryModels::canonicalize(const Operand& operand) {
  Operations& operations = context_.operations;
  const FloatFormat format = context_.slots(operand.type)[0].type.format;
  const Operand one{
      operand.type,
      {{context_.terms.constant(Float::from_double(1).convert(format).bits()), context_.never()}}};
  Lanes lanes =
      operations.instruction({Opcode::kFMul, operand.type, context_.inst().flags}, std::array{operand, one});
  const Term quiet =
      context_.terms.constant(WideInt::one_bit(float_width(format), float_precision(format) - 2));
  for (Lane& lane : lanes)
    lane.bits = ite(operations.is_in_float_class(format, lane.bits, kSignalingNanClass), lane.bits | quiet,
                    lane.bits);
  return lanes;
}

void LibraryModels::mark_lifetime(Intrinsic marker, const Lane& slot, State& state) {
  if (slot.poison.is_true()) return;
  const Object* object = context_.world.find(context_.side, slot.object);
  if (object == nullptr || object->kind != Object::Kind::kStack ||
      object->begin != context_.world.flat(context_.side, slot).bits)
    throw Unsupported("a lifetime marker on something other than an alloca");
  if (marker == Intrinsic::kLifetimeEnd)
    return context_.memory.end_life(state.memory, slot.object, context_.always());
  context_.memory.begin_life(state.memory, slot.object);
  if (object->is_paired) note_separation(state, slot.object);
}

// Paired slots have the same addresses on both sides, but only those that live at the same time are kept
// apart.
void LibraryModels::note_separation(const State& state, Term slot) {
  const auto own = static_cast<uint32_t>(slot->value.low_word());
  for (const auto& [number, local] : state.memory.locals) {
    const Object& other = *context_.world.find(context_.side, context_.world.object_number(number));
    if (number == own || !other.is_paired || !other.is_on_stack()) continue;
    context_.note_safeguard(state, {fmt::format("apart {} {}", std::min(own, number), std::max(own, number)),
                                    "the overlap of two lifetimes", local.is_alive});
  }
}

// A scan always ends, so it needs no promise of the source's and makes none in the target.
void LibraryModels::cut_scan(const State& state, Term goes_on) {
  context_.cut(state, goes_on, context_.inst().block,
               context_.is_source() ? Progress::kEnd : Progress::kNothing);
}

void LibraryModels::assume_bundles(const CallRef& call, const State& state) {
  const Function& fn = context_.fn();
  std::span<const Value> operands = fn.operands(call.id()).subspan(1 + call.argument_count());
  for (const Bundle bundle : fn.module().bundles[call.site().bundles]) {
    const std::string_view tag = fn.module().strings[bundle.tag];
    const std::span<const Value> own = operands.first(bundle.operand_count);
    operands = operands.subspan(bundle.operand_count);
    if (require_support(Category::kBundle, tag) == Treatment::kHarmless) continue;
    Lanes in;
    for (const Value operand : own) {
      for (const Lane& lane : context_.peek(state, operand))
        in.push_back(
            context_.settled(state, lane, context_.always(), "an assumption is about poison or undef"));
    }
    if (tag == "noundef") continue;
    if (in.empty() || !in[0].is_pointer()) throw Unsupported("this assumption");
    const uint32_t width = tag == "align" ? in[0].bits.width() : context_.world.pointer_width();
    const Term number = in.size() > 1 ? zext(in[1].bits, width) : in[0].bits.number(0);
    Term is_false = is_zero(in[0].bits);
    if (tag == "dereferenceable")
      is_false = !is_zero(number) && !is_dereferenceable(context_, state, in[0], number);
    if (tag == "align") {
      const Term mask = number - number.number(1);
      const Term address = in.size() > 2 ? in[0].bits - sext(in[2].bits, width) : in[0].bits;
      is_false = !is_zero(ite(is_zero(number & mask), address & mask, address));
    }
    context_.undefined_if(state, is_false, "an assumption is false");
  }
}

// An alignment attribute has already made a misaligned pointer poison.
Lane LibraryModels::checked_pointer(const State& state, const Lane& pointer, Term length, bool writes) {
  const Lane place = context_.located(
      state, context_.settled(state, pointer, !is_zero(length), "the address is poison, undef or misaligned"),
      length);
  accesses_.check(state, {context_.always(), place, length, writes}, {});
  return place;
}

void LibraryModels::transfer(const CallRef& call, const Callee& callee, State& state) {
  Memory& memory = context_.memory;
  const Term length = zext(
      context_
          .settled(state, callee.arguments[2].lanes[0], context_.always(), "the length is poison or undef")
          .bits,
      context_.world.pointer_width());
  if (is_memset(call.intrinsic())) {
    const Lane to = checked_pointer(state, callee.arguments[0].lanes[0], length, true);
    const Lane byte = callee.arguments[1].lanes[0];
    context_.has_stored_undef |= byte.has(smt::kUndef);
    return memory.fill(state.memory, to, length,
                       context_.fn().constants().is_undef(call.argument(1)) ? memory.uninitialized(1)
                                                                            : memory.chunk_of(byte));
  }
  const Lane from = checked_pointer(state, callee.arguments[1].lanes[0], length, false);
  const Lane to = checked_pointer(state, callee.arguments[0].lanes[0], length, true);
  context_.has_stored_undef |= !memory.locals_among(from.object).empty();
  if (call.intrinsic() != Intrinsic::kMemMove) {
    const Term overlap = ult(to.bits - from.bits, length) || ult(from.bits - to.bits, length);
    context_.undefined_if(state, equal(to.object, from.object) && !equal(to.bits, from.bits) && overlap,
                          "the two ranges of a memcpy overlap");
  }
  promises_.note_copy(state, to, from);
  memory.copy(state.memory, to, from, length);
}

Lanes LibraryModels::run_library(const Callee& callee, State& state) {
  const auto argument = [&](size_t i) {
    return context_.settled(state, callee.arguments[i].lanes[0], context_.always(),
                            "an argument is poison or undef");
  };
  const uint32_t width = context_.types().integer_width(context_.inst().type);
  switch (callee.library) {
    case Library::kMalloc: return Lanes{allocate(state, argument(0).bits, context_.never(), false)};
    case Library::kCalloc: {
      const Term count = argument(0).bits;
      const Term size = argument(1).bits;
      return Lanes{allocate(state, count * size,
                            smt::TermDomain(context_.terms).product_overflows(count, size, false), true)};
    }
    case Library::kFree: free(state, argument(0)); return Lanes{};
    case Library::kStrlen: return Lanes{string_length(state, argument(0), width)};
    case Library::kMemcmp:
    case Library::kBcmp: return Lanes{compare_bytes(state, callee, width)};
    case Library::kFwrite: return Lanes{{argument(1).bits * argument(2).bits, context_.never()}};
    default: break;
  }
  assert(is_find_first_set(callee, context_.types(), context_.inst().type));
  const Lane value = callee.arguments[0].lanes[0];
  const Term position =
      zext(smt::TermDomain::trailing_zeros(value.bits), width) + context_.terms.number(width, 1);
  return Lanes{{ite(is_zero(value.bits), position.number(0), position), value.poison}};
}

Lane LibraryModels::allocate(State& state, Term size, Term fails, bool is_zeroed) {
  World& world = context_.world;
  Memory& memory = context_.memory;
  promises_.note_hidden_access(state, MemoryRegion::kInaccessible, ModRef::kReadWrite, context_.always());
  memory.update_allocator(state.memory, is_zeroed ? "calloc" : "malloc", size, context_.always());
  world.assumptions.emplace("`malloc` and `calloc` align to 8 bytes and leave `errno` alone");
  const Lane block = world.allocate(context_.side, {.kind = Object::Kind::kHeap,
                                                    .name = std::string(context_.fn().name(context_.current)),
                                                    .size = size,
                                                    .align = kHeapAlign});
  memory.begin_life(state.memory, block.object);
  if (is_zeroed)
    memory.fill(state.memory, block, size, memory.chunk_of({context_.terms.number(8, 0), context_.never()}));
  // The source may not choose to fail where the environment has memory to spare.
  const Term is_refused = world.input({.name = "memory is short"}, 0) &&
                          world.choice(context_.side, {.name = "allocation fails"}, 0);
  return choose(is_refused || fails || bit(size, size.width() - 1), world.null(), block);
}

void LibraryModels::free(State& state, const Lane& pointer) {
  World& world = context_.world;
  const Term frees = !is_zero(pointer.bits);
  const Term is_block = world.is_heap(context_.side, pointer.object) &&
                        equal(pointer.bits, world.begin(context_.side, pointer.object)) &&
                        context_.memory.is_alive(state.memory, pointer.object);
  context_.undefined_if(state, frees && !is_block, "it frees something that is not a live block of the heap");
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
  context_.memory.free(state.memory, pointer.object, state.when() && frees);
}

Lane LibraryModels::string_length(State& state, const Lane& string, uint32_t width) {
  Term length = context_.terms.number(width, 0);
  State scanning = state;
  for (unsigned i = 0; !scanning.is_running.is_false(); ++i) {
    if (i == kMaxScannedBytes ||
        (i > std::max(kMinScannedBytes, context_.bound()) && scanning.is_running != state.is_running)) {
      cut_scan(scanning, context_.always());
      state.is_running = state.is_running && !scanning.is_running;
      break;
    }
    length = ite(scanning.is_running, length.number(i), length);
    const Lane place = offset_by(string, i);
    accesses_.check(scanning, {context_.always(), place, context_.world.bytes(1)}, {});
    const Lane byte = context_.settled(scanning, accesses_.read_byte(state, place), context_.always(),
                                       "the string holds poison or undef");
    scanning.is_running = scanning.is_running && !is_zero(byte.bits);
  }
  return {length, context_.never()};
}

// Only the sign of the result is defined, and for `bcmp` only whether it is zero. Either may read whole
// words, so poison in any byte spoils the result, even after the first difference.
Lane LibraryModels::compare_bytes(const State& state, const Callee& callee, uint32_t width) {
  World& world = context_.world;
  const Term length =
      context_
          .settled(state, callee.arguments[2].lanes[0], context_.always(), "the length is poison or undef")
          .bits;
  const Lane first = checked_pointer(state, callee.arguments[0].lanes[0], length, false);
  const Lane second = checked_pointer(state, callee.arguments[1].lanes[0], length, false);
  const unsigned limit = length.is_constant() ? length->value.clamped(kMaxScannedBytes)
                                              : std::max(kMinScannedBytes, context_.bound());
  cut_scan(state, ult(length.number(limit), length));
  if (context_.is_source() && limit > 1)
    world.assumptions.emplace("poison in any byte makes the result of `memcmp` or `bcmp` poison");
  const Term size = world.choice(context_.side, {.name = "difference"}, width - 1);
  const Term positive = zext(ite(is_zero(size), size.number(1), size), width);
  const Term negative = concat(context_.terms.number(1, 1), size);
  const Term is_reversed =
      callee.library == Library::kBcmp ? world.choice(context_.side, {.name = "order"}, 0) : context_.never();
  Lane result{positive.number(0), context_.never()};
  for (unsigned i = limit; i-- > 0;) {
    const Lane a = accesses_.read_byte(state, offset_by(first, i));
    const Lane b = accesses_.read_byte(state, offset_by(second, i));
    Lane here = choose(equal(a.bits, b.bits), result,
                       {ite(equal(ult(a.bits, b.bits), is_reversed), positive, negative), context_.never()});
    here.poison = a.poison || b.poison || result.poison;
    result = choose(ult(length.number(i), length), here, result);
  }
  return result;
}

}  // namespace theriac::refine
