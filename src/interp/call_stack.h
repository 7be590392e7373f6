// The frames of the calls in progress, and their registers.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <vector>

#include "interp/code.h"
#include "interp/memory.h"

namespace theriac::interp {

// An instruction. Without a function, it stands for the runtime's own work before and after the program.
struct Place {
  const Function* fn = nullptr;
  InstId inst;
};

struct Frame;

// A `memory` attribute may keep a function, and all that it calls, from the objects that are older than its
// frame. Addresses only rise, so one comparison tells whether an access needs a closer look.
struct Confinement {
  uint64_t below = 0;            // the objects under this address are the older ones
  const Frame* frame = nullptr;  // the innermost frame with such an attribute
};
using Confinements = std::array<Confinement, 2>;  // indexed by Access

struct Frame {
  // The successors of an invoke.
  static constexpr uint32_t kNormalSuccessor = 0;
  static constexpr uint32_t kUnwindSuccessor = 1;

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
  Confinements outer_confinements;
};

// Thrown after `longjmp` or an exception has changed the frames, to leave the library functions between.
struct Transfer {};

class CallStack {
 public:
  // The state of the memory before a call copied its `byval` and variadic arguments, which belong to the
  // callee.
  struct Mark {
    size_t stack_height = 0;
    uint64_t next_address = 0;
  };

  explicit CallStack(Memory& memory);

  // The outermost comes first. A frame never moves.
  std::span<Frame> frames() { return frames_; }
  std::span<const Frame> frames() const { return frames_; }
  bool empty() const { return frames_.empty(); }
  size_t depth() const { return frames_.size(); }
  Frame& top() { return frames_.back(); }
  const Frame& top() const { return frames_.back(); }
  const Confinement& confinement(Access access) const { return confinements_[static_cast<size_t>(access)]; }

  Mark mark() const { return {memory_.stack_height(), memory_.next_address()}; }
  // Where the registers of the next frame begin, so that a caller can put the arguments there.
  // Throws Failure if `count` of them do not fit.
  Cell* next_registers(size_t count) const {
    Cell* const first = empty() ? registers_.get() : top().registers + top().code->register_count();
    if (depth() == kMaxFrames || first - registers_.get() + count > kMaxRegisters) overflow();
    return first;
  }
  Frame& push(const Code& code, const Site* site, Mark before) {
    Cell* const registers = next_registers(code.register_count());
    std::ranges::copy(code.constants, registers + code.first_constant);
    frames_.push_back(
        {&code, code.ops.data(), registers, site, before.stack_height, ++frame_count_, {}, confinements_});
    const ModRef allowed = code.contract->function->memory.in(MemoryRegion::kOther);
    if (!may_read(allowed)) confinements_[static_cast<size_t>(Access::kRead)] = {before.next_address, &top()};
    if (!may_write(allowed))
      confinements_[static_cast<size_t>(Access::kWrite)] = {before.next_address, &top()};
    return top();
  }
  // Also ends the frame's stack slots. Its registers keep their values until the next push.
  void pop() {
    memory_.pop_stack(top().stack_height);
    confinements_ = top().outer_confinements;
    frames_.pop_back();
  }

  // The instruction in progress, or the one whose constant operand is being evaluated.
  Place here() const { return is_decoding() || empty() ? constant_user_ : top().place(); }
  bool is_decoding() const { return constant_user_.fn != nullptr; }
  void set_constant_user(Place place) { constant_user_ = place; }

 private:
  static constexpr size_t kMaxFrames = 100'000;
  static constexpr size_t kMaxRegisters = size_t{1} << 24;

  [[noreturn]] void overflow() const;

  Memory& memory_;
  std::unique_ptr<Cell, void (*)(void*)> registers_;
  std::vector<Frame> frames_;
  Confinements confinements_;
  uint64_t frame_count_ = 0;
  Place constant_user_;
};

}  // namespace theriac::interp
