// Leaving frames early: setjmp and longjmp, and the exceptions of the Itanium C++ ABI.
#include <algorithm>
#include <optional>

#include "interp/library/library.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

// What `setjmp` keeps in a `jmp_buf`, one word each.
enum JumpField : uint8_t { kFrameSerial, kNextOp, kStackHeight };

Cell field_address(const Cell& buffer, JumpField field) {
  return buffer.plus(uint64_t{kPointerBytes} * field);
}

// The offsets in the Itanium ABI's kinds of `type_info`.
constexpr uint64_t kOnlyBaseField = 16;   // of __si_class_type_info
constexpr uint64_t kBaseCountField = 20;  // of __vmi_class_type_info
constexpr uint64_t kBasesField = 24;  // of the same; each entry is a type, and a word of flags and an offset
constexpr uint64_t kBaseEntryBytes = 16;
constexpr uint64_t kPointeeField = 24;  // of __pointer_type_info
// And those before the address point of a virtual table.
constexpr int64_t kOffsetToTopField = -16;
constexpr int64_t kTypeInfoField = -8;

// The selector for an exception that a filter does not allow is negative.
constexpr uint64_t kFilterSelector = UINT32_MAX;

Cell set_jump(Call& call) {
  Machine& machine = call.library.machine;
  const Frame& frame = machine.stack().top();
  const auto save = [&](JumpField field, uint64_t word) {
    call.library.write_word(field_address(call[0], field), {word});
  };
  save(kFrameSerial, frame.serial);
  save(kNextOp, frame.next - frame.code->ops.data());
  save(kStackHeight, machine.memory().stack_height());
  return {};
}

Cell long_jump(Call& call) {
  Machine& machine = call.library.machine;
  CallStack& stack = machine.stack();
  const auto saved = [&](JumpField field) {
    return known(call.library.read_word(field_address(call[0], field)), "the jump buffer is");
  };
  const std::span<Frame> frames = stack.frames();
  const auto frame = std::ranges::find(frames, saved(kFrameSerial), &Frame::serial);
  if (frame == frames.end()) throw UndefinedBehavior{"longjmp to a function that has returned"};
  const uint64_t next_op = saved(kNextOp);
  const uint64_t height = saved(kStackHeight);
  const std::vector<Op>& ops = frame->code->ops;
  if (next_op == 0 || next_op > ops.size() || ops[next_op - 1].shortcut != Shortcut::kCall)
    throw UndefinedBehavior{"longjmp through a buffer that was overwritten"};
  // `setjmp` never returns zero a second time.
  const Cell value{std::max(1U, static_cast<uint32_t>(call.number(1)))};
  while (&stack.top() != &*frame) stack.pop();
  machine.memory().pop_stack(std::max<size_t>(height, frame->stack_height));
  frame->next = ops.data() + next_op;
  *frame->result() = value;
  if (frame->is_at_invoke()) frame->jump_to_successor(Frame::kNormalSuccessor);
  throw Transfer{};
}

// The name of the ABI class that a `type_info` belongs to. Empty if the module does not define it.
std::string_view kind_of(Library& library, const Cell& type) {
  const Object* object = library.machine.memory().find(type);
  if (object == nullptr || object->storage == Storage::kExternal) return {};
  const Object* table = library.machine.memory().find(library.read_word(type));
  return table != nullptr ? table->name : "";
}

bool is_kind(Library& library, const Cell& type, std::string_view kind) {
  return kind_of(library, type).find(kind) != std::string_view::npos;
}

bool is_pointer_type(Library& library, const Cell& type) {
  const Object* object = library.machine.memory().find(type);
  return object != nullptr && object->name.starts_with("_ZTIP");
}

// The public part of the object that has the wanted type.
std::optional<Cell> find_base(Library& library, const Cell& object, const Cell& type, const Cell& wanted) {
  constexpr int64_t kVirtual = 1;
  constexpr int64_t kPublic = 2;
  constexpr int kOffsetShift = 8;
  if (type.bits == wanted.bits) return object;
  if (is_kind(library, type, "__si_class"))
    return find_base(library, object, library.read_word(type.plus(kOnlyBaseField)), wanted);
  if (!is_kind(library, type, "__vmi_class")) return std::nullopt;
  for (uint64_t i = 0; i < library.read_word(type.plus(kBaseCountField), kIntBytes).bits; ++i) {
    const Cell entry = type.plus(kBasesField + kBaseEntryBytes * i);
    const auto flags = static_cast<int64_t>(library.read_word(entry.plus(kPointerBytes)).bits);
    if ((flags & kPublic) == 0) continue;
    uint64_t offset = flags >> kOffsetShift;
    // For a virtual base, that is only where the virtual table has the offset.
    if ((flags & kVirtual) != 0) offset = library.read_word(library.read_word(object).plus(offset)).bits;
    if (const auto part = find_base(library, object.plus(offset), library.read_word(entry), wanted))
      return part;
  }
  return std::nullopt;
}

// What a handler of the wanted type receives, if it takes the exception.
std::optional<Cell> match(Library& library, const Exception& exception, const Cell& wanted) {
  if (wanted.bits == 0) return exception.object;
  if (!is_pointer_type(library, exception.type))
    return find_base(library, exception.object, exception.type, wanted);
  const Cell pointer = library.read_word(exception.object);
  if (exception.type.bits == wanted.bits) return pointer;
  if (!is_pointer_type(library, wanted)) return std::nullopt;
  if (kind_of(library, exception.type).empty() || kind_of(library, wanted).empty())
    throw Failure{"cannot model the conversion of a thrown pointer"};
  return find_base(library, pointer, library.read_word(exception.type.plus(kPointeeField)),
                   library.read_word(wanted.plus(kPointeeField)));
}

// The frame's landing pad, if it stands at an invoke.
const Op* landing_pad(const Frame& frame) {
  if (!frame.is_at_invoke()) return nullptr;
  Frame probe = frame;
  probe.jump_to_successor(Frame::kUnwindSuccessor);
  const Op* op = probe.next;
  // The moves for the phis of the pad's block come first.
  while (!op->inst) op = op->shortcut == Shortcut::kJump ? &frame.code->ops[op->b] : op + 1;
  if (frame.fn()[op->inst].op != Opcode::kLandingPad) throw Failure{"cannot model Windows exceptions"};
  return op;
}

// The selector of the first clause that takes the exception, or zero.
uint64_t select(Library& library, const Frame& frame, const Op& pad, Exception& exception) {
  const Function& fn = *frame.code->fn;
  const std::span<const Value> clauses = LandingPadRef(fn, pad.inst).clauses();
  for (uint32_t i = 0; i < clauses.size(); ++i) {
    const Cell* clause = frame.registers + frame.code->lists[pad.list + i];
    if (const Type& type = fn.types()[fn.type_of(clauses[i])]; type.is_array()) {
      const auto allows = [&](const Cell& allowed) { return match(library, exception, allowed).has_value(); };
      if (std::none_of(clause, clause + type.count, allows)) return kFilterSelector;
    } else if (const std::optional<Cell> part = match(library, exception, *clause)) {
      exception.caught_as = *part;
      return selector_of(*clause);
    }
  }
  return 0;
}

Exception& exception_at(Library& library, uint64_t address) {
  const auto found = library.exceptions.find(address);
  if (found == library.exceptions.end()) throw UndefinedBehavior{"the pointer is not to a live exception"};
  return found->second;
}

// As in the ABI, a first phase looks for a handler. Without one the program aborts, and no cleanup runs.
[[noreturn]] void raise(Library& library, Exception& exception) {
  exception.is_in_flight = true;
  const auto catches = [&](const Frame& frame) {
    const Op* pad = landing_pad(frame);
    return pad != nullptr && select(library, frame, *pad, exception) != 0;
  };
  if (std::ranges::none_of(library.machine.stack().frames(), catches))
    throw Exit{kAbortStatus, "nothing catches the exception"};
  unwind(library, exception.object.bits);
}

Cell begin_catch(Call& call) {
  Exception& exception = exception_at(call.library, call.number(0));
  exception.is_in_flight = false;
  ++exception.handlers;
  call.library.caught.push_back(exception.object.bits);
  return exception.caught_as;
}

Cell end_catch(Call& call) {
  Library& library = call.library;
  if (library.caught.empty()) return {};
  Exception& exception = exception_at(library, library.caught.back());
  library.caught.pop_back();
  if (--exception.handlers > 0 || exception.is_in_flight) return {};
  const Exception finished = exception;
  library.exceptions.erase(finished.object.bits);
  if (finished.destructor.bits != 0) library.machine.call_back(finished.destructor, {finished.object});
  library.release(finished.object, Storage::kMalloc);
  return {};
}

Cell cast_dynamically(Call& call) {
  const Cell table = call.library.read_word(call[0]);
  const Cell whole = call[0].plus(call.library.read_word(table.plus(kOffsetToTopField)).bits);
  return find_base(call.library, whole, call.library.read_word(table.plus(kTypeInfoField)), call[2])
      .value_or(Cell{});
}

}  // namespace

void unwind(Library& library, uint64_t address) {
  Exception& exception = exception_at(library, address);
  for (CallStack& stack = library.machine.stack(); !stack.empty(); stack.pop()) {
    Frame& frame = stack.top();
    const Op& op = frame.op();
    if (op.shortcut == Shortcut::kCall &&
        frame.code->sites[op.c].contract->function->has(Attribute::kNoUnwind))
      throw UndefinedBehavior{"an exception leaves a nounwind call"};
    if (const Op* pad = landing_pad(frame)) {
      const uint64_t selector = select(library, frame, *pad, exception);
      // The result must be a pair of the exception and the selector.
      if (library.machine.layouts().cells(frame.fn()[pad->inst].type) != 2)
        throw Failure{"cannot model a landingpad of this type"};
      if (selector != 0 || LandingPadRef(frame.fn(), pad->inst).is_cleanup()) {
        frame.registers[pad->result] = exception.object;
        frame.registers[pad->result + 1] = {selector};
        frame.jump_to_successor(Frame::kUnwindSuccessor);
        throw Transfer{};
      }
    }
    if (frame.code->contract->function->has(Attribute::kNoUnwind))
      throw UndefinedBehavior{"an exception leaves a nounwind function"};
  }
  throw Exit{kAbortStatus, "nothing catches the exception"};
}

void add_unwinding(Models& models) {
  models["setjmp"] = models["_setjmp"] = models["__sigsetjmp"] = set_jump;
  models["longjmp"] = models["_longjmp"] = models["siglongjmp"] = long_jump;
  models["__cxa_allocate_exception"] = [](Call& c) {
    return c.library.machine.memory().allocate(Storage::kMalloc, c.number(0), kMallocAlignment);
  };
  models["__cxa_free_exception"] = models["free"];
  models["__cxa_throw"] = [](Call& c) -> Cell {
    raise(c.library, c.library.exceptions[c.number(0)] = {c[0], c[1], c[2], c[0]});
  };
  models["__cxa_rethrow"] = [](Call& c) -> Cell {
    if (c.library.caught.empty()) throw Exit{kAbortStatus, "there is no exception to throw again"};
    raise(c.library, exception_at(c.library, c.library.caught.back()));
  };
  models["__cxa_begin_catch"] = begin_catch;
  models["__cxa_end_catch"] = end_catch;
  models["__cxa_get_exception_ptr"] = [](Call& c) { return exception_at(c.library, c.number(0)).caught_as; };
  models["__dynamic_cast"] = cast_dynamically;
  models["_ZNSt9exceptionD2Ev"] = models["_ZNSt9exceptionD1Ev"] = [](Call&) { return Cell{}; };
}

}  // namespace theriac::interp
