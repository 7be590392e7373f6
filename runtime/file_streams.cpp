// File streams for narrow characters: the file under `filebuf`, and the facet that converts nothing.
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace {

using File = std::__basic_file<char>;
using PlainConversion = std::codecvt<char, char, std::mbstate_t>;

// As the standard's table for `filebuf::open` has it. Null for a combination that is not in that table.
const char* mode_for_fopen(std::ios_base::openmode mode) {
  const bool reads = (mode & std::ios_base::in) != 0;
  const bool writes = (mode & std::ios_base::out) != 0;
  const bool truncates = (mode & std::ios_base::trunc) != 0;
  if ((mode & std::ios_base::app) != 0) return truncates ? nullptr : reads ? "a+" : "a";
  if (!writes) return reads && !truncates ? "r" : nullptr;
  if (reads && !truncates) return "r+";
  if ((mode & std::ios_base::__noreplace) != 0) return reads ? "w+x" : "wx";
  return reads ? "w+" : "w";
}

}  // namespace

namespace std {

File::__basic_file(__c_lock* /*lock*/) noexcept : _M_cfile(nullptr), _M_cfile_created(false) {}
File::~__basic_file() { close(); }
bool File::is_open() const noexcept { return _M_cfile != nullptr; }
int File::fd() noexcept { return fileno(_M_cfile); }
__c_file* File::file() noexcept { return _M_cfile; }
int File::sync() { return fflush(_M_cfile); }

File* File::open(const char* path, ios_base::openmode mode, int /*permissions*/) {
  if (is_open() || mode_for_fopen(mode) == nullptr) return nullptr;
  _M_cfile = fopen(path, mode_for_fopen(mode));
  _M_cfile_created = true;
  return is_open() ? this : nullptr;
}

File* File::sys_open(int descriptor, ios_base::openmode mode) noexcept {
  if (is_open() || mode_for_fopen(mode) == nullptr) return nullptr;
  _M_cfile = fdopen(descriptor, mode_for_fopen(mode));
  _M_cfile_created = true;
  return is_open() ? this : nullptr;
}

File* File::sys_open(__c_file* stream, ios_base::openmode /*mode*/) {
  if (is_open() || stream == nullptr || fflush(stream) != 0) return nullptr;
  _M_cfile = stream;
  _M_cfile_created = false;
  return this;
}

File* File::close() {
  __c_file* stream = std::__exchange(_M_cfile, nullptr);
  return stream != nullptr && (!_M_cfile_created || fclose(stream) == 0) ? this : nullptr;
}

// `filebuf` has a buffer of its own, so the bytes bypass that of the FILE.
streamsize File::xsgetn(char* bytes, streamsize size) {
  for (;;) {
    if (const streamsize count = read(fd(), bytes, size); count >= 0 || errno != EINTR) return count;
  }
}

streamsize File::xsputn(const char* bytes, streamsize size) {
  streamsize done = 0;
  while (done < size) {
    const streamsize count = write(fd(), bytes + done, size - done);
    if (count < 0 && errno != EINTR) break;
    if (count > 0) done += count;
  }
  return done;
}

streamsize File::xsputn_2(const char* first, streamsize first_size, const char* second,
                          streamsize second_size) {
  const streamsize done = xsputn(first, first_size);
  return done < first_size ? done : done + xsputn(second, second_size);
}

streamoff File::seekoff(streamoff offset, ios_base::seekdir origin) noexcept {
  return lseek(fd(), offset,
               origin == ios_base::beg   ? SEEK_SET
               : origin == ios_base::cur ? SEEK_CUR
                                         : SEEK_END);
}

streamsize File::showmanyc() {
  struct stat status{};
  return fstat(fd(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size - seekoff(0, ios_base::cur)
                                                              : 0;
}

locale::id PlainConversion::id;
PlainConversion::codecvt(size_t owners) : __codecvt_abstract_base(owners), _M_c_locale_codecvt(nullptr) {}
PlainConversion::~codecvt() = default;
int PlainConversion::do_encoding() const noexcept { return 1; }
int PlainConversion::do_max_length() const noexcept { return 1; }
bool PlainConversion::do_always_noconv() const noexcept { return true; }

codecvt_base::result PlainConversion::do_out(mbstate_t& /*state*/, const char* from, const char* /*from_end*/,
                                             const char*& from_next, char* to, char* /*to_end*/,
                                             char*& to_next) const {
  from_next = from;
  to_next = to;
  return noconv;
}

codecvt_base::result PlainConversion::do_in(mbstate_t& state, const char* from, const char* from_end,
                                            const char*& from_next, char* to, char* to_end,
                                            char*& to_next) const {
  return codecvt::do_out(state, from, from_end, from_next, to, to_end, to_next);
}

codecvt_base::result PlainConversion::do_unshift(mbstate_t& /*state*/, char* to, char* /*to_end*/,
                                                 char*& to_next) const {
  to_next = to;
  return noconv;
}

int PlainConversion::do_length(mbstate_t& /*state*/, const char* from, const char* end, size_t limit) const {
  return min<size_t>(end - from, limit);
}

template bool has_facet<PlainConversion>(const locale&) noexcept;
template const PlainConversion& use_facet<PlainConversion>(const locale&);
template class basic_filebuf<char>;
template class basic_ifstream<char>;
template class basic_ofstream<char>;
template class basic_fstream<char>;

}  // namespace std

namespace {

[[gnu::constructor(91)]] void install_conversion() {
  [[clang::no_destroy]] static PlainConversion facet(1);
  std::locale::_S_classic->_M_init_facet(&facet);
}

}  // namespace
