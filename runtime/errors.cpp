// The classes of <stdexcept> and <system_error>.
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <system_error>

namespace {

// Copying an exception must not throw, so copies share their message. Its count of owners precedes the text.
using OwnerCount = long;

OwnerCount* owners_of(const char* text) { return reinterpret_cast<OwnerCount*>(const_cast<char*>(text)) - 1; }

const char* shared(const char* text) {
  __atomic_add_fetch(owners_of(text), 1, __ATOMIC_RELAXED);
  return text;
}

void drop(const char* text) {
  if (__atomic_sub_fetch(owners_of(text), 1, __ATOMIC_ACQ_REL) == 0) operator delete(owners_of(text));
}

struct GenericCategory : std::error_category {
  const char* name() const noexcept override { return "generic"; }
  std::string message(int code) const override { return std::strerror(code); }
};

struct SystemCategory : GenericCategory {
  const char* name() const noexcept override { return "system"; }
  std::error_condition default_error_condition(int code) const noexcept override {
    const bool is_errno = code >= 0 && code <= ENOTRECOVERABLE;
    return {code, is_errno ? std::generic_category() : *this};
  }
};

// The functions that return these are declared to touch no memory, so they cannot be initialized on first
// use.
[[clang::no_destroy]] const GenericCategory generic_errors;
[[clang::no_destroy]] const SystemCategory system_errors;

}  // namespace

namespace std {

__cow_string::__cow_string(const char* text, size_t size) {
  auto* owners = static_cast<OwnerCount*>(operator new(sizeof(OwnerCount) + size + 1));
  *owners = 1;
  char* copy = reinterpret_cast<char*>(owners + 1);
  memcpy(copy, text, size);
  copy[size] = 0;
  _M_p = copy;
}
__cow_string::__cow_string(const string& text) : __cow_string(text.data(), text.size()) {}
__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(shared(other._M_p)) {}
__cow_string::__cow_string(__cow_string&& other) noexcept : _M_p(shared(other._M_p)) {}
__cow_string::~__cow_string() { drop(_M_p); }

__cow_string& __cow_string::operator=(const __cow_string& other) noexcept {
  if (this == &other) return *this;
  drop(_M_p);
  _M_p = shared(other._M_p);
  return *this;
}
__cow_string& __cow_string::operator=(__cow_string&& other) noexcept { return *this = other; }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of classes
#define DEFINE_ROOT_ERROR(Error)                                          \
  Error::Error(const string& message) : _M_msg(message) {}                \
  Error::Error(const char* message) : _M_msg(message, strlen(message)) {} \
  Error::Error(const Error&) noexcept = default;                          \
  Error::Error(Error&&) noexcept = default;                               \
  Error& Error::operator=(const Error&) noexcept = default;               \
  Error& Error::operator=(Error&&) noexcept = default;                    \
  Error::~Error() noexcept = default;                                     \
  const char* Error::what() const noexcept { return _M_msg._M_p; }        \
  void __throw_##Error(const char* message) { throw Error(message); }

#define DEFINE_ERROR(Error, Base)                        \
  Error::Error(const string& message) : Base(message) {} \
  Error::Error(const char* message) : Base(message) {}   \
  Error::~Error() noexcept = default;                    \
  void __throw_##Error(const char* message) { throw Error(message); }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_ROOT_ERROR(logic_error)
DEFINE_ERROR(domain_error, logic_error)
DEFINE_ERROR(invalid_argument, logic_error)
DEFINE_ERROR(length_error, logic_error)
DEFINE_ERROR(out_of_range, logic_error)
DEFINE_ROOT_ERROR(runtime_error)
DEFINE_ERROR(range_error, runtime_error)
DEFINE_ERROR(overflow_error, runtime_error)
DEFINE_ERROR(underflow_error, runtime_error)

void __throw_out_of_range_fmt(const char* format, ...) {
  constexpr size_t kLongestMessage = 1024;
  char message[kLongestMessage];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  throw out_of_range(message);
}

error_category::~error_category() = default;
__cow_string error_category::_M_message(int code) const { return message(code); }
error_condition error_category::default_error_condition(int code) const noexcept { return {code, *this}; }

bool error_category::equivalent(int code, const error_condition& condition) const noexcept {
  return default_error_condition(code) == condition;
}

bool error_category::equivalent(const error_code& code, int condition) const noexcept {
  return code.category() == *this && code.value() == condition;
}

const error_category& _V2::generic_category() noexcept { return generic_errors; }
const error_category& _V2::system_category() noexcept { return system_errors; }

error_condition error_code::default_error_condition() const noexcept {
  return category().default_error_condition(value());
}

system_error::~system_error() noexcept = default;
void __throw_system_error(int code) { throw system_error(code, generic_category()); }

}  // namespace std
