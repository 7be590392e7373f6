// setjmp and longjmp.
#include <algorithm>

#include "interp/library/jump_slots.h"
#include "interp/library/signals.h"

namespace theriac::interp {
namespace {

// What `setjmp` keeps in a `jmp_buf`, one word each.
enum JumpField : uint8_t { kFrameSerial, kNextOp, kStackHeight, kHasMask, kSavedMask };

Cell field_address(const Cell& buffer, JumpField field) {
  return buffer.plus(uint64_t{kPointerBytes} * field);
}

Cell set_jump(Call& call, bool saves_mask) {
  Machine& machine = call.library.machine;
  if (call.site == nullptr) throw UndefinedBehavior{"setjmp is called back by a library function"};
  const Frame& frame = machine.stack().top();
  const auto save = [&](JumpField field, uint64_t word) {
    call.library.write_word(field_address(call[0], field), {word});
  };
  save(kFrameSerial, frame.serial);
  save(kNextOp, frame.next - frame.code->ops.data());
  save(kStackHeight, machine.memory().stack_height());
  save(kHasMask, saves_mask ? 1 : 0);
  if (saves_mask) save(kSavedMask, call.library.state<Signals>().blocked());
  call.library.state<JumpSlots>().remember(call[0].bits);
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
  if (saved(kHasMask) != 0) call.library.state<Signals>().set_blocked(saved(kSavedMask));
  // `setjmp` never returns zero a second time.
  const Cell value{std::max(1U, static_cast<uint32_t>(call.number(1)))};
  while (&stack.top() != &*frame) stack.pop();
  machine.memory().pop_stack(std::max<size_t>(height, frame->stack_height));
  frame->next = ops.data() + next_op;
  *frame->result() = value;
  call.library.state<JumpSlots>().poison_changes(call[0].bits);
  if (frame->is_at_invoke()) frame->jump_to_successor(Frame::kNormalSuccessor);
  throw Transfer{};
}

}  // namespace

void add_jumps(Models& models) {
  models["_setjmp"] = [](Call& c) { return set_jump(c, false); };
  // The macro of that name calls `_setjmp`. The function itself saves the mask.
  models["setjmp"] = [](Call& c) { return set_jump(c, true); };
  models["__sigsetjmp"] = models["sigsetjmp"] = [](Call& c) { return set_jump(c, c.integer(1) != 0); };
  models["longjmp"] = models["_longjmp"] = models["siglongjmp"] = models["__longjmp_chk"] = long_jump;
}

}  // namespace theriac::interp
