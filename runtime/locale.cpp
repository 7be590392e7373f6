// Locales, which are tables of facets. The only named one is "C". Each kind of facet installs itself there
// before the program starts, if it is linked at all.
#include <bits/locale_classes.h>

#include <cstdlib>
#include <cstring>

extern "C" {
bool __theriac_has_locale(const char* name);
[[noreturn]] void __theriac_cannot_model(const char* what);
}

namespace {

// More than there are standard facets. The classic locale takes nothing from the heap, since a program may
// count the calls of `operator new`.
constexpr size_t kClassicCapacity = 32;
const std::locale::facet* classic_facets[kClassicCapacity];
const std::locale::facet* classic_caches[kClassicCapacity];
char classic_name[] = "C";
char* classic_names[] = {classic_name};
alignas(std::locale::_Impl) char classic_table[sizeof(std::locale::_Impl)];
alignas(std::locale) char classic_locale[sizeof(std::locale)];

std::locale::_Impl* retained(std::locale::_Impl* table) {
  if (table != std::locale::_S_classic) table->_M_add_reference();
  return table;
}

void release(std::locale::_Impl* table) {
  if (table != std::locale::_S_classic) table->_M_remove_reference();
}

const std::locale::facet** copy_of(const std::locale::facet* const* facets, size_t count, size_t capacity) {
  auto** copy = new const std::locale::facet*[capacity]();
  std::copy(facets, facets + count, copy);
  return copy;
}

void set_facet(const std::locale::facet*& slot, const std::locale::facet* facet) {
  if (facet != nullptr) facet->_M_add_reference();
  if (slot != nullptr) slot->_M_remove_reference();
  slot = facet;
}

char* copy_of(const char* name) {
  if (name == nullptr) return nullptr;
  const size_t size = std::strlen(name) + 1;
  return static_cast<char*>(std::memcpy(new char[size], name, size));
}

const char* name_from_environment() {
  for (const char* variable : {"LC_ALL", "LANG"}) {
    if (const char* name = std::getenv(variable); name != nullptr && *name != 0) return name;
  }
  return "C";
}

// For narrow characters, C.UTF-8 differs from C only in its name.
void require_classic_behavior(const char* name) {
  if (std::strcmp(name, "C") == 0 || std::strcmp(name, "POSIX") == 0) return;
  if (!__theriac_has_locale(name))
    std::__throw_runtime_error("locale::facet::_S_create_c_locale name not valid");
  if (std::strncmp(name, "C.", 2) != 0) __theriac_cannot_model("a std::locale other than \"C\"");
}

[[gnu::constructor(90)]] void create_classic_locale() {
  std::locale::_S_classic = std::locale::_S_global = new (classic_table) std::locale::_Impl(1);
  new (classic_locale) std::locale(std::locale::_S_classic);
}

}  // namespace

namespace std {

const locale::category locale::none, locale::ctype, locale::numeric, locale::collate, locale::time,
    locale::monetary, locale::messages, locale::all;
locale::_Impl* locale::_S_classic;
locale::_Impl* locale::_S_global;
_Atomic_word locale::id::_S_refcount;

// Each kind of facet gets the next free index when it is first asked for one.
size_t locale::id::_M_id() const noexcept {
  size_t index = __atomic_load_n(&_M_index, __ATOMIC_RELAXED);
  if (index != 0) return index - 1;
  const size_t fresh = __atomic_add_fetch(&_S_refcount, 1, __ATOMIC_RELAXED);
  __atomic_compare_exchange_n(&_M_index, &index, fresh, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return _M_id();
}

locale::facet::~facet() = default;
const char* locale::facet::_S_get_c_name() noexcept { return classic_name; }
// No facet here needs a locale of the C library.
__c_locale locale::facet::_S_get_c_locale() { return nullptr; }
__c_locale locale::facet::_S_clone_c_locale(__c_locale& /*original*/) noexcept { return nullptr; }
void locale::facet::_S_destroy_c_locale(__c_locale& /*handle*/) {}

void locale::facet::_S_create_c_locale(__c_locale& handle, const char* name, __c_locale /*base*/) {
  require_classic_behavior(*name == 0 ? name_from_environment() : name);
  handle = nullptr;
}

locale::_Impl::_Impl(size_t owners) noexcept
    : _M_refcount(owners),
      _M_facets(classic_facets),
      _M_facets_size(kClassicCapacity),
      _M_caches(classic_caches),
      _M_names(classic_names) {}

locale::_Impl::_Impl(const _Impl& other, size_t owners)
    : _M_refcount(owners),
      _M_facets(copy_of(nullptr, 0, other._M_facets_size)),
      _M_facets_size(other._M_facets_size),
      _M_caches(copy_of(nullptr, 0, other._M_facets_size)),
      _M_names(new char*[1]{copy_of(other._M_names[0])}) {
  for (size_t i = 0; i < _M_facets_size; ++i) set_facet(_M_facets[i], other._M_facets[i]);
}

locale::_Impl::~_Impl() noexcept {
  for (size_t i = 0; i < _M_facets_size; ++i) {
    set_facet(_M_facets[i], nullptr);
    set_facet(_M_caches[i], nullptr);
  }
  delete[] _M_facets;
  delete[] _M_caches;
  delete[] _M_names[0];
  delete[] _M_names;
}

// A facet is installed only in a new table, which has no caches that it could make stale.
void locale::_Impl::_M_install_facet(const id* kind, const facet* facet) {
  if (facet == nullptr) return;
  const size_t index = kind->_M_id();
  if (index >= _M_facets_size) {
    delete[] std::__exchange(_M_facets, copy_of(_M_facets, _M_facets_size, index + 1));
    delete[] std::__exchange(_M_caches, copy_of(_M_caches, _M_facets_size, index + 1));
    _M_facets_size = index + 1;
  }
  set_facet(_M_facets[index], facet);
}

void locale::_Impl::_M_replace_facet(const _Impl* other, const id* kind) {
  const size_t index = kind->_M_id();
  if (index >= other->_M_facets_size || other->_M_facets[index] == nullptr)
    __throw_runtime_error("locale::_Impl::_M_replace_facet");
  _M_install_facet(kind, other->_M_facets[index]);
}

void locale::_Impl::_M_install_cache(const facet* cache, size_t index) { set_facet(_M_caches[index], cache); }

locale::locale() noexcept : _M_impl(retained(_S_global)) {}
locale::locale(const locale& other) noexcept : _M_impl(retained(other._M_impl)) {}
locale::locale(_Impl* table) noexcept : _M_impl(table) {}
locale::~locale() noexcept { release(_M_impl); }

locale::locale(const char* name) : _M_impl(_S_classic) {
  if (name == nullptr) __throw_runtime_error("locale::locale null not valid");
  if (*name == 0) name = name_from_environment();
  require_classic_behavior(name);
  if (strchr(name, '.') == nullptr) return;
  _M_impl = new _Impl(*_S_classic, 1);
  delete[] std::__exchange(_M_impl->_M_names[0], copy_of(name));
}

const locale& locale::operator=(const locale& other) noexcept {
  if (this != &other) release(std::__exchange(_M_impl, retained(other._M_impl)));
  return *this;
}

string locale::name() const { return _M_impl->_M_names[0] != nullptr ? _M_impl->_M_names[0] : "*"; }

bool locale::operator==(const locale& other) const noexcept {
  return _M_impl == other._M_impl || (_M_impl->_M_names[0] != nullptr && name() == other.name());
}

const locale& locale::classic() { return *reinterpret_cast<const locale*>(classic_locale); }

locale locale::global(const locale& other) {
  if (const char* name = other._M_impl->_M_names[0]) setlocale(LC_ALL, name);
  return locale(std::__exchange(_S_global, retained(other._M_impl)));
}

}  // namespace std
