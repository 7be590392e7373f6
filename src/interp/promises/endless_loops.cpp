#include "interp/promises/endless_loops.h"

#include "base/hash.h"
#include "cfg/loop_hints.h"
#include "cfg/loops.h"
#include "interp/harness.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

constexpr uint32_t kStepsOfSearch = 4096;

bool may_make_progress(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  switch (inst.op) {
    case Opcode::kLoad:
    case Opcode::kStore: return !inst.is_simple();
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kFence:
    case Opcode::kFreeze: return true;
    case Opcode::kCall: {
      const CallRef call(fn, id);
      return call.is_inline_asm() || call.is_volatile() || call.intrinsic() == Intrinsic::kSideEffect;
    }
    default: return false;
  }
}

}  // namespace

void EndlessLoops::drop_anchor(const Frame& frame) {
  depth_ = stack_.depth();
  serial_ = frame.serial;
  op_ = frame.next;
  registers_.assign(frame.registers, frame.registers + frame.code->first_constant);
  checksum_.reset();
  blocks_.clear();
}

bool EndlessLoops::is_at_anchor(const Frame& frame) const {
  return frame.next == op_ &&
         std::equal(registers_.begin(), registers_.end(), frame.registers,
                    [](const Cell& a, const Cell& b) { return a.bits == b.bits && a.unknown == b.unknown; });
}

uint64_t EndlessLoops::checksum() const {
  uint64_t sum = 0;
  for (const Object& object : memory_.objects()) {
    if (object.writable == 0) continue;
    for (const uint8_t* bytes : {object.bytes, object.unknown})
      sum = sum * 31 + hash_bytes({reinterpret_cast<const char*>(bytes), object.size});
  }
  return sum;
}

// Returns if nothing promises that the cycle ends.
void EndlessLoops::reject(const Frame& frame) const {
  const std::string deed = "a loop that never ends and has no effect";
  pledges_.check_not_returning(deed);
  const Function& fn = frame.fn();
  if (fn.attributes().has(Attribute::kMustProgress))
    throw UndefinedBehavior{deed + ", in a mustprogress function"};
  DominatorTree dominators;
  dominators.build(fn);
  LoopInfo loops;
  loops.build(fn, dominators);
  LoopId loop = blocks_.empty() ? LoopId{} : loops.loop_of(blocks_.front());
  for (const BlockId block : blocks_) {
    while (loop && !loops.contains(loop, block)) loop = loops.parent(loop);
  }
  if (loop && loops.find_hint(loop, loop_hint::kMustProgress))
    throw UndefinedBehavior{deed + ", though it is marked mustprogress"};
  if (reports_all_) throw Endless{};
}

bool EndlessLoops::observe(uint64_t steps) {
  const Frame& frame = stack_.top();
  if (steps_left_ == 0) {
    if (steps < next_search_) return false;
    next_search_ = 2 * steps;
    // The checksums must cost no more than the run has so far.
    if (memory_.bytes_used() > steps) return false;
    steps_left_ = kStepsOfSearch;
    depth_ = SIZE_MAX;
  }
  if (frame.is_at_instruction() && may_make_progress(frame.fn(), frame.op().inst)) steps_left_ = 1;
  if (--steps_left_ == 0 || stack_.depth() > depth_) return steps_left_ != 0;
  if (stack_.depth() < depth_ || frame.serial != serial_) {
    drop_anchor(frame);
  } else if (is_at_anchor(frame)) {
    const uint64_t sum = checksum();
    if (checksum_ == sum) reject(frame);
    if (checksum_) steps_left_ = 0;
    checksum_ = sum;
  }
  if (frame.is_at_instruction()) blocks_.push_back(frame.fn()[frame.op().inst].block);
  return steps_left_ != 0;
}

}  // namespace theriac::interp
