// A stack of the host on which code can be suspended and resumed. Each thread of the program has one, so that
// it can wait in the middle of a library function, even of one that has called back into the program.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <functional>

namespace theriac::interp {

class Fiber {
 public:
  // Stands for the stack that is running.
  Fiber() = default;
  // The body begins at the first switch to the fiber. It must end by switching away, and must not throw.
  explicit Fiber(std::function<void()> body);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  // This fiber must be the one that is running. No exception may be in flight or being handled, since the C++
  // runtime keeps those for each thread of the host.
  void switch_to(Fiber& next);

 private:
  static void start(unsigned high, unsigned low);
  void arrive(void* sanitizer_state);

  std::function<void()> body_;
  ucontext_t context_{};
  void* mapping_ = nullptr;
  const void* bottom_ = nullptr;
  size_t size_ = 0;
  Fiber* previous_ = nullptr;
};

}  // namespace theriac::interp
