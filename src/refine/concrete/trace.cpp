#include "refine/concrete/trace.h"

#include <ranges>

namespace theriac::refine::concrete {
namespace {

constexpr size_t kMaxTraceEntries = 1000;

}  // namespace

void Trace::add(Runner& runner, const Moment& moment, interp::Operand value) {
  if (runner.step() > last_step_) return;
  entries.push_back({moment.site(), runner.objects().read(value)});
  if (entries.size() <= kMaxTraceEntries) return;
  entries.pop_front();
  ++earlier_entries;
}

void Trace::before(Runner& runner, const Moment& moment) {
  if (moment.inst().op != Opcode::kRet) return;
  add(runner, moment,
      moment.fn().result_type() == kVoid ? interp::Operand{nullptr, kVoid} : moment.operand(0));
}

void Trace::after(Runner& runner, const Moment& moment) {
  const Inst& inst = moment.inst();
  if (inst.op == Opcode::kStore) return add(runner, moment, moment.operand(0));
  const bool is_after_last = inst.op == Opcode::kPhi && runner.step() == last_step_;
  if ((!is_terminator(inst.op) || inst.op == Opcode::kInvoke) && !is_after_last)
    add(runner, moment, {moment.result(), inst.type});
}

void StoreLog::before(Runner& runner, const Moment& moment) {
  for (const Reach& reach : moment.reaches()) {
    if (!reach.writes) continue;
    const Datum place = runner.objects().read(&reach.pointer, LaneType::pointer(interp::kCellBits));
    entries_.push_back({moment.site(), runner.step(), place.object, place.offset(), reach.size, reach.type});
  }
}

const StoreLog::Entry* StoreLog::last_store(uint32_t object, int64_t offset, uint64_t step) const {
  for (const Entry& entry : std::views::reverse(entries_)) {
    if (entry.step <= step && entry.object == object &&
        static_cast<uint64_t>(offset) - static_cast<uint64_t>(entry.offset) < entry.size)
      return &entry;
  }
  return nullptr;
}

}  // namespace theriac::refine::concrete
