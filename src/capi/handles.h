// A handle is a number and never an address, so that a stale or garbled one can do no harm:
//
//   | ticket: 29 bits | kind: 3 bits | id: 32 bits |
//
// The ticket belongs to a module, to one body in it, or to a registry. It is given up when that goes away or
// is renumbered, and comes round again only after half a billion others.
#pragma once

#include <cstdint>
#include <memory>

namespace theriac::capi {

enum class HandleKind : uint8_t { kModule = 1, kType, kValue, kBlock, kLoop, kAccess, kRegistry };

struct Handle {
  static_assert(sizeof(void*) == sizeof(uint64_t), "a handle has the size of a pointer");
  static constexpr unsigned kKindBits = 3;
  static constexpr uint32_t kTicketLimit = 1U << (32 - kKindBits);

  // Throws if it is null, or of another kind.
  static Handle decode(const void* opaque, HandleKind kind);
  template <typename Opaque>
  Opaque encode() const {
    const uint64_t bits = (uint64_t{ticket} << kKindBits | static_cast<uint64_t>(kind)) << 32 | id;
    return reinterpret_cast<Opaque>(bits);  // NOLINT(performance-no-int-to-ptr): nothing follows this pointer
  }

  uint32_t ticket = 0;
  HandleKind kind = HandleKind::kModule;
  uint32_t id = 0;
};

// What tickets lead to. Any thread may use the functions below.
class TicketHolder {
 public:
  virtual ~TicketHolder() = default;
};

// The holder lives at least until the ticket is returned.
uint32_t issue_ticket(std::shared_ptr<TicketHolder> holder);
void return_ticket(uint32_t ticket);
// Null for a ticket that has been returned.
std::shared_ptr<TicketHolder> holder_of(uint32_t ticket);

[[noreturn]] void fail_stale(HandleKind kind);

}  // namespace theriac::capi
