// `cin`, `cout`, `cerr` and `clog`. They hand each character straight to the streams of the C library.
//
// <iostream> is not included, because it declares them as objects that would be constructed and destroyed
// along with the program's own. Here they are bytes that hold a stream from before the program starts until
// after it ends.
#include <ext/stdio_sync_filebuf.h>
#include <istream>
#include <ostream>

// Threads may use the object at the same time.
extern "C" void __theriac_allow_races(const void* object);

template class __gnu_cxx::stdio_sync_filebuf<char>;

namespace std {

alignas(istream) char cin[sizeof(istream)];
alignas(ostream) char cout[sizeof(ostream)];
alignas(ostream) char cerr[sizeof(ostream)];
alignas(ostream) char clog[sizeof(ostream)];

// Staying in step with the C library is right either way.
bool ios_base::sync_with_stdio(bool wanted) {
  static bool is_synchronized = true;
  return std::__exchange(is_synchronized, is_synchronized && wanted);
}

}  // namespace std

namespace {

[[gnu::constructor(92)]] void create_standard_streams() {
  [[clang::no_destroy]] static __gnu_cxx::stdio_sync_filebuf<char> input(stdin), output(stdout),
      errors(stderr);
  auto* out = new (std::cout) std::ostream(&output);
  (new (std::cin) std::istream(&input))->tie(out);
  auto* err = new (std::cerr) std::ostream(&errors);
  err->tie(out);
  err->setf(std::ios_base::unitbuf);
  new (std::clog) std::ostream(&errors);
  // The standard rules out races on these, although each output resets the width without a lock.
  for (const void* object :
       std::initializer_list<const void*>{std::cin, std::cout, std::cerr, std::clog, &input})
    __theriac_allow_races(object);
}

// The program may have given them buffers of its own.
[[gnu::destructor(92)]] void flush_standard_streams() {
  for (char* stream : {std::cout, std::cerr, std::clog}) reinterpret_cast<std::ostream*>(stream)->flush();
}

}  // namespace
