// The general path: any instruction, on any values.
#include <algorithm>

#include "base/small_vector.h"
#include "interp/library/library.h"
#include "interp/machine.h"

namespace theriac::interp {
namespace {

std::optional<semantics::Operation> operation_of(RmwOperation operation) {
  using enum RmwOperation;
  using Result = semantics::Operation;
  switch (operation) {
    case kAdd: return Result{Opcode::kAdd};
    case kSub: return Result{Opcode::kSub};
    case kAnd:
    case kNand: return Result{Opcode::kAnd};
    case kOr: return Result{Opcode::kOr};
    case kXor: return Result{Opcode::kXor};
    case kFAdd: return Result{Opcode::kFAdd};
    case kFSub: return Result{Opcode::kFSub};
    case kMax: return Result{Opcode::kCall, Intrinsic::kSMax};
    case kMin: return Result{Opcode::kCall, Intrinsic::kSMin};
    case kUMax: return Result{Opcode::kCall, Intrinsic::kUMax};
    case kUMin: return Result{Opcode::kCall, Intrinsic::kUMin};
    case kFMax: return Result{Opcode::kCall, Intrinsic::kMaxNum};
    case kFMin: return Result{Opcode::kCall, Intrinsic::kMinNum};
    default: return std::nullopt;
  }
}

}  // namespace

void Machine::execute_general(Frame& frame) {
  const Op& op = frame.op();
  const Function& fn = *frame.code->fn;
  const Inst& inst = fn[op.inst];
  SmallVector<Operand> operands;
  for (const Value value : fn.operands(op.inst))
    operands.push_back({frame.registers + frame.code->lists[op.list + operands.size()], fn.type_of(value)});
  const Operands in(operands.data(), operands.size());
  Cell* const out = frame.registers + op.result;
  if (is_pure(inst.op)) return compute(inst.operation(), in, out);
  switch (inst.op) {
    case Opcode::kLoad:
      load(*in[0].cells, inst.type, inst.access().align.bytes(), out);
      if (fn.annotations(op.inst).attachments) check_loaded(fn, op.inst, out);
      return;
    case Opcode::kStore: return store(*in[1].cells, in[0], inst.access().align.bytes());
    case Opcode::kAlloca: {
      uint64_t size = 0;
      const uint64_t count = known(*in[0].cells, "the size of an alloca is");
      if (__builtin_mul_overflow(count, types_[inst.allocation().type].alloc_size(), &size))
        size = UINT64_MAX;
      return allocate_slot(frame, size);
    }
    case Opcode::kCall:
    case Opcode::kInvoke:
      execute_intrinsic(frame, in.subspan(1), out);
      return finish_call(frame, frame.code->sites[op.c]);
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: return execute_atomic(inst, in, out);
    case Opcode::kVAArg: return next_variadic(*in[0].cells, inst.type, out);
    case Opcode::kFence:
    case Opcode::kLandingPad: return;  // the unwinder has set its result
    default: execute_terminator(frame, in);
  }
}

void Machine::execute_terminator(Frame& frame, Operands in) {
  const Function& fn = *frame.code->fn;
  const Inst& inst = fn[frame.op().inst];
  switch (inst.op) {
    case Opcode::kBr: reject_unknown(*in[0].cells, "branch on");
    case Opcode::kSwitch: {
      const uint32_t count = shape(in[0].type).cells();
      for (uint32_t i = 0; i < count; ++i) known(in[0].cells[i], "switch on");
      for (uint32_t i = 1; i < in.size(); ++i) {
        if (std::ranges::equal(std::span(in[0].cells, count), std::span(in[i].cells, count), {}, &Cell::bits,
                               &Cell::bits))
          return frame.jump_to_successor(i);
      }
      return frame.jump_to_successor(0);
    }
    case Opcode::kIndirectBr:
      for (uint32_t i = 0; i < fn.successors(inst.block).size(); ++i) {
        const StringId label = fn.address_label(fn.successor(inst.block, i));
        if (label && label.index() == known(*in[0].cells, "branch on")) return frame.jump_to_successor(i);
      }
      throw UndefinedBehavior{"indirectbr to an address that it does not list"};
    case Opcode::kResume: unwind(*library_, known(*in[0].cells, "the resumed exception is"));
    case Opcode::kUnreachable: throw UndefinedBehavior{"unreachable was reached"};
    default: throw Failure{"cannot model " + std::string(opcode_name(inst.op))};
  }
}

void Machine::execute_atomic(const Inst& inst, Operands in, Cell* out) {
  const Cell& pointer = *in[0].cells;
  const TypeId type = in[1].type;
  const uint64_t alignment = inst.access().align.bytes();
  const Shape& layout = shape(type);
  locate(pointer, layout.size, alignment, Access::kWrite);
  load(pointer, type, alignment, out);
  const std::array<Operand, 2> pair = {{{out, type}, in[1]}};
  if (inst.op == Opcode::kCmpXchg) {
    Cell& is_equal = out[layout.cells()];
    compute_lanes({.op = Opcode::kICmp, .predicate = Predicate::kEq}, pair, kI1, &is_equal);
    if (is_equal.origin != 0) reject_unknown(is_equal, "cmpxchg compares");
    is_equal.unknown = 0;
    if (is_equal.bits != 0) store(pointer, in[2], alignment);
    return;
  }
  if (inst.access().operation == RmwOperation::kXchg) return store(pointer, in[1], alignment);
  const std::optional<semantics::Operation> operation = operation_of(inst.access().operation);
  if (!operation) throw Failure{"cannot model this atomicrmw"};
  std::vector<Cell> result(layout.cells());
  compute_lanes(*operation, pair, type, result.data());
  for (uint32_t i = 0; inst.access().operation == RmwOperation::kNand && i < layout.cells(); ++i)
    result[i].bits ^= low_mask(layout.pieces[i].width) & ~result[i].unknown;
  store(pointer, {result.data(), type}, alignment);
}

// Metadata on a load promises what attributes promise of a result.
void Machine::check_loaded(const Function& fn, InstId id, Cell* cells) {
  const MetadataTable& metadata = module_.metadata;
  const auto operands = [&](AttachmentKind kind) { return metadata.tuple_operands(fn.attachment(id, kind)); };
  const auto number = [&](AttachmentKind kind) -> uint64_t {
    const Value value = operands(kind).empty() ? Value{} : metadata.value(operands(kind)[0]);
    return value ? module_.constants.unsigned_value(value).value_or(0) : 0;
  };
  AttributeSet set{.dereferenceable = number(AttachmentKind::kDereferenceable),
                   .dereferenceable_or_null = number(AttachmentKind::kDereferenceableOrNull)};
  if (fn.attachment(id, AttachmentKind::kNonNull)) set.add(Attribute::kNonNull);
  if (fn.attachment(id, AttachmentKind::kNoUndef)) set.add(Attribute::kNoUndef);
  if (const uint64_t alignment = number(AttachmentKind::kAlign)) set.set_align(Align::of(alignment));
  // The ranges of a list are sorted, so one from the first start to the last end covers them all.
  if (const auto bounds = operands(AttachmentKind::kRange); bounds.size() >= 2) {
    set.range_low = metadata.value(bounds.front());
    set.range_high = metadata.value(bounds.back());
  }
  keep_promise(set, fn[id].type, cells, "the loaded value");
}

void Machine::compute(const Operation& op, Operands in, Cell* out) {
  const Shape& layout = shape(op.type);
  switch (op.op) {
    case Opcode::kBitCast:
    case Opcode::kAddrSpaceCast: return reinterpret(in[0], op.type, out);
    case Opcode::kGetElementPtr:
      for (uint32_t lane = 0; lane < layout.cells(); ++lane) compute_address(op, in, lane, out[lane]);
      return;
    case Opcode::kFreeze:
      for (uint32_t i = 0; i < layout.cells(); ++i) {
        const Cell& cell = in[0].cells[i];
        if (cell.unknown != 0) note_choice();
        out[i] = {(cell.bits & ~cell.unknown) | (settings_.seed == 0 ? 0 : random() & cell.unknown), 0, 0,
                  cell.unknown == 0 ? cell.object : 0};
      }
      return;
    case Opcode::kSelect: return select(in, layout, out);
    default:
      if (op.op >= Opcode::kExtractElement) return move_elements(op, in, out);
      compute_lanes({.op = op.op, .flags = op.flags, .predicate = Predicate(op.extra)}, in, op.type, out);
  }
}

void Machine::select(Operands in, const Shape& layout, Cell* out) {
  const uint32_t cells_per_condition = layout.cells() / shape(in[0].type).cells();
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    const Cell& condition = in[0].cells[i / cells_per_condition];
    if (condition.origin != 0) {
      if (const uint32_t width = layout.pieces[i].lane_width)
        select_on_poison(condition, in[1].cells + i, in[2].cells + i, width, out + i);
      continue;
    }
    const Cell arm = in[condition.bits != 0 ? 1 : 2].cells[i];
    const uint64_t undef = condition.unknown == 0 ? 0 : in[1].cells[i].bits ^ in[2].cells[i].bits;
    out[i] = Cell::mixed(arm.bits, arm.unknown | undef, arm.poison(), arm.origin);
    out[i].object = arm.object;
  }
}

void Machine::reinterpret(Operand from, TypeId type, Cell* out) {
  const Shape& layout = shape(type);
  if (layout.cells() == 0) return;
  if (layout.pieces[0].lane_width == shape(from.type).pieces[0].lane_width) {
    std::copy_n(from.cells, layout.cells(), out);
    return;
  }
  const size_t height = memory_.stack_height();
  const Region scratch{&memory_.slot(memory_.allocate(Storage::kStack, layout.size, 1).object)};
  write(scratch, shape(from.type), from.cells);
  read(scratch, layout, out);
  memory_.pop_stack(height);
}

void Machine::compute_address(const Operation& op, Operands in, uint32_t lane, Cell& out) {
  const auto cell_of = [&](Operand operand) -> const Cell& {
    return operand.cells[types_[operand.type].is_vector() ? lane : 0];
  };
  out = cell_of(in[0]);
  if (out.origin != 0) out = Cell::poisoned(out.origin);
  const Object* object = has(op.flags, Flags::kInBounds) && out.object != 0 ? memory_.find(out) : nullptr;
  if (object != nullptr && object->storage >= Storage::kFunction) object = nullptr;  // its size is unknown
  TypeId type(op.extra);
  for (size_t i = 1; i < in.size() && out.origin == 0; ++i) {
    const Cell& cell = cell_of(in[i]);
    const int64_t index =
        sign_extend(cell.bits, std::min<uint64_t>(64, types_[types_.scalar(in[i].type)].bits));
    const bool is_field = i > 1 && types_[type].is_struct();
    int64_t offset = is_field ? types_.offset_of(type, index) : 0;
    if (i > 1) type = types_[type].element_at(index);
    const bool too_far = !is_field && __builtin_mul_overflow(index, types_[type].alloc_size(), &offset);
    if (cell.origin != 0) out = Cell::poisoned(cell.origin);
    if (cell.unknown != 0 && types_[type].alloc_size() != 0) out.unknown = ~uint64_t{0};
    const uint64_t before = out.bits;
    out = out.plus(offset);
    if (out.unknown != 0 || (offset == 0 && !too_far)) continue;
    const bool wraps = offset < 0 ? out.bits > before : out.bits < before;
    if (object != nullptr && !(object->contains(before) && object->contains(out.bits))) {
      const auto outside =
          static_cast<int64_t>((object->contains(before) ? out.bits : before) - object->base);
      out = Cell::poisoned(create_poison("offset " + std::to_string(outside) + " is outside " +
                                         object->description() + ", and the getelementptr is inbounds"));
    } else if (has(op.flags, Flags::kInBounds) && before == 0) {
      out = Cell::poisoned(create_poison("the base is null, and the getelementptr is inbounds"));
    } else if ((has(op.flags, Flags::kNusw) && (too_far || wraps)) ||
               (has(op.flags, Flags::kNuw) && out.bits < before)) {
      out = Cell::poisoned(create_poison("the address wraps, which the flags of the getelementptr rule out"));
    }
  }
}

void Machine::move_elements(const Operation& op, Operands in, Cell* out) {
  const Shape& layout = shape(op.type);
  const auto spoil = [&](uint32_t first, uint32_t count, uint32_t origin) {
    for (uint32_t i = first; i < first + count; ++i) out[i] = Cell::poisoned(origin, layout.pieces[i].width);
  };
  const Type& source = types_[in[0].type];
  if (op.op == Opcode::kShuffleVector) {
    const uint32_t step = shape(source.element).cells();
    for (uint32_t lane = 0; lane < types_[op.type].count; ++lane) {
      const Cell& index = in[2].cells[lane];
      std::copy_n(in[index.bits / source.count].cells + index.bits % source.count * step, step,
                  out + lane * step);
      if (index.unknown != 0) spoil(lane * step, step, index.origin);
    }
    return;
  }
  const bool inserts = op.op == Opcode::kInsertElement || op.op == Opcode::kInsertValue;
  uint64_t first = 0;
  TypeId type = in[0].type;
  for (const Operand& operand : in.subspan(inserts ? 2 : 1)) {
    const Cell& index = *operand.cells;
    const Type& outer = types_[type];
    if (index.unknown != 0) return spoil(0, layout.cells(), index.origin);
    if (index.bits >= outer.element_count())
      return spoil(0, layout.cells(), create_poison("the vector has no lane " + std::to_string(index.bits)));
    type = outer.element_at(index.bits);
    for (uint64_t i = 0; outer.is_struct() && i < index.bits; ++i) first += shape(outer.members[i]).cells();
    if (!outer.is_struct()) first += index.bits * shape(type).cells();
  }
  std::copy_n(in[0].cells + (inserts ? 0 : first), layout.cells(), out);
  if (inserts) std::copy_n(in[1].cells, shape(type).cells(), out + first);
}

}  // namespace theriac::interp
