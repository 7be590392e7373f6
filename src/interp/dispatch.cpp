// The inner loop. It keeps the position and the fuel in local variables while shortcuts work, and writes them
// back before anything that may look at the frame.
#include <cstdio>

#include "interp/library/library.h"
#include "interp/machine.h"
#include "interp/shortcuts.h"

namespace theriac::interp {

// Does what has to wait until the thread is between two instructions. Returns how many steps may pass until
// the next time.
uint64_t Machine::take_turns() {
  monitor_.collect_borrows();
  const uint64_t turn = scheduler_.account(last_grant_);
  return !scheduler_.has_others() && endless_loops_.observe(steps_granted_) ? 1 : turn;
}

// A function that runs alone has no threads and no signals.
uint64_t Machine::consult_harness() {
  constexpr uint64_t kStepsBetweenSearches = 1024;
  if (harness_->sees_steps) harness_->will_step(stack_.top());
  monitor_.collect_borrows();
  return endless_loops_.observe(steps_granted_) || harness_->sees_steps ? 1 : kStepsBetweenSearches;
}

// Runs when the fuel is used up, and grants more. One counter thus serves --max-steps, --trace, signals and
// threads, and a run without them pays for only that counter.
uint64_t Machine::checkpoint() {
  if (settings_.max_steps != 0 && steps_granted_ >= settings_.max_steps)
    throw Failure{"the program is still running after " + std::to_string(settings_.max_steps) +
                  " steps (--max-steps)"};
  if (harness_ == nullptr) deliver_signals(*library_);
  uint64_t steps = harness_ == nullptr ? take_turns() : consult_harness();
  if (settings_.max_steps > steps_granted_) steps = std::min(steps, settings_.max_steps - steps_granted_);
  if (settings_.trace) {
    if (stack_.top().is_at_instruction()) std::fputs(reporter_.describe_step().c_str(), stderr);
    steps = 1;
  }
  steps_granted_ += steps;
  last_grant_ = steps;
  return steps;
}

// Runs until only `depth` frames are left.
void Machine::run_frames(size_t depth) {
  while (stack_.depth() > depth) {
    try {
      dispatch(depth);
    } catch (const Transfer&) {
      // A transfer to a frame of an outer loop must also leave the library function that started this one.
      if (stack_.depth() <= depth) throw;
    } catch (const Exit&) {
      monitor_.pledges.check_not_returning("the end of the program");
      throw;
    } catch (const OrderlyExit&) {
      monitor_.pledges.check_not_returning("the end of the program");
      // The frames stay while the handlers run.
      monitor_.pledges.interrupt();
      throw;
    }
  }
}

void Machine::dispatch(size_t depth) {
  using enum Shortcut;
  while (stack_.depth() > depth) {
    Frame& frame = stack_.top();
    const Op* const ops = frame.code->ops.data();
    Cell* const r = frame.registers;
    const Op* next = frame.next;
    uint64_t fuel = fuel_;
    // Each case continues if its shortcut worked, and breaks out to the general path if not.
    for (;;) {
      const Op& op = *next++;
      if (--fuel == 0) [[unlikely]] {
        frame.next = next;
        fuel = checkpoint();
      }
      // clang-format off
      switch (op.shortcut) {
        case kMove: r[op.result] = r[op.a]; continue;
        case kJump: next = ops + op.b; continue;
        case kBranch:
          if (r[op.a].unknown != 0) break;
          if (r[op.a].bits != 0) { next = ops + op.b; continue; }
          next = ops + op.c;
          continue;
        case kSwitch: if (r[op.a].unknown == 0) { next = ops + switch_target(op, *frame.code, r); continue; } break;
        case kSelect: if (r[op.a].unknown == 0) { r[op.result] = r[r[op.a].bits != 0 ? op.b : op.c]; continue; } break;
        case kAdd: if (try_integer<kAdd>(op, r)) continue; break;
        case kSub: if (try_integer<kSub>(op, r)) continue; break;
        case kMul: if (try_integer<kMul>(op, r)) continue; break;
        case kUDiv: if (try_integer<kUDiv>(op, r)) continue; break;
        case kSDiv: if (try_integer<kSDiv>(op, r)) continue; break;
        case kURem: if (try_integer<kURem>(op, r)) continue; break;
        case kSRem: if (try_integer<kSRem>(op, r)) continue; break;
        case kShl: if (try_integer<kShl>(op, r)) continue; break;
        case kLShr: if (try_integer<kLShr>(op, r)) continue; break;
        case kAShr: if (try_integer<kAShr>(op, r)) continue; break;
        case kAnd: if (try_integer<kAnd>(op, r)) continue; break;
        case kOr: if (try_integer<kOr>(op, r)) continue; break;
        case kXor: if (try_integer<kXor>(op, r)) continue; break;
        case kEq: if (try_integer<kEq>(op, r)) continue; break;
        case kNe: if (try_integer<kNe>(op, r)) continue; break;
        case kUlt: if (try_integer<kUlt>(op, r)) continue; break;
        case kUle: if (try_integer<kUle>(op, r)) continue; break;
        case kSlt: if (try_integer<kSlt>(op, r)) continue; break;
        case kSle: if (try_integer<kSle>(op, r)) continue; break;
        case kComparePointers: if ((r[op.a].borrow | r[op.b].borrow) == 0 && try_compare_pointers(op, r)) continue; break;
        case kZExt: if (try_cast<kZExt>(op, r)) continue; break;
        case kSExt: if (try_cast<kSExt>(op, r)) continue; break;
        case kTrunc: if (try_cast<kTrunc>(op, r)) continue; break;
        case kOffset: if (try_offset(op, r, memory_, static_cast<int64_t>(op.number))) continue; break;
        case kIndex: if (try_index(op, r, memory_)) continue; break;
        case kLoad1: if (try_load<uint8_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kLoad2: if (try_load<uint16_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kLoad4: if (try_load<uint32_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kLoad8: if (try_load<uint64_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kLoadPointer: if (try_load<uint64_t, true>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kStore1: if (try_store<uint8_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kStore2: if (try_store<uint16_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kStore4: if (try_store<uint32_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kStore8: if (try_store<uint64_t>(op, r, memory_, stack_, monitor_.types)) continue; break;
        case kFloat: if (try_float<float, uint32_t>(op, *frame.code, r)) continue; break;
        case kDouble: if (try_float<double, uint64_t>(op, *frame.code, r)) continue; break;
        case kAlloca: frame.next = next; allocate_slot(frame, op.number); continue;
        case kLifetimeStart: memory_.start_lifetime(r[op.b]); continue;
        case kLifetimeEnd: memory_.end_lifetime(r[op.b]); continue;
        case kGeneral: case kCall: case kReturn: break;
      }
      // clang-format on
      break;
    }
    frame.next = next;
    fuel_ = fuel;
    switch (frame.op().shortcut) {
      case kCall: call(frame); break;
      case kReturn: return_from(frame); break;
      default: execute_general(frame);
    }
  }
}

}  // namespace theriac::interp
