// The exceptions that the language itself throws, and `exception_ptr`. The interpreter does the throwing and
// catching, and counts the references to each exception.
#include <bits/cxxabi_forced.h>
#include <bits/functexcept.h>
#include <bits/std_function.h>

#include <exception>
#include <new>
#include <typeinfo>

extern "C" {
void __cxa_increment_exception_refcount(void* object) noexcept;
void __cxa_decrement_exception_refcount(void* object) noexcept;
// Null unless an exception is being handled. The caller owns a reference.
void* __cxa_current_primary_exception() noexcept;
[[noreturn]] void __cxa_rethrow_primary_exception(void* object);
const std::type_info* __theriac_exception_type(void* object) noexcept;

[[noreturn]] void __cxa_bad_cast() { throw std::bad_cast(); }
[[noreturn]] void __cxa_bad_typeid() { throw std::bad_typeid(); }
[[noreturn]] void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }
// The interpreter's `operator new` calls this.
[[noreturn, gnu::used]] void __theriac_throw_bad_alloc() { throw std::bad_alloc(); }
}

__cxxabiv1::__forced_unwind::~__forced_unwind() noexcept = default;

namespace std {

const nothrow_t nothrow{};

exception::~exception() noexcept = default;
bad_exception::~bad_exception() noexcept = default;
bad_alloc::~bad_alloc() noexcept = default;
bad_array_new_length::~bad_array_new_length() noexcept = default;
bad_cast::~bad_cast() noexcept = default;
bad_typeid::~bad_typeid() noexcept = default;
bad_function_call::~bad_function_call() noexcept = default;
nested_exception::~nested_exception() noexcept = default;

const char* exception::what() const noexcept { return "std::exception"; }
const char* bad_exception::what() const noexcept { return "std::bad_exception"; }
const char* bad_alloc::what() const noexcept { return "std::bad_alloc"; }
const char* bad_array_new_length::what() const noexcept { return "std::bad_array_new_length"; }
const char* bad_cast::what() const noexcept { return "std::bad_cast"; }
const char* bad_typeid::what() const noexcept { return "std::bad_typeid"; }
const char* bad_function_call::what() const noexcept { return "bad_function_call"; }

void __throw_bad_exception() { throw bad_exception(); }
void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_array_new_length(); }
void __throw_bad_cast() { throw bad_cast(); }
void __throw_bad_typeid() { throw bad_typeid(); }
void __throw_bad_function_call() { throw bad_function_call(); }

exception_ptr::exception_ptr(void* object) noexcept : _M_exception_object(object) {
  if (object != nullptr) _M_addref();
}
void exception_ptr::_M_addref() noexcept { __cxa_increment_exception_refcount(_M_exception_object); }
void exception_ptr::_M_release() noexcept { __cxa_decrement_exception_refcount(_M_exception_object); }
void* exception_ptr::_M_get() const noexcept { return _M_exception_object; }
const type_info* exception_ptr::__cxa_exception_type() const noexcept {
  return __theriac_exception_type(_M_exception_object);
}

exception_ptr current_exception() noexcept {
  exception_ptr current;
  current._M_exception_object = __cxa_current_primary_exception();
  return current;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the standard declares it so
void rethrow_exception(exception_ptr pointer) {
  __cxa_rethrow_primary_exception(pointer._M_exception_object);
}

}  // namespace std
