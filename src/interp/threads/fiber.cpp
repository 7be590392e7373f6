#include "interp/threads/fiber.h"

#include <sys/mman.h>

#include <bit>
#include <cerrno>
#include <cstdint>

#include "interp/cell.h"

// AddressSanitizer has to be told of each change of stacks. Without it, these are null.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** state, const void* bottom, size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* state, const void** bottom, size_t* size);
}
// NOLINTEND(readability-identifier-naming)

namespace theriac::interp {
namespace {

constexpr size_t kStackBytes = size_t{8} << 20;
constexpr size_t kGuardBytes = size_t{64} << 10;

}  // namespace

Fiber::Fiber(std::function<void()> body) : body_(std::move(body)), size_(kStackBytes) {
  mapping_ =
      mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping_ == MAP_FAILED) throw Failure{"there is no room for the stack of another thread"};
  mprotect(mapping_, kGuardBytes, PROT_NONE);
  bottom_ = mapping_;
  getcontext(&context_);
  context_.uc_stack = {.ss_sp = mapping_, .ss_size = kStackBytes};
  // `makecontext` passes only arguments of the size of an `int`.
  const auto address = std::bit_cast<uint64_t>(this);
  makecontext(&context_, reinterpret_cast<void (*)()>(start), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));
}

Fiber::~Fiber() {
  if (mapping_ != nullptr) munmap(mapping_, kStackBytes);
}

void Fiber::start(unsigned high, unsigned low) {
  auto* const self = std::bit_cast<Fiber*>(uint64_t{high} << 32 | low);
  self->arrive(nullptr);
  self->body_();
}

void Fiber::arrive(void* sanitizer_state) {
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(sanitizer_state, &previous_->bottom_, &previous_->size_);
}

void Fiber::switch_to(Fiber& next) {
  const int error = errno;
  void* sanitizer_state = nullptr;
  next.previous_ = this;
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(&sanitizer_state, next.bottom_, next.size_);
  swapcontext(&context_, &next.context_);
  arrive(sanitizer_state);
  errno = error;
}

}  // namespace theriac::interp
