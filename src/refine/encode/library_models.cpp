#include "refine/encode/library_models.h"

#include <fmt/format.h>

#include <algorithm>

#include "compat/upgrade_calls.h"
#include "refine/encode/alias_scopes.h"
#include "refine/encode/intrinsics/value_models.h"
#include "refine/encode/library/integers.h"
#include "refine/encode/library/math.h"
#include "refine/encode/library/output.h"
#include "refine/encode/library/varargs.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

bool writes_nothing(const Callee& callee) {
  return callee.library == Library::kFwrite &&
         (callee.arguments[1].lanes[0].bits.is_zero() || callee.arguments[2].lanes[0].bits.is_zero());
}

// The model of such a function may pick another result for each call, which no library does.
bool repeats_open_result(const Context& context, const Callee& callee) {
  constexpr auto kOpenResults =
      std::to_array<std::string_view>({"bcmp", "isascii", "isdigit", "memcmp", "strcmp", "strncmp"});
  if (context.is_source() || std::ranges::count(kOpenResults, callee.standard_name) == 0) return false;
  const auto calls_in = [&](Side side) { return count_calls(context.world.function(side))[callee.name]; };
  return calls_in(Side::kTarget) > std::max(calls_in(Side::kSource), 1U);
}

}  // namespace

Term type_id(World& world, const Lane& type_info) {
  return world.input({.name = "type id"}, 32, {&type_info.bits, 1});
}

bool LibraryModels::has_intrinsic_model(const Callee& callee) const {
  using enum Intrinsic;
  const CallRef call(context_.fn(), context_.current);
  const Intrinsic id = call.intrinsic();
  const bool has_guide = context_.world.guide() != nullptr;
  if (find_value_model(context_, callee) != nullptr) return true;
  if (id == kLaunderInvariantGroup || id == kStripInvariantGroup) throw Unsupported("@" + callee.name);
  constexpr std::array kOthers = {kAssume,    kLifetimeStart, kLifetimeEnd, kNoAliasScopeDecl,  kCanonicalize,
                                  kDoNothing, kIsConstant,    kEhTypeidFor, kThreadLocalAddress};
  return Operations::knows(id) || (is_memory_intrinsic(id) && !call.is_volatile()) ||
         (is_about_variable_arguments(id) && !has_guide) || std::ranges::count(kOthers, id) != 0 ||
         reduction_of(callee);
}

bool LibraryModels::has_model(const Callee& callee, const State& state) const {
  const bool has_guide = context_.world.guide() != nullptr;
  if (!has_guide && heap_.has_model(callee)) return true;
  if (callee.global == nullptr || callee.global->is_definition) return false;
  if (has_math_model(context_, callee)) return true;
  if (callee.is_intrinsic()) return has_intrinsic_model(callee);
  return !has_guide &&
         (writes_nothing(callee) || has_integer_model(context_, callee) || strings_.has_model(callee, state));
}

Lanes LibraryModels::run(const Callee& callee, State& state) {
  if (has_math_model(context_, callee)) return run_math(context_, promises_, callee, state);
  if (const ValueModel model = find_value_model(context_, callee))
    return model({context_, promises_, accesses_, callee, state});
  if (callee.is_intrinsic()) return run_intrinsic(CallRef(context_.fn(), context_.current), callee, state);
  if (heap_.has_model(callee)) return heap_.run(callee, state);
  context_.approximate(state, Direction::kOver, context_.terms.truth(repeats_open_result(context_, callee)),
                       "whether a repeated call gives the same number");
  if (has_integer_model(context_, callee)) return {run_integer_function(context_, callee, state)};
  if (!writes_nothing(callee)) return strings_.run(callee, state);
  for (const size_t i : {1, 2})
    context_.settled(state, callee.arguments[i].lanes[0], context_.always(),
                     "an argument is poison or undef");
  claim_stream(context_, state, callee.arguments[3].lanes[0]);
  return {{context_.world.bytes(0), context_.never()}};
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
        const ScopeId declared{context_.activation->number, canonical_scope(fn.module(), scope).index()};
        Term& count = state.scope_declarations.try_emplace(declared, context_.world.label(0)).first->second;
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
    case kVAStart:
    case kVACopy:
    case kVAEnd: run_list_intrinsic(context_, promises_, accesses_, callee, state); return Lanes{};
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
  context_.execution.lifetime_starts.push_back(
      {state.when(), slot.object, context_.execution.accesses.size()});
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
    if (tag == "separate_storage") {
      if (in.size() != 2 || !in[1].is_pointer()) throw Unsupported("this assumption");
      context_.undefined_if(state, equal(in[0].object, in[1].object) && !is_zero(in[0].object),
                            "an assumption is false");
      continue;
    }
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

void LibraryModels::transfer(const CallRef& call, const Callee& callee, State& state) {
  const auto argument = [&](size_t i) { return callee.arguments[i].lanes[0]; };
  const Term length =
      zext(context_.settled(state, argument(2), context_.always(), "the length is poison or undef").bits,
           context_.world.pointer_width());
  if (is_memset(call.intrinsic())) {
    const bool is_undef = context_.fn().constants().is_undef(call.argument(1));
    strings_.fill(state, argument(0),
                  is_undef ? context_.memory.uninitialized(1) : context_.memory.chunk_of(argument(1)),
                  length);
    return;
  }
  using enum StringModels::Overlap;
  strings_.copy(state, argument(0), argument(1), length,
                call.intrinsic() == Intrinsic::kMemMove ? kAllowed : kForbidden);
}

}  // namespace theriac::refine
