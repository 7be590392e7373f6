#include "interp/promises/races.h"

namespace theriac::interp {
namespace {

void merge_clock(std::vector<uint32_t>& into, const std::vector<uint32_t>& other) {
  if (into.size() < other.size()) into.resize(other.size());
  for (size_t i = 0; i < other.size(); ++i) into[i] = std::max(into[i], other[i]);
}

bool acquires(Ordering ordering) { return ordering == Ordering::kAcquire || ordering >= Ordering::kAcqRel; }
bool releases(Ordering ordering) { return ordering >= Ordering::kRelease; }

}  // namespace

void Races::fork(ThreadId child) {
  memory_.share();
  threads_.resize(child + 1);
  Clock& clock = threads_[child].now = own().now;
  clock.resize(child + 1);
  clock[child] = 1;
  tick();
}

void Races::join(ThreadId child) {
  if (!is_active()) return;
  merge_clock(own().now, threads_[child].now);
  // The main thread may still have to run the handlers of `exit`.
  if (child != 0) threads_[child] = {};
}

Races::Clock& Races::message_at(const Cell& pointer) {
  if (messages_.size() > room_for_messages_) {
    boost::unordered::erase_if(
        messages_, [&](const auto& entry) { return memory_.live(entry.second.object) == nullptr; });
    room_for_messages_ = 2 * messages_.size() + 1024;
  }
  Message& message = messages_[pointer.bits];
  if (const Object* object = memory_.find(pointer)) message.object = object->id;
  return message.clock;
}

void Races::acquire(const Cell& pointer) { atomic_read(pointer, Ordering::kAcquire); }
void Races::release(const Cell& pointer) { atomic_write(pointer, Ordering::kRelease, true); }

void Races::atomic_read(const Cell& pointer, Ordering ordering) {
  if (!is_active() || ordering < Ordering::kMonotonic) return;
  if (const auto found = messages_.find(pointer.bits); found != messages_.end())
    merge_clock(acquires(ordering) ? own().now : own().for_acquire_fence, found->second.clock);
}

// An update continues the release sequence at its address, and a store begins a new one.
void Races::atomic_write(const Cell& pointer, Ordering ordering, bool is_update) {
  if (!is_active()) return;
  Clock& message = message_at(pointer);
  if (!is_update) message.clear();
  merge_clock(message, releases(ordering) ? own().now : own().at_release_fence);
  if (releases(ordering)) tick();
}

void Races::fence(Ordering ordering) {
  if (acquires(ordering)) merge_clock(own().now, own().for_acquire_fence);
  if (!releases(ordering)) return;
  own().at_release_fence = own().now;
  tick();
}

bool Races::happens_before(const Witness& witness) {
  const Clock& now = own().now;
  return witness.thread < now.size() && witness.time <= now[witness.thread];
}

void Races::reject(const std::string& action, const Witness& other) const {
  const auto name = [](ThreadId thread) {
    return thread == 0 ? "the main thread" : "thread " + std::to_string(thread);
  };
  const std::string earlier =
      std::string(other.is_atomic ? "atomic " : "") + (other.is_write ? "write" : "read");
  throw UndefinedBehavior{
      "data race: " + action + " by " + name(stack_.thread()) + ", and nothing orders it after the " +
          earlier + " by " + name(other.thread),
      0,
      {{"the " + earlier + " by " + name(other.thread) + " was here", other.trace, true}}};
}

void Races::check(const Touch& touch) {
  if (std::ranges::count(allowed_, touch.object.id) != 0) return;
  const ThreadId thread = stack_.thread();
  const Witness mine{touch.object.id, thread,           own().now[thread],
                     stack_.trace(),  touch.is_write(), touch.terms.is_atomic()};
  witnesses_.visit(touch.address(), touch.size, [&](auto& list, ByteMask bytes) {
    for (auto& [other_bytes, other] : list) {
      if ((other_bytes & bytes) == 0) continue;
      if (!happens_before(other)) {
        if ((mine.is_write || other.is_write) && !(mine.is_atomic && other.is_atomic))
          reject((mine.is_atomic ? "atomic " : "") + touch.description(), other);
      } else if ((mine.is_write || !other.is_write) && (!mine.is_atomic || other.is_atomic) &&
                 !touch.terms.may_be_speculated) {
        // Whatever would race with the earlier access races with this one.
        other_bytes &= ~bytes;
      }
    }
    if (!touch.terms.may_be_speculated) witnesses_.add(list, bytes, mine);
  });
  if (witnesses_.is_crowded())
    witnesses_.sweep([&](const Witness& witness) { return memory_.live(witness.object) != nullptr; });
}

void Races::check_free(const Object& object) {
  witnesses_.visit_known(object.base, object.size, [&](auto& list, ByteMask bytes) {
    for (auto& [other_bytes, other] : list) {
      if ((other_bytes & bytes) != 0 && !happens_before(other))
        reject("free of " + object.description(), other);
      other_bytes &= ~bytes;
    }
  });
}

}  // namespace theriac::interp
