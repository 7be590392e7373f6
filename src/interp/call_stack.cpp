#include "interp/call_stack.h"

#include <utility>

namespace theriac::interp {
namespace {

constexpr size_t kRegistersOfMainThread = size_t{1} << 24;
constexpr size_t kRegistersOfOtherThreads = size_t{1} << 22;
// Recursion can take ever new paths. Past this many, a new trace has no callers.
constexpr size_t kMaxTracedCalls = size_t{1} << 20;

}  // namespace

Operand Frame::operator[](Value value) const {
  const std::span<const Value> operands = fn().operands(op().inst);
  const auto found = std::ranges::find(operands, value);
  assert(found != operands.end());
  return {registers + code->lists[op().list + (found - operands.begin())], fn().type_of(value)};
}

// With `calloc`, the system provides only the pages that the run touches.
CallStack::Stack CallStack::new_stack(size_t register_limit) {
  Stack stack{.register_limit = register_limit};
  stack.registers.reset(static_cast<Cell*>(std::calloc(register_limit, sizeof(Cell))));
  if (!stack.registers) throw std::bad_alloc();
  stack.frames.reserve(kMaxFrames);
  return stack;
}

CallStack::CallStack(Memory& memory) : memory_(memory), own_(new_stack(kRegistersOfMainThread)), others_(1) {}

ThreadId CallStack::add_thread() {
  others_.push_back(new_stack(kRegistersOfOtherThreads));
  return static_cast<ThreadId>(others_.size() - 1);
}

void CallStack::switch_to(ThreadId thread, bool has_ended) {
  if (thread == thread_) return;
  memory_.switch_thread(thread_, thread);
  if (!has_ended) others_[thread_] = std::move(own_);
  own_ = std::exchange(others_[thread], {});
  thread_ = thread;
}

void CallStack::for_each_register(FunctionRef<void(Cell&)> visit) {
  std::for_each(own_.registers.get(), own_.end_of_registers(), visit);
  for (const Stack& stack : others_) std::for_each(stack.registers.get(), stack.end_of_registers(), visit);
}

Trace CallStack::trace() {
  Trace trace = here().trace();
  if (empty() || is_decoding()) return trace;
  const std::span<Frame> all = frames();
  all[0].callers = 0;
  size_t known = all.size() - 1;
  while (all[known].callers == Frame::kNotTraced) --known;
  for (; known + 1 < all.size(); ++known) {
    Trace call = all[known].place().trace();
    call.callers = all[known].callers;
    const std::pair key(uint64_t{call.function.index()} << 32 | call.inst.index(), call.callers);
    uint32_t number = call_numbers_.get(key);
    if (number == 0 && calls_.size() < kMaxTracedCalls) {
      number = call_numbers_[key] = static_cast<uint32_t>(calls_.size());
      calls_.push_back(call);
    }
    all[known + 1].callers = number;
  }
  trace.callers = top().callers;
  return trace;
}

void CallStack::overflow() const {
  throw Failure{"the call stack is too deep: " + std::to_string(depth()) + " calls"};
}

}  // namespace theriac::interp
