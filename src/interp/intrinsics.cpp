#include "interp/intrinsics.h"

#include <algorithm>

#include "interp/library/library.h"
#include "interp/sse2.h"
#include "ir/views.h"
#include "semantics/evaluate.h"

namespace theriac::interp {
namespace {

bool is_empty_assembly(std::string_view text) {
  const size_t quote = text.find('"');
  return quote != std::string_view::npos && text.substr(quote).starts_with("\"\"");
}

}  // namespace

void Intrinsics::execute(const Frame& frame, Operands in, const AccessTerms& terms) {
  const Function& fn = frame.fn();
  const CallRef call(fn, frame.op().inst);
  const Inst& inst = fn[call.id()];
  if (call.is_inline_asm()) {
    if (inst.type == kVoid && is_empty_assembly(fn.constants()[called_value(fn, call.id())].bytes)) return;
    throw Failure{"cannot model inline assembly"};
  }
  const Intrinsic id = call.intrinsic();
  if (is_memory_intrinsic(id)) return copy_or_fill(id, in, terms);
  if (id == Intrinsic::kMaskedLoad || id == Intrinsic::kMaskedStore)
    return access_masked(id, in, terms, frame.result());
  if (only_computes(id) ? compute(id, inst, in, frame.result()) : execute_other(frame, id, in)) return;

  const std::string_view name = fn.module()[call.callee()].name;
  if (name == "llvm.x86.sse2.pause" || compute_by_library(library_, name, in, inst.type, frame.result()))
    return;
  if (name.starts_with("llvm.dbg.") || compute_sse2(types_, name, in, frame.result())) return;
  throw Failure{"cannot model the intrinsic @" + std::string(name)};
}

bool Intrinsics::compute(Intrinsic id, const Inst& inst, Operands in, Cell* out) {
  const semantics::Operation op{.op = Opcode::kCall, .intrinsic = id, .flags = inst.flags};
  if (is_with_overflow(id)) {
    const TypeId number = in.front().type;
    semantics::Operation overflow = op;
    overflow.field = 1;
    lanes_.compute(op, in, number, out);
    lanes_.compute(overflow, in, types_[inst.type].members[overflow.field], out + layouts_.cells(number));
  } else if (id == Intrinsic::kFMulAdd) {
    // The LangRef allows one rounding or two. Two give the same result on every host.
    lanes_.compute({.op = Opcode::kFMul, .flags = inst.flags}, in.first(2), inst.type, out);
    lanes_.compute({.op = Opcode::kFAdd, .flags = inst.flags}, std::array{Operand{out, inst.type}, in.back()},
                   inst.type, out);
  } else if (is_reduction(id)) {
    reduce(id, inst, in, out);
  } else if (semantics::is_lane_wise(Opcode::kCall, id)) {
    lanes_.compute(op, in, inst.type, out);
  } else if (id == Intrinsic::kCanonicalize) {
    std::copy_n(in.front().cells, layouts_.cells(inst.type), out);
  } else {
    // The semantics define no transcendental functions.
    return false;
  }
  return true;
}

void Intrinsics::reduce(Intrinsic id, const Inst& inst, Operands in, Cell* out) {
  semantics::Operation combine = semantics::reduction_step(id);
  combine.flags = inst.flags;
  const Operand vector = in.back();
  const bool has_start_value = in.size() > 1;
  const uint32_t lane_cells = layouts_.cells(inst.type);
  // Without a start value, this copies the first lane.
  std::copy_n(in.front().cells, lane_cells, out);
  for (uint64_t lane = has_start_value ? 0 : 1; lane < types_[vector.type].count; ++lane) {
    const std::array<Operand, 2> pair = {{{out, inst.type}, {vector.cells + lane * lane_cells, inst.type}}};
    lanes_.compute(combine, pair, inst.type, out, LaneEvaluator::Definition::kLangRef);
  }
}

void Intrinsics::copy_or_fill(Intrinsic id, Operands in, const AccessTerms& terms) {
  const uint64_t size = known(in[2].cell(), "the length is");
  if (is_memset(id)) return access_.fill(in[0].cell(), in[1].cell(), size, terms);
  access_.copy(in[0].cell(), in[1].cell(), size,
               id == Intrinsic::kMemMove ? Overlap::kAllowed : Overlap::kOnlyExact, terms);
}

void Intrinsics::access_masked(Intrinsic id, Operands in, const AccessTerms& terms, Cell* out) {
  const bool is_load = id == Intrinsic::kMaskedLoad;
  const Operand vector = in[is_load ? 2 : 0];
  const Cell* mask = in[is_load ? 1 : 2].cells;
  const Cell& base = in[is_load ? 0 : 1].cell();
  const Type& type = types_[vector.type];
  const uint32_t lane_cells = layouts_.cells(type.element);
  if (is_load) std::copy_n(vector.cells, type.count * lane_cells, out);
  for (uint64_t lane = 0; lane < type.count; ++lane) {
    if (known(mask[lane], "the mask is") == 0) continue;
    const Cell address = base.plus(lane * types_[type.element].store_size());
    if (is_load) {
      access_.load(address, type.element, kUnaligned, out + lane * lane_cells, terms);
    } else {
      access_.store(address, {vector.cells + lane * lane_cells, type.element}, kUnaligned, terms);
    }
  }
}

void Intrinsics::mask_pointers(Operand pointers, Operand masks, Cell* out) {
  for (uint32_t i = 0; i < layouts_.cells(pointers.type); ++i) {
    const Cell& pointer = pointers.cells[i];
    const Cell& mask = masks.cells[i];
    out[i] = mask.unknown != 0 ? mask : pointer;
    out[i].bits &= mask.bits;
    if (const uint32_t origin = std::max(pointer.origin, mask.origin)) out[i] = Cell::poisoned(origin);
  }
}

bool Intrinsics::execute_other(const Frame& frame, Intrinsic id, Operands in) {
  using enum Intrinsic;
  const TypeId type = frame.fn()[frame.op().inst].type;
  Cell* const out = frame.result();
  switch (id) {
    case kAssume:
      if (known(in[0].cell(), "llvm.assume of") == 0)
        throw UndefinedBehavior{"the assumed condition is false"};
      break;
    case kExpect:
    case kExpectWithProbability:
    case kThreadLocalAddress:
    case kLaunderInvariantGroup:
    case kStripInvariantGroup: std::copy_n(in[0].cells, layouts_.cells(type), out); break;
    case kPtrMask: mask_pointers(in[0], in[1], out); break;
    case kIsConstant: *out = {}; break;
    case kInvariantStart: *out = monitor_.invariants.start(in[1].cell(), in[0].cell().bits); break;
    case kInvariantEnd: monitor_.invariants.end(in[0].cell(), in[2].cell(), in[1].cell().bits); break;
    case kNoAliasScopeDecl: {
      const Value list = CallRef(frame.fn(), frame.op().inst).argument(0);
      const ConstantPool& pool = frame.fn().constants();
      if (pool.kind(list) == ConstantKind::kMetadata) monitor_.scopes.declare(MetadataId(pool[list].extra));
      break;
    }
    case kObjectSize: {
      // "Unknown" is always a right answer.
      const bool wants_minimum = in[1].cell().bits != 0;
      *out = {wants_minimum ? 0 : low_mask(types_.integer_width(type))};
      break;
    }
    case kLifetimeStart: memory_.start_lifetime(in[0].cell()); break;
    case kLifetimeEnd: memory_.end_lifetime(in[0].cell()); break;
    case kSideEffect:
    case kDoNothing:
    case kPrefetch:
    case kVAEnd: break;
    case kTrap:
    case kDebugTrap:
    case kUbsanTrap: throw Exit{kTrapStatus, "the program trapped"};
    case kVAStart: variadics_.start(in[0].cell(), frame.variadic_arguments); break;
    case kVACopy: variadics_.copy(in[0].cell(), in[1].cell()); break;
    case kStackSave: *out = {memory_.stack_height()}; break;
    case kStackRestore:
      memory_.pop_stack(std::max<size_t>(frame.stack_height, known(in[0].cell(), "the saved stack is")));
      break;
    case kEhTypeidFor: *out = {selector_of(in[0].cell())}; break;
    default: return false;
  }
  return true;
}

}  // namespace theriac::interp
