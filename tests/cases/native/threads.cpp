// Threads, condition variables, futures, and output from several threads.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <iostream>
#include <mutex>
#include <queue>
#include <shared_mutex>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  std::queue<int> jobs;
  std::atomic<int> total = 0;
  std::once_flag once;
  const auto shared = std::make_shared<std::string>("x");
  std::vector<std::thread> workers;
  for (int i = 0; i < 3; i++) {
    workers.emplace_back([&, shared] {
      std::call_once(once, [&] { total += 1000; });
      for (int round = 0; round < 20; round++) std::cout << 7;
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return !jobs.empty(); });
      total += jobs.front() + shared->size();
      jobs.pop();
    });
  }
  for (int job : {10, 20, 30}) {
    const std::lock_guard lock(mutex);
    jobs.push(job);
    changed.notify_one();
  }
  for (std::thread& worker : workers) worker.join();
  std::cout << '\n' << total << '\n';

  std::future<int> sum = std::async(std::launch::async, [] { return 6 * 7; });
  std::shared_future<int> failure = std::async(std::launch::async, []() -> int { throw std::runtime_error("from a thread"); });
  std::cout << sum.get() << '\n';
  try { failure.get(); } catch (const std::exception& error) { std::cout << error.what() << '\n'; }
  auto promise = std::make_unique<std::promise<void>>();
  std::future<void> never = promise->get_future();
  std::cout << (never.wait_for(1ms) == std::future_status::timeout) << '\n';
  promise.reset();
  try { never.get(); } catch (const std::future_error& error) { std::cout << error.what() << '\n'; }
  std::shared_mutex table;
  const std::shared_lock reader(table);
  std::this_thread::sleep_for(1ms);
  std::cout << table.try_lock() << '\n';
}
