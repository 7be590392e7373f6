// Threads, condition variables and `call_once`, on POSIX threads.
#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

namespace {

void* run_thread(void* argument) {
  const std::thread::_State_ptr state(static_cast<std::thread::_State*>(argument));
  state->_M_run();
  return nullptr;
}

void throw_if(int error) {
  if (error != 0) std::__throw_system_error(error);
}

// One lock serves the atomic operations on all shared pointers. The destructors that those run may use more.
pthread_mutex_t shared_pointer_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

}  // namespace

namespace std {

thread::_State::~_State() = default;

void thread::_M_start_thread(_State_ptr state, void (* /*unused*/)()) {
  throw_if(pthread_create(&_M_id._M_thread, nullptr, run_thread, state.get()));
  // The new thread owns it now.
  [[maybe_unused]] const _State* given = state.release();
}

void thread::join() {
  throw_if(joinable() ? pthread_join(_M_id._M_thread, nullptr) : EINVAL);
  _M_id = {};
}

void thread::detach() {
  throw_if(joinable() ? pthread_detach(_M_id._M_thread) : EINVAL);
  _M_id = {};
}

unsigned thread::hardware_concurrency() noexcept { return sysconf(_SC_NPROCESSORS_ONLN); }

condition_variable::condition_variable() noexcept = default;
condition_variable::~condition_variable() noexcept = default;
void condition_variable::notify_one() noexcept { _M_cond.notify_one(); }
void condition_variable::notify_all() noexcept { _M_cond.notify_all(); }
void condition_variable::wait(unique_lock<mutex>& lock) { _M_cond.wait(*lock.mutex()); }

// `call_once` leaves its function in these for `pthread_once`, whose callback takes no argument.
__thread void* __once_callable;
__thread void (*__once_call)();
extern "C" void __once_proxy() { __once_call(); }

bad_weak_ptr::~bad_weak_ptr() noexcept = default;
const char* bad_weak_ptr::what() const noexcept { return "bad_weak_ptr"; }
bool _Sp_make_shared_tag::_S_eq(const type_info& type) noexcept {
  return type == typeid(_Sp_make_shared_tag);
}

_Sp_locker::_Sp_locker(const void* /*pointer*/) noexcept { pthread_mutex_lock(&shared_pointer_lock); }
_Sp_locker::_Sp_locker(const void* first, const void* /*second*/) noexcept : _Sp_locker(first) {}
_Sp_locker::~_Sp_locker() { pthread_mutex_unlock(&shared_pointer_lock); }

}  // namespace std
