// Leaving frames early: setjmp and longjmp, and the exceptions of the Itanium C++ ABI.
#include <algorithm>
#include <optional>
#include <utility>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

Cell set_jump(Call& call) {
  Machine& machine = call.library.machine;
  const Frame& frame = machine.frames().back();
  const auto position = static_cast<uint64_t>(frame.next - frame.code->ops.data());
  uint64_t offset = 0;
  for (const uint64_t word : {frame.serial, position, uint64_t{machine.memory().stack_height()}})
    call.library.write_word(call[0].plus(std::exchange(offset, offset + 8)), {word});
  return {};
}

Cell long_jump(Call& call) {
  Machine& machine = call.library.machine;
  const auto word = [&](uint64_t index) {
    return known(call.library.read_word(call[0].plus(8 * index)), "the jump buffer is");
  };
  const auto frame = std::ranges::find(machine.frames(), word(0), &Frame::serial);
  if (frame == machine.frames().end()) throw UndefinedBehavior{"longjmp to a function that has returned"};
  const uint64_t position = word(1);
  const uint64_t height = word(2);
  const Code& code = *frame->code;
  if (position - 1 >= code.ops.size() || code.ops[position - 1].shortcut != Shortcut::kCall)
    throw UndefinedBehavior{"longjmp through a buffer that was overwritten"};
  const Cell value{std::max(1U, static_cast<uint32_t>(call.number(1)))};
  while (&machine.frames().back() != &*frame) machine.pop_frame();
  machine.memory().pop_stack(std::max<size_t>(height, frame->stack_height));
  frame->next = code.ops.data() + position;
  frame->registers[frame->op().result] = value;
  if ((*code.fn)[frame->op().inst].op == Opcode::kInvoke) frame->jump_to_successor(0);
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
  if (type.bits == wanted.bits) return object;
  if (is_kind(library, type, "__si_class"))
    return find_base(library, object, library.read_word(type.plus(16)), wanted);
  if (!is_kind(library, type, "__vmi_class")) return std::nullopt;
  for (uint64_t i = 0; i < library.read_word(type.plus(20), 4).bits; ++i) {
    const auto flags = static_cast<int64_t>(library.read_word(type.plus(32 + 16 * i)).bits);
    if ((flags & kPublic) == 0) continue;
    uint64_t offset = flags >> 8;
    if ((flags & kVirtual) != 0) offset = library.read_word(library.read_word(object).plus(offset)).bits;
    if (const auto part =
            find_base(library, object.plus(offset), library.read_word(type.plus(24 + 16 * i)), wanted))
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
  return find_base(library, pointer, library.read_word(exception.type.plus(24)),
                   library.read_word(wanted.plus(24)));
}

// The frame's landing pad, if it stands at an invoke.
const Op* landing_pad(const Frame& frame) {
  if ((*frame.code->fn)[frame.op().inst].op != Opcode::kInvoke) return nullptr;
  Frame probe = frame;
  probe.jump_to_successor(1);
  const Op* op = probe.next;
  while (!op->inst) op = op->shortcut == Shortcut::kJump ? &frame.code->ops[op->b] : op + 1;
  if ((*frame.code->fn)[op->inst].op != Opcode::kLandingPad) throw Failure{"cannot model Windows exceptions"};
  return op;
}

// The selector of the first clause that takes the exception, or zero.
uint64_t select(Library& library, const Frame& frame, const Op& pad, Exception& exception) {
  const Function& fn = *frame.code->fn;
  for (uint32_t i = 0; i < fn.operand_count(pad.inst); ++i) {
    const Cell* clause = frame.registers + frame.code->lists[pad.list + i];
    if (const Type& type = fn.types()[fn.type_of(fn.operand(pad.inst, i))]; type.is_array()) {
      const auto allows = [&](const Cell& allowed) { return match(library, exception, allowed).has_value(); };
      if (std::none_of(clause, clause + type.count, allows)) return UINT32_MAX;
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

[[noreturn]] void raise(Library& library, Exception& exception) {
  exception.is_in_flight = true;
  const auto catches = [&](const Frame& frame) {
    const Op* pad = landing_pad(frame);
    return pad != nullptr && select(library, frame, *pad, exception) != 0;
  };
  if (std::ranges::none_of(library.machine.frames(), catches))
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
  const Cell whole = call[0].plus(call.library.read_word(table.plus(-16)).bits);
  return find_base(call.library, whole, call.library.read_word(table.plus(-8)), call[2]).value_or(Cell{});
}

}  // namespace

void unwind(Library& library, uint64_t address) {
  Exception& exception = exception_at(library, address);
  for (std::vector<Frame>& frames = library.machine.frames(); !frames.empty(); library.machine.pop_frame()) {
    Frame& frame = frames.back();
    const Op& op = frame.op();
    if (op.shortcut == Shortcut::kCall &&
        frame.code->sites[op.c].contract->function->has(Attribute::kNoUnwind))
      throw UndefinedBehavior{"an exception leaves a nounwind call"};
    if (const Op* pad = landing_pad(frame)) {
      const uint64_t selector = select(library, frame, *pad, exception);
      const Inst& inst = (*frame.code->fn)[pad->inst];
      if (library.machine.shape(inst.type).cells() != 2)
        throw Failure{"cannot model a landingpad of this type"};
      if (selector != 0 || inst.extra != 0) {
        frame.registers[pad->result] = exception.object;
        frame.registers[pad->result + 1] = {selector};
        frame.jump_to_successor(1);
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
    return c.library.machine.memory().allocate(Storage::kMalloc, c.number(0), 16);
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
