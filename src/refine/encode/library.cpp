// The intrinsics and C functions whose effect on memory is encoded.
#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {
namespace {

// How far `strlen` and `memcmp` are followed when the length is not a number, unless loops go further.
constexpr unsigned kMinScannedBytes = 8;
constexpr unsigned kMaxScannedBytes = 256;

constexpr std::string_view kOldReductions = "llvm.experimental.vector.reduce.";

constexpr std::string_view kLibraryNames =
    " abort abs access acos aligned_alloc asin atan atan2 atexit atof atoi atol atoll bcmp bcopy bzero cabs "
    "calloc cbrt ceil"
    " copysign cos cosh erf exit exp exp10 exp2 expm1 fabs fclose fdim feof ferror fflush ffs ffsl ffsll "
    "fgetc fgets fiprintf floor fls flsl flsll fmax"
    " fmin fmod fopen fprintf fputc fputs fread free frexp fscanf fseek ftell fwrite getc getchar getenv "
    "htonl htons hypot ilogb iprintf isascii"
    " isdigit labs ldexp llabs log log10 log1p log2 logb malloc memalign memccpy memchr memcmp memcpy "
    "memmove mempcpy memrchr"
    " memset memset_pattern16 modf nan nearbyint nextafter ntohl ntohs perror posix_memalign pow printf putc "
    "putchar puts qsort read realloc reallocf remainder remquo rint"
    " round roundeven scalbn scanf sin sincos sinh siprintf snprintf sprintf sqrt sscanf stpcpy stpncpy "
    "strcasecmp strcat strchr strcmp strcoll strcpy"
    " strcspn strdup strlcat strlcpy strlen strncasecmp strncat strncmp strncpy strndup strnlen strpbrk "
    "strrchr strspn strstr strtod"
    " strtof strtok strtol strtoll strtoul strtoull tan tanh tgamma toascii trunc valloc vfprintf vprintf "
    "vsnprintf vsprintf wcslen wcsnlen write ";

bool is_listed(std::string_view name) {
  return kLibraryNames.find(" " + std::string(name) + " ") != std::string_view::npos;
}

// A letter for the result and each argument: `p` for a pointer, `z` for an integer as wide as one, `i` for
// another integer and `v` for nothing.
bool has_signature(const TypeTable& types, TypeId function, std::string_view letters) {
  const Type& type = types[function];
  if (type.variadic || type.members.size() + 1 != letters.size()) return false;
  for (size_t i = 0; i < letters.size(); ++i) {
    const TypeId id = i == 0 ? type.element : type.members[i - 1];
    const uint32_t width = types.integer_width(id);
    const bool fits = letters[i] == 'p'   ? id == kPtr
                      : letters[i] == 'v' ? id == kVoid
                      : letters[i] == 'z' ? width == types[kPtr].bits
                                          : width >= 16;
    if (!fits) return false;
  }
  return true;
}

}  // namespace

bool is_library_name(std::string_view name) {
  for (const std::string_view prefix : {"__", "_Zn", "_Zd", "objc_"}) {
    if (name.starts_with(prefix)) return true;
  }
  if (name.ends_with("_unlocked")) name.remove_suffix(9);
  return !name.empty() && (is_listed(name) || ((name.back() == 'f' || name.back() == 'l') &&
                                               is_listed(name.substr(0, name.size() - 1))));
}

std::optional<Lanes> Executor::call_intrinsic(const CallRef& call, const Callee& callee, State& state) {
  using enum Intrinsic;
  const Inst& inst = frame_->fn[call.id()];
  Intrinsic id = call.intrinsic();
  if (callee.name.starts_with(kOldReductions) && callee.arguments.size() == 1 &&
      types()[callee.arguments[0].type].element == inst.type) {
    id = intrinsic_named("llvm.vector.reduce." + callee.name.substr(kOldReductions.size()));
    if (id > kReduceUMin || types().integer_width(inst.type) == 0) id = kNone;
  }
  for (const Intrinsic step : {kMaximum, kMinimum}) {
    if (!callee.name.starts_with("llvm.vector.reduce.f" + std::string(intrinsic_name(step)) + ".") ||
        callee.arguments.size() != 1)
      continue;
    if (types()[callee.arguments[0].type].element != inst.type || !types()[inst.type].is_float()) continue;
    Lanes result = {callee.arguments[0].lanes[0]};
    for (const Lane& lane : std::span<const Lane>(callee.arguments[0].lanes).subspan(1)) {
      result = operations_.intrinsic(step, inst.flags, inst.type,
                                     std::array{Operand{inst.type, result}, Operand{inst.type, {lane}}});
    }
    return result;
  }
  if (Operations::knows(id)) return operations_.intrinsic(id, inst.flags, inst.type, callee.arguments);
  const auto argument = [&](size_t i) { return callee.arguments[i].lanes[0]; };
  if (is_memory_intrinsic(id) && !call.is_volatile()) {
    transfer(call, callee, state);
    return Lanes{};
  }
  switch (id) {
    case kAssume:
      forbid(state, is_zero(argument(0).bits), "an assumption is false");
      assume_bundles(call, state);
      return Lanes{};
    case kLifetimeStart:
    case kLifetimeEnd: {
      const Lane slot = argument(0);
      if (slot.poison.is_true()) return Lanes{};
      if (!slot.object.is_constant() || memory_.locals_among(slot.object).empty())
        throw Unsupported("a lifetime marker on something other than an alloca");
      id == kLifetimeStart ? memory_.begin_life(state.memory, slot.object)
                           : memory_.end_life(state.memory, slot.object, terms_.truth(true));
      return Lanes{};
    }
    case kNoAliasScopeDecl: {
      const MetadataId list(frame_->fn.constants()[call.argument(0)].extra);
      for (const MetadataId scope : frame_->fn.module().metadata.tuple_operands(list))
        ++frame_->scope_declarations[scope.index()];
      return Lanes{};
    }
    case kCanonicalize: {
      // Like a product with one, except that a NaN comes out quiet.
      const FloatFormat format = slots_of(types(), inst.type)[0].type.format;
      const Operand one{
          inst.type, {{terms_.constant(Float::from_double(1).convert(format).bits()), terms_.truth(false)}}};
      Lanes lanes = operations_.instruction({Opcode::kFMul, inst.type, inst.flags},
                                            std::array{callee.arguments[0], one});
      const Term quiet = terms_.constant(WideInt::one_bit(float_width(format), float_precision(format) - 2));
      for (Lane& lane : lanes)
        lane.bits = ite(operations_.is_in_float_class(format, lane.bits, 1), lane.bits | quiet, lane.bits);
      return lanes;
    }
    case kDoNothing: return Lanes{};
    case kIsConstant: return Lanes{{world_.choice(side_, "is.constant", 1), terms_.truth(false)}};
    case kThreadLocalAddress: return callee.arguments[0].lanes;
    case kObjectSize:
    case kStackSave:
    case kStackRestore:
    case kLaunderInvariantGroup:
    case kStripInvariantGroup: throw Unsupported("@" + callee.name);
    default: return std::nullopt;
  }
}

void Executor::assume_bundles(const CallRef& call, State& state) {
  const Function& fn = frame_->fn;
  std::span<const Value> operands = fn.operands(call.id()).subspan(1 + call.argument_count());
  for (const Bundle bundle : fn.module().bundles[call.site().bundles]) {
    const std::string_view tag = fn.module().strings[bundle.tag];
    const std::span<const Value> own = operands.first(bundle.operand_count);
    operands = operands.subspan(bundle.operand_count);
    if (tag == "ignore" || tag == "cold") continue;
    Lanes in;
    for (const Value operand : own) {
      for (const Lane& lane : peek(state, operand))
        in.push_back(settled(state, lane, "an assumption is about poison or undef"));
    }
    if (tag == "noundef") continue;
    if (in.empty() || !in[0].is_pointer()) throw Unsupported("this assumption");
    const auto number = [&](size_t i) {
      return i < in.size() ? zext(in[i].bits, world_.pointer_width()) : in[0].bits.number(0);
    };
    if (tag == "nonnull") {
      forbid(state, is_zero(in[0].bits), "an assumption is false");
    } else if (tag == "dereferenceable") {
      forbid(state, !is_zero(number(1)) && !is_dereferenceable(state, in[0], number(1)),
             "an assumption is false");
    } else if (tag == "align") {
      const Term mask = number(1) - number(1).number(1);
      const Term address =
          in[0].bits - (in.size() > 2 ? sext(in[2].bits, world_.pointer_width()) : number(2));
      forbid(state, !is_zero(ite(is_zero(number(1) & mask), address & mask, address)),
             "an assumption is false");
    } else {
      throw Unsupported("this assumption");
    }
  }
}

// An alignment attribute has already made a misaligned pointer poison.
void Executor::transfer(const CallRef& call, const Callee& callee, State& state) {
  const Term length = zext(settled(state, callee.arguments[2].lanes[0], "the length is poison or undef").bits,
                           world_.pointer_width());
  const auto place = [&](size_t i, bool writes) {
    Lane pointer = callee.arguments[i].lanes[0];
    forbid(state, world_.settle(pointer) && !is_zero(length), "the address is poison, undef or misaligned");
    check_access(state, pointer, length, {}, writes);
    return pointer;
  };
  const Lane to = place(0, true);
  if (is_memset(call.intrinsic())) {
    const Lane byte = callee.arguments[1].lanes[0];
    has_stored_undef_ |= byte.has(smt::kUndef);
    return memory_.fill(state.memory, to, length,
                        frame_->fn.constants().is_undef(call.argument(1)) ? memory_.uninitialized(1)
                                                                          : memory_.chunk_of(byte));
  }
  const Lane from = place(1, false);
  has_stored_undef_ |= !memory_.locals_among(from.object).empty();
  if (call.intrinsic() != Intrinsic::kMemMove) {
    const Term overlap = ult(to.bits - from.bits, length) || ult(from.bits - to.bits, length);
    forbid(state, equal(to.object, from.object) && !equal(to.bits, from.bits) && overlap,
           "the two ranges of a memcpy overlap");
  }
  memory_.copy(state.memory, to, from, length);
}

std::optional<Lanes> Executor::call_library(const CallRef& call, const Callee& callee, State& state) {
  const Function& fn = frame_->fn;
  if (callee.global == nullptr || callee.global->is_definition ||
      (callee.attributes.has(Attribute::kNoBuiltin) && !callee.attributes.has(Attribute::kBuiltin)))
    return std::nullopt;
  const auto is = [&](std::string_view name, std::string_view letters) {
    return callee.name == name && has_signature(types(), call.site().function_type, letters);
  };
  const auto argument = [&](size_t i) {
    return settled(state, callee.arguments[i].lanes[0], "an argument is poison or undef");
  };
  const uint32_t width = types().integer_width(fn[call.id()].type);
  if (is("malloc", "pz")) return Lanes{allocate_on_heap(state, argument(0).bits, terms_.truth(false), false)};
  if (is("calloc", "pzz")) {
    const Term count = argument(0).bits;
    const Term size = argument(1).bits;
    return Lanes{allocate_on_heap(state, count * size,
                                  smt::TermDomain(terms_).product_overflows(count, size, false), true)};
  }
  if (is("free", "vp")) {
    if (may_write(callee.attributes.memory.anywhere())) free(state, argument(0));
    return Lanes{};
  }
  if (is("strlen", "zp")) return Lanes{string_length(state, argument(0), width)};
  if (is("memcmp", "ippz") || is("bcmp", "ippz")) return Lanes{compare_bytes(state, callee, width)};
  if (is("ffs", "ii") || is("ffsl", "ii") || is("ffsll", "ii")) {
    const Lane value = callee.arguments[0].lanes[0];
    const Term position = zext(smt::TermDomain::trailing_zeros(value.bits), width) + terms_.number(width, 1);
    return Lanes{{ite(is_zero(value.bits), position.number(0), position), value.poison}};
  }
  if (is("fwrite", "zpzzp") &&
      (callee.arguments[1].lanes[0].bits.is_zero() || callee.arguments[2].lanes[0].bits.is_zero())) {
    return Lanes{{terms_.number(width, 0), terms_.truth(false)}};
  }
  return std::nullopt;
}

Lane Executor::allocate_on_heap(State& state, Term size, Term fails, bool is_zeroed) {
  constexpr Align kHeapAlign = Align::of(8);
  const Lane block = world_.allocate(side_, std::string(frame_->fn.name(current_)), size, kHeapAlign, true);
  memory_.begin_life(state.memory, block.object);
  if (is_zeroed)
    memory_.fill(state.memory, block, size, memory_.chunk_of({terms_.number(8, 0), terms_.truth(false)}));
  // The source may not choose to fail where the environment has memory to spare.
  const Term is_null = (terms_.symbol("memory is short", 0) && world_.choice(side_, "allocation fails", 0)) ||
                       fails || bit(size, size.width() - 1);
  return choose(is_null, world_.pointer(size.number(0), world_.object_number(0)), block);
}

void Executor::free(State& state, const Lane& pointer) {
  const Term frees = !is_zero(pointer.bits);
  const Term is_block = world_.is_heap(side_, pointer.object) &&
                        equal(pointer.bits, world_.begin(side_, pointer.object)) &&
                        memory_.is_alive(state.memory, pointer.object);
  forbid(state, frees && !is_block, "it frees something that is not a live block of the heap");
  check_access_promises(state, pointer, frees, true);
  if (own_attributes(kFunctionSlot).has(Attribute::kNoFree)) {
    forbid(state,
           frees && map_arms(pointer.object,
                             [&](Term arm) { return terms_.truth(memory_.locals_among(arm).empty()); }),
           "a nofree function frees memory");
  }
  memory_.free(state.memory, pointer.object, when(state) && frees);
}

Lane Executor::string_length(State& state, const Lane& string, uint32_t width) {
  Term length = terms_.number(width, 0);
  State scanning = state;
  for (unsigned i = 0; !scanning.is_running.is_false(); ++i) {
    if (i == kMaxScannedBytes ||
        (i > std::max(kMinScannedBytes, strategy_.unroll) && scanning.is_running != state.is_running)) {
      execution_.is_cut = execution_.is_cut || when(scanning);
      state.is_running = state.is_running && !scanning.is_running;
      break;
    }
    length = ite(scanning.is_running, length.number(i), length);
    const Lane place = offset_by(string, i);
    check_access(scanning, place, place.bits.number(1), {}, false);
    const Lane byte = settled(scanning, value_of(memory_.read(state.memory, place, 1, {})),
                              "the string holds poison or undef");
    scanning.is_running = scanning.is_running && !is_zero(byte.bits);
  }
  return {length, terms_.truth(false)};
}

// Only the sign of the result is defined, and for `bcmp` only whether it is zero.
Lane Executor::compare_bytes(State& state, const Callee& callee, uint32_t width) {
  const Term length = settled(state, callee.arguments[2].lanes[0], "the length is poison or undef").bits;
  std::array places{callee.arguments[0].lanes[0], callee.arguments[1].lanes[0]};
  for (Lane& place : places) {
    forbid(state, world_.settle(place) && !is_zero(length), "the address is poison or undef");
    check_access(state, place, length, {}, false);
  }
  const unsigned limit = length.is_constant() ? length->value.clamped(kMaxScannedBytes)
                                              : std::max(kMinScannedBytes, strategy_.unroll);
  execution_.is_cut = execution_.is_cut || (when(state) && ult(length.number(limit), length));
  const Term size = world_.choice(side_, "difference", width - 1);
  const Term positive = zext(ite(is_zero(size), size.number(1), size), width);
  const Term negative = concat(terms_.number(1, 1), size);
  const Term is_reversed = callee.name == "bcmp" ? world_.choice(side_, "order", 0) : terms_.truth(false);
  Lane result{positive.number(0), terms_.truth(false)};
  for (unsigned i = limit; i-- > 0;) {
    const Lane a = value_of(memory_.read(state.memory, offset_by(places[0], i), 1, {}));
    const Lane b = value_of(memory_.read(state.memory, offset_by(places[1], i), 1, {}));
    Lane here =
        choose(equal(a.bits, b.bits), result,
               {ite(equal(ult(a.bits, b.bits), is_reversed), positive, negative), terms_.truth(false)});
    here.poison = a.poison || b.poison || here.poison;
    result = choose(ult(length.number(i), length), here, result);
  }
  return result;
}

}  // namespace theriac::refine
