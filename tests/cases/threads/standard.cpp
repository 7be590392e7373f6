// The threads of the standard library of C++.
#include <atomic>
#include <condition_variable>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>
#include <queue>
#include <shared_mutex>
#include <thread>
#include <vector>

namespace {

std::atomic<int> destroyed;

struct Counted {
  ~Counted() { ++destroyed; }
  int uses = 0;
};

int shared_start() {
  static const std::vector<int> kStart(3, 7);
  return kStart[1];
}

}  // namespace

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  std::queue<std::unique_ptr<int>> queue;
  std::shared_mutex total_lock;
  std::once_flag once;
  const auto total = std::make_shared<int>(0);
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (int i = 0; i < 3; ++i) {
    threads.emplace_back([&, total] {
      thread_local Counted counted;
      ++counted.uses;
      std::call_once(once, [&] { *total = shared_start(); });
      std::unique_lock<std::mutex> lock(mutex);
      changed.wait(lock, [&] { return !queue.empty(); });
      const std::unique_ptr<int> item = std::move(queue.front());
      queue.pop();
      lock.unlock();
      std::cout << "item\n";
      const std::lock_guard<std::shared_mutex> writing(total_lock);
      *total += *item + shared_start();
    });
  }
  for (int i = 0; i < 3; ++i) {
    const std::lock_guard<std::mutex> lock(mutex);
    queue.push(std::make_unique<int>(i));
    changed.notify_one();
  }
  for (std::thread& thread : threads) thread.join();
  std::future<int> failing =
      std::async(std::launch::async, []() -> int { throw std::runtime_error("thrown"); });
  try {
    failing.get();
  } catch (const std::exception& error) {
    std::cout << *total << ' ' << destroyed << ' ' << error.what() << '\n';
  }
}
