#include <algorithm>

#include "interp/library/library.h"
#include "interp/machine.h"
#include "ir/call.h"
#include "semantics/evaluate.h"

namespace theriac::interp {
namespace {

// The offsets in a `va_list` that say that no argument is left in a register.
constexpr uint64_t kRegistersExhausted = 48 | uint64_t{304} << 32;
constexpr uint64_t kVaListSize = 24;

bool is_empty_assembly(std::string_view text) {
  const size_t quote = text.find('"');
  return quote != std::string_view::npos && text.substr(quote).starts_with("\"\"");
}

}  // namespace

void Machine::require_system_v() const {
  const std::string& triple = module_.triple;
  if (!triple.empty() && (!triple.starts_with("x86_64") || triple.find("windows") != std::string::npos))
    throw Failure{"cannot model the va_list of " + triple};
}

void Machine::next_variadic(const Cell& list, TypeId type, Cell* out) {
  Cell next;
  load(list.plus(8), kPtr, 1, &next);
  next.bits = std::max(Align::of(8), types_[type].abi_align).round_up(next.bits);
  load(next, type, 1, out);
  next.bits += Align::of(8).round_up(types_[type].alloc_size());
  store(list.plus(8), {&next, kPtr}, 1);
}

void Machine::access_masked(bool is_load, Operands in, Cell* out) {
  const Operand value = is_load ? in.back() : in.front();
  const Cell* mask = in[in.size() - (is_load ? 2 : 1)].cells;
  const Type& vector = types_[value.type];
  const uint32_t step = shape(vector.element).cells();
  if (is_load) std::copy_n(value.cells, vector.count * step, out);
  for (uint64_t lane = 0; lane < vector.count; ++lane) {
    if (known(mask[lane], "the mask is") == 0) continue;
    const Cell address = in[is_load ? 0 : 1].cells->plus(lane * types_[vector.element].store_size());
    if (is_load) load(address, vector.element, 1, out + lane * step);
    if (!is_load) store(address, {value.cells + lane * step, vector.element}, 1);
  }
}

bool Machine::compute_intrinsic(Intrinsic id, const Inst& inst, Operands in, Cell* out) {
  const semantics::Operation op{.op = Opcode::kCall, .intrinsic = id, .flags = inst.flags};
  if (is_with_overflow(id)) {
    semantics::Operation flag = op;
    flag.field = 1;
    compute_lanes(op, in, in[0].type, out);
    compute_lanes(flag, in, types_[inst.type].members[1], out + shape(in[0].type).cells());
  } else if (id == Intrinsic::kFMulAdd) {
    compute_lanes({.op = Opcode::kFMul, .flags = inst.flags}, in.first(2), inst.type, out);
    compute_lanes({.op = Opcode::kFAdd, .flags = inst.flags}, std::array{Operand{out, inst.type}, in[2]},
                  inst.type, out);
  } else if (is_reduction(id)) {
    semantics::Operation combine = semantics::reduction_step(id);
    combine.flags = inst.flags;
    const uint32_t step = shape(inst.type).cells();
    std::copy_n(in[0].cells, step, out);  // the start value, or else the first lane
    for (uint64_t lane = in.size() == 1 ? 1 : 0; lane < types_[in.back().type].count; ++lane) {
      const std::array<Operand, 2> pair = {{{out, inst.type}, {in.back().cells + lane * step, inst.type}}};
      compute_lanes(combine, pair, inst.type, out, true);
    }
  } else if (semantics::is_lane_wise(Opcode::kCall, id)) {
    compute_lanes(op, in, inst.type, out);
  } else if (is_lanewise(id)) {
    // The rest are functions of the C library.
    const TypeId real = types_.scalar(in[0].type);
    if (real != kFloat && real != kDouble) return false;
    const std::string name = std::string(intrinsic_name(id)) + (real == kFloat ? "f" : "");
    for (uint32_t lane = 0; lane < shape(inst.type).cells(); ++lane) {
      Call request{*library_, name};
      for (const Operand& operand : in)
        request.arguments.push_back(operand.cells[types_[operand.type].is_vector() ? lane : 0]);
      out[lane] = id == Intrinsic::kCanonicalize ? request.arguments[0] : library_->find(name)(request);
      out[lane].bits &= low_mask(shape(inst.type).pieces[lane].width);
      out[lane].unknown &= low_mask(shape(inst.type).pieces[lane].width);
    }
  } else {
    return false;
  }
  return true;
}

// The SSE2 operations that clang does not turn into plain IR, and that common code uses.
bool Machine::compute_sse2(std::string_view name, Operands in, Cell* out) {
  if (in.size() != 2 || !types_[in[0].type].is_vector()) return false;
  const auto count = static_cast<uint32_t>(types_[in[0].type].count);
  const uint32_t width = 128 / count;
  Cell taint;  // what the lanes read since the last result have that is unknown
  const auto get = [&](size_t operand, uint32_t lane) {
    const Cell& cell = in[operand].cells[lane];
    taint = {0, taint.unknown | cell.unknown, std::max(taint.origin, cell.origin)};
    return sign_extend(cell.bits, types_[types_.scalar(in[operand].type)].bits);
  };
  const auto set = [&](uint32_t lane, uint32_t bits, int64_t number) {
    out[lane] = taint.unknown != 0 ? Cell::poisoned(taint.origin, bits) : Cell{number & low_mask(bits)};
    taint = {};
  };
  if (name.starts_with("pack")) {
    const int64_t least = name.starts_with("packus") ? 0 : -(int64_t{1} << (width / 2 - 1));
    for (uint32_t i = 0; i < 2 * count; ++i)
      set(i, width / 2, std::clamp<int64_t>(get(i / count, i % count), least, least + low_mask(width / 2)));
  } else if (name == "pmadd.wd") {
    for (uint32_t i = 0; i < count; i += 2)
      set(i / 2, 32, get(0, i) * get(1, i) + get(0, i + 1) * get(1, i + 1));
  } else if (name == "pmulh.w" || name == "pmulhu.w") {
    const int64_t mask = name == "pmulh.w" ? -1 : 0xffff;
    for (uint32_t i = 0; i < count; ++i) set(i, 16, (get(0, i) & mask) * (get(1, i) & mask) >> 16);
  } else if (name.starts_with("pslli.") || name.starts_with("psrli.") || name.starts_with("psrai.")) {
    for (uint32_t i = 0; i < count; ++i) {
      const WideInt lane = WideInt::from_signed(width, get(0, i));
      const auto amount = static_cast<uint32_t>(get(1, 0));
      set(i, width,
          (name[2] == 'l'   ? lane.shl(amount)
           : name[3] == 'l' ? lane.lshr(amount)
                            : lane.ashr(amount))
              .low_word());
    }
  } else {
    return false;
  }
  return true;
}

void Machine::execute_intrinsic(Frame& frame, Operands in, Cell* out) {
  using enum Intrinsic;
  const Function& fn = *frame.code->fn;
  const CallRef call(fn, frame.op().inst);
  const Inst& inst = fn[call.id()];
  if (call.is_inline_asm()) {
    if (inst.type == kVoid && is_empty_assembly(fn.constants()[fn.operand(call.id(), 0)].bytes)) return;
    throw Failure{"cannot model inline assembly"};
  }
  const Intrinsic id = call.intrinsic();
  if (compute_intrinsic(id, inst, in, out)) return;
  const auto argument = [&](size_t index) -> const Cell& { return *in[index].cells; };
  if (is_memory_intrinsic(id)) {
    const uint64_t size = known(argument(2), "the length is");
    for (uint32_t i = 0; size != 0 && i < (is_memset(id) ? 1U : 2U); ++i)
      memory_.locate(argument(i), size, call.site_attributes(parameter_slot(i)).align.bytes(),
                     i == 0 ? Access::kWrite : Access::kRead);
    return is_memset(id) ? fill(argument(0), argument(1), size)
                         : copy(argument(0), argument(1), size, id == kMemMove);
  }
  switch (id) {
    case kAssume:
      if (known(argument(0), "llvm.assume of") == 0)
        throw UndefinedBehavior{"the assumed condition is false"};
      return;
    case kExpect:
    case kExpectWithProbability:
    case kThreadLocalAddress:
    case kLaunderInvariantGroup:
    case kStripInvariantGroup: std::copy_n(in[0].cells, shape(inst.type).cells(), out); return;
    case kPtrMask:
      for (uint32_t i = 0; i < shape(inst.type).cells(); ++i) {
        out[i] = in[1].cells[i].unknown != 0 ? in[1].cells[i] : in[0].cells[i];
        out[i].bits &= in[1].cells[i].bits;
        if (const uint32_t origin = std::max(in[0].cells[i].origin, in[1].cells[i].origin))
          out[i] = Cell::poisoned(origin);
      }
      return;
    case kIsConstant:
    case kInvariantStart: *out = {}; return;
    case kObjectSize: *out = {argument(1).bits != 0 ? 0 : low_mask(types_.integer_width(inst.type))}; return;
    case kLifetimeStart:
    case kLifetimeEnd: return mark_lifetime(argument(0), id == kLifetimeStart);
    case kInvariantEnd:
    case kNoAliasScopeDecl:
    case kSideEffect:
    case kDoNothing:
    case kPrefetch:
    case kVAEnd: return;
    case kTrap:
    case kDebugTrap:
    case kUbsanTrap: throw Exit{kTrapStatus, "the program trapped"};
    case kVAStart:
      require_system_v();
      fill(argument(0), {}, kVaListSize);
      library_->write_word(argument(0), {kRegistersExhausted});
      return library_->write_word(argument(0).plus(8), frame.variadic_arguments);
    case kVACopy: return copy(argument(0), argument(1), kVaListSize, true);
    case kStackSave: *out = {memory_.stack_height()}; return;
    case kStackRestore:
      return memory_.pop_stack(
          std::max<size_t>(frame.stack_height, known(argument(0), "the saved stack is")));
    case kMaskedLoad:
    case kMaskedStore: return access_masked(id == kMaskedLoad, in, out);
    case kEhTypeidFor: *out = {selector_of(argument(0))}; return;
    default: break;
  }
  constexpr std::string_view kSse2 = "llvm.x86.sse2.";
  const std::string_view name = module_[call.callee()].name;
  if (name.starts_with("llvm.dbg.") ||
      (name.starts_with(kSse2) && compute_sse2(name.substr(kSse2.size()), in, out)))
    return;
  throw Failure{"cannot model the intrinsic @" + std::string(name)};
}

}  // namespace theriac::interp
