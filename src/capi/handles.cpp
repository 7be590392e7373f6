#include "capi/handles.h"

#include <array>
#include <mutex>
#include <unordered_map>

#include "capi/errors.h"

namespace theriac::capi {
namespace {

struct Tickets {
  std::mutex mutex;
  std::unordered_map<uint32_t, std::shared_ptr<TicketHolder>> holders;
  uint32_t last = 0;
};

// Never destroyed, because other threads may still work while the process exits.
Tickets& tickets() {
  static Tickets& all = *new Tickets;
  return all;
}

std::string noun_for(HandleKind kind) {
  constexpr std::array kNouns = {"", "module", "type", "value", "block", "loop", "memory access", "registry"};
  return kNouns[static_cast<size_t>(kind)];
}

}  // namespace

Handle Handle::decode(const void* opaque, HandleKind kind) {
  if (opaque == nullptr) misuse("the " + noun_for(kind) + " is NULL");
  const auto bits = reinterpret_cast<uint64_t>(opaque);
  const auto high = static_cast<uint32_t>(bits >> 32);
  if (HandleKind(high % (1U << kKindBits)) != kind) misuse("this is not the handle of a " + noun_for(kind));
  return {high >> kKindBits, kind, static_cast<uint32_t>(bits)};
}

uint32_t issue_ticket(std::shared_ptr<TicketHolder> holder) {
  Tickets& all = tickets();
  const std::scoped_lock lock(all.mutex);
  do {
    all.last = all.last % (Handle::kTicketLimit - 1) + 1;
  } while (all.holders.contains(all.last));
  all.holders[all.last] = std::move(holder);
  return all.last;
}

void return_ticket(uint32_t ticket) {
  // Destroying the holder may take long, so that happens after the lock is released.
  decltype(Tickets::holders)::node_type returned;
  const std::scoped_lock lock(tickets().mutex);
  returned = tickets().holders.extract(ticket);
}

std::shared_ptr<TicketHolder> holder_of(uint32_t ticket) {
  Tickets& all = tickets();
  const std::scoped_lock lock(all.mutex);
  const auto found = all.holders.find(ticket);
  return found != all.holders.end() ? found->second : nullptr;
}

void fail_stale(HandleKind kind) {
  const bool is_in_module = kind != HandleKind::kModule && kind != HandleKind::kRegistry;
  throw Failure(THERIAC_STALE,
                "this " + noun_for(kind) +
                    (is_in_module ? " is gone: it was erased, its pass has returned, or its module was "
                                    "optimized or disposed of"
                                  : " has been disposed of"));
}

}  // namespace theriac::capi
