// The state that all streams have: flags, a locale, callbacks, and the words of `iword` and `pword`.
#include <ios>

namespace {

struct StreamCategory : std::error_category {
  const char* name() const noexcept override { return "iostream"; }
  std::string message(int code) const override {
    return code == static_cast<int>(std::io_errc::stream) ? "iostream error" : "Unknown error";
  }
};
[[clang::no_destroy]] const StreamCategory stream_errors;

bool has_own_words(const std::ios_base& stream) { return stream._M_word == stream._M_local_word; }

}  // namespace

namespace std {

const ios_base::fmtflags ios_base::boolalpha, ios_base::dec, ios_base::fixed, ios_base::hex,
    ios_base::internal, ios_base::left, ios_base::oct, ios_base::right, ios_base::scientific,
    ios_base::showbase, ios_base::showpoint, ios_base::showpos, ios_base::skipws, ios_base::unitbuf,
    ios_base::uppercase, ios_base::adjustfield, ios_base::basefield, ios_base::floatfield;
const ios_base::iostate ios_base::badbit, ios_base::eofbit, ios_base::failbit, ios_base::goodbit;
const ios_base::openmode ios_base::app, ios_base::ate, ios_base::binary, ios_base::in, ios_base::out,
    ios_base::trunc;
const ios_base::seekdir ios_base::beg, ios_base::cur, ios_base::end;

const error_category& iostream_category() noexcept { return stream_errors; }

ios_base::failure::failure(const string& message) : system_error(io_errc::stream, message) {}
ios_base::failure::failure(const string& message, const error_code& code) : system_error(code, message) {}
ios_base::failure::failure(const char* message, const error_code& code) : system_error(code, message) {}
ios_base::failure::~failure() noexcept = default;
const char* ios_base::failure::what() const noexcept { return system_error::what(); }

void __throw_ios_failure(const char* message) { throw ios_base::failure(message); }
void __throw_ios_failure(const char* message, int error) {
  throw ios_base::failure(message, error != 0 ? error_code(error, system_category()) : io_errc::stream);
}

ios_base::ios_base() noexcept
    : _M_precision(),
      _M_width(),
      _M_flags(),
      _M_exception(),
      _M_streambuf_state(),
      _M_callbacks(),
      _M_word_size(_S_local_word_size),
      _M_word(_M_local_word) {}

ios_base::~ios_base() {
  _M_call_callbacks(erase_event);
  _M_dispose_callbacks();
  if (!has_own_words(*this)) delete[] _M_word;
}

void ios_base::_M_init() noexcept {
  constexpr streamsize kDefaultPrecision = 6;
  _M_precision = kDefaultPrecision;
  _M_width = 0;
  _M_flags = skipws | dec;
  _M_ios_locale = locale();
}

locale ios_base::imbue(const locale& wanted) noexcept {
  const locale old = std::__exchange(_M_ios_locale, wanted);
  _M_call_callbacks(imbue_event);
  return old;
}

void ios_base::register_callback(event_callback callback, int index) {
  _M_callbacks = new _Callback_list(callback, index, _M_callbacks);
}

void ios_base::_M_call_callbacks(event what) noexcept {
  for (_Callback_list* entry = _M_callbacks; entry != nullptr; entry = entry->_M_next)
    entry->_M_fn(what, *this, entry->_M_index);
}

// After `copyfmt`, streams share the tail of this list. An entry counts its owners but one.
void ios_base::_M_dispose_callbacks() noexcept {
  while (_M_callbacks != nullptr && _M_callbacks->_M_remove_reference() == 0)
    delete std::__exchange(_M_callbacks, _M_callbacks->_M_next);
  _M_callbacks = nullptr;
}

int ios_base::xalloc() noexcept {
  // The library keeps the first indices for itself.
  static int next = 4;
  return __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED);
}

ios_base::_Words& ios_base::_M_grow_words(int index, bool /*is_integer*/) {
  if (index < 0 || index == __INT_MAX__) {
    _M_streambuf_state |= badbit;
    if ((_M_exception & badbit) != 0) __throw_ios_failure("ios_base::_M_grow_words is not valid");
    return _M_word_zero = {};
  }
  auto* words = new _Words[index + 1];
  copy(_M_word, _M_word + _M_word_size, words);
  if (!has_own_words(*this)) delete[] _M_word;
  _M_word = words;
  _M_word_size = index + 1;
  return words[index];
}

void ios_base::_M_swap(ios_base& other) noexcept {
  swap(_M_precision, other._M_precision);
  swap(_M_width, other._M_width);
  swap(_M_flags, other._M_flags);
  swap(_M_exception, other._M_exception);
  swap(_M_streambuf_state, other._M_streambuf_state);
  swap(_M_callbacks, other._M_callbacks);
  swap(_M_ios_locale, other._M_ios_locale);
  swap(_M_local_word, other._M_local_word);
  swap(_M_word_size, other._M_word_size);
  swap(_M_word, other._M_word);
  if (_M_word == other._M_local_word) _M_word = _M_local_word;
  if (other._M_word == _M_local_word) other._M_word = other._M_local_word;
}

// This stream is new. The other gives up its callbacks and words, and keeps the rest.
void ios_base::_M_move(ios_base& other) noexcept {
  _M_swap(other);
  other._M_precision = _M_precision;
  other._M_width = _M_width;
  other._M_flags = _M_flags;
  other._M_exception = _M_exception;
  other._M_streambuf_state = _M_streambuf_state;
  other._M_ios_locale = _M_ios_locale;
}

}  // namespace std
