// The frames of the calls in progress, and their registers. Each thread has a stack of its own, and this
// class stands for that of the thread that is running.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/function_ref.h"
#include "base/hash_map.h"
#include "interp/code.h"
#include "interp/memory.h"

namespace theriac::interp {

// An instruction. Without a function, it stands for the runtime's own work before and after the program.
struct Place {
  // Without its callers.
  Trace trace() const { return {fn != nullptr ? fn->id() : GlobalId{}, inst}; }

  const Function* fn = nullptr;
  InstId inst;
};

struct Frame {
  // The successors of an invoke.
  static constexpr uint32_t kNormalSuccessor = 0;
  static constexpr uint32_t kUnwindSuccessor = 1;
  static constexpr uint32_t kNotTraced = UINT32_MAX;

  const Function& fn() const { return *code->fn; }
  // The op in progress. In a frame that is not the innermost, that is its call.
  const Op& op() const { return next[-1]; }
  bool is_at_instruction() const { return next != code->ops.data() && op().inst; }
  bool is_at_invoke() const { return fn()[op().inst].op == Opcode::kInvoke; }
  Place place() const { return {code->fn, is_at_instruction() ? op().inst : fn().first(fn().entry())}; }

  // The registers of the instruction in progress.
  Cell* result() const { return registers + op().result; }
  Operand operand_at(uint32_t position) const {
    return {registers + code->lists[op().list + position], fn().type_of(fn().operand(op().inst, position))};
  }
  // The value must be one of its operands, as a view of ir/views.h gives them.
  Operand operator[](Value value) const;

  void jump_to_successor(uint32_t index) {
    next = &code->ops[code->lists[op().list + fn().operand_count(op().inst) + index]];
  }

  const Code* code = nullptr;
  const Op* next = nullptr;
  Cell* registers = nullptr;
  const Site* site = nullptr;  // none if the runtime made the call
  size_t stack_height = 0;     // of the memory, before the call
  uint64_t serial = 0;         // no two frames of a run have the same
  Cell variadic_arguments;
  uint32_t pledge_height = 0;  // how many pledges were open before the call
  uint32_t callers = kNotTraced;
};

// Thrown after `longjmp` or an exception has changed the frames, to leave the library functions between.
struct Transfer {};

// What the inner loop needs to know of the promises that the calls in progress have made: see
// promises/pledges.h.
struct Vigil {
  // Indexed by Access. The promises concern only the objects that are older than their calls. Addresses only
  // rise, so those lie below some address, and one comparison tells whether an access needs a closer look.
  std::array<uint64_t, 2> below{};
  uint32_t pledges = 0;
};

class FrameObserver {
 public:
  virtual ~FrameObserver() = default;
  // A call with open pledges ends without returning. That many of them stay open.
  virtual void unwind_to(uint32_t pledge_height) = 0;
};

class CallStack {
 public:
  // The state before a call copied its `byval` and variadic arguments, which belong to the callee.
  struct Mark {
    size_t stack_height = 0;
    uint64_t next_address = 0;
    uint32_t pledge_height = 0;
  };

  explicit CallStack(Memory& memory);
  void set_observer(FrameObserver& observer) { observer_ = &observer; }

  // The outermost comes first. A frame never moves.
  std::span<Frame> frames() { return own_.frames; }
  std::span<const Frame> frames() const { return own_.frames; }
  bool empty() const { return own_.frames.empty(); }
  size_t depth() const { return own_.frames.size(); }
  Frame& top() { return own_.frames.back(); }
  const Frame& top() const { return own_.frames.back(); }
  Vigil& vigil() { return own_.vigil; }
  uint64_t watched_below(Access access) const { return own_.vigil.below[static_cast<size_t>(access)]; }

  Mark mark() const { return {memory_.stack_height(), memory_.next_address(), own_.vigil.pledges}; }
  // Where the registers of the next frame begin, so that a caller can put the arguments there.
  // Throws Failure if `count` of them do not fit.
  Cell* next_registers(size_t count) const {
    Cell* const first = own_.end_of_registers();
    if (depth() == kMaxFrames || first - own_.registers.get() + count > own_.register_limit) overflow();
    return first;
  }
  Frame& push(const Code& code, const Site* site, Mark before) {
    Cell* const registers = next_registers(code.register_count());
    std::ranges::copy(code.constants, registers + code.first_constant);
    own_.frames.push_back({&code,
                           code.ops.data(),
                           registers,
                           site,
                           before.stack_height,
                           ++frame_count_,
                           {},
                           before.pledge_height});
    return top();
  }
  // Also ends the frame's stack slots. Its registers keep their values until the next push.
  void pop() {
    if (own_.vigil.pledges > top().pledge_height) observer_->unwind_to(top().pledge_height);
    memory_.pop_stack(top().stack_height);
    own_.frames.pop_back();
  }

  // The instruction in progress, or the one whose constant operand is being evaluated.
  Place here() const { return is_decoding() || empty() ? constant_user_ : top().place(); }
  bool is_decoding() const { return constant_user_.fn != nullptr; }
  void set_constant_user(Place place) { constant_user_ = place; }
  // The same with its callers. All traces share one tree of calls, so this takes constant time on average.
  Trace trace();
  // The call that led to the trace. Without a function if there is none, or it was not kept.
  Trace caller_of(const Trace& trace) const { return calls_[trace.callers]; }

  ThreadId thread() const { return thread_; }
  ThreadId add_thread();
  // The stack of a thread that has ended is given up.
  void switch_to(ThreadId thread, bool has_ended = false);
  // Those of all threads.
  void for_each_register(FunctionRef<void(Cell&)> visit);

 private:
  static constexpr size_t kMaxFrames = 100'000;

  struct Stack {
    Cell* end_of_registers() const {
      return frames.empty() ? registers.get()
                            : frames.back().registers + frames.back().code->register_count();
    }

    std::unique_ptr<Cell, void (*)(void*)> registers{nullptr, std::free};
    size_t register_limit = 0;
    std::vector<Frame> frames;
    Vigil vigil;
  };

  static Stack new_stack(size_t register_limit);
  [[noreturn]] void overflow() const;

  Memory& memory_;
  FrameObserver* observer_ = nullptr;
  Stack own_;
  std::vector<Stack> others_;  // by thread; the entry of the running one is empty
  ThreadId thread_ = 0;
  uint64_t frame_count_ = 0;
  Place constant_user_;
  std::vector<Trace> calls_{1};
  HashMap<std::pair<uint64_t, uint32_t>, uint32_t> call_numbers_;
};

}  // namespace theriac::interp
