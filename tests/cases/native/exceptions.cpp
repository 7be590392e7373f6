// Exceptions, RTTI and the allocation operators.
#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <vector>

struct Base { virtual ~Base() = default; int base = 1; };
struct Left : virtual Base { int left = 2; };
struct Right : virtual Base { int right = 3; };
struct Diamond : Left, Right {};
struct First : Base {};
struct Second : Base {};
struct Twice : First, Second {};
struct Hidden : private Base { Base* base() { return this; } };

struct Witness {
  ~Witness() { std::printf("[%d in flight]", std::uncaught_exceptions()); }
};

template <typename Caught, typename Thrown>
int catches(Thrown value) {
  try { throw value; } catch (Caught) { return 1; } catch (...) { return 0; }
}

template <typename Action>
void attempt(Action action) {
  try { action(); } catch (const std::exception& error) { std::printf("%s: %s\n", typeid(error).name(), error.what()); }
}

static void print_nested(const std::exception& error) {
  std::printf("%s < ", error.what());
  try { std::rethrow_if_nested(error); } catch (const std::exception& inner) { print_nested(inner); }
}

static int allocations = 0;
void* operator new(std::size_t size) {
  ++allocations;
  if (void* block = std::malloc(size)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }

int main() {
  delete[] new int[3];
  delete new Diamond;
  std::printf("%d allocations\n", allocations);

  Diamond diamond;
  Twice twice;
  Hidden hidden;
  Base* in_second = static_cast<Second*>(&twice);
  Left* left = &diamond;
  std::printf("%d %d %d %d %d\n", dynamic_cast<Right*>(left)->right, dynamic_cast<Twice*>(in_second) == &twice,
              dynamic_cast<First*>(in_second) == static_cast<First*>(&twice), dynamic_cast<Hidden*>(hidden.base()) == nullptr,
              dynamic_cast<Left*>(in_second) == nullptr);
  char* name = abi::__cxa_demangle(typeid(*left).name(), nullptr, nullptr, nullptr);
  std::printf("%s %s %d\n", name, typeid(const char*).name(), typeid(1L) == typeid(long));
  std::free(name);

  char letter = 'a', *pointer = &letter;
  std::printf("%d%d%d %d%d%d%d %d%d%d %d%d\n", catches<Base&>(diamond), catches<Base&>(twice), catches<Base&>(hidden),
              catches<Base*>(&diamond), catches<Base*>((Diamond*)nullptr), catches<void*>(&diamond), catches<int*>(nullptr),
              catches<const char*>(pointer), catches<char*>("text"), catches<long>(1), catches<const char* const*>(&pointer),
              catches<const char**>(&pointer));

  attempt([] { (void)std::vector<int>(2).at(5); });
  attempt([] { (void)std::string("abc").substr(9); });
  attempt([] { std::stoi("none"); });
  attempt([] { std::function<void()>()(); });
  attempt([&] { (void)dynamic_cast<First&>(*left); });
  attempt([] { std::vector<char>().reserve(-1); });
  attempt([] { operator delete(operator new(1UL << 60, std::align_val_t(32)), std::align_val_t(32)); });
  attempt([] { throw std::system_error(ENOENT, std::generic_category(), "open"); });
  attempt([] { Witness witness; try { throw std::domain_error("again"); } catch (...) { Witness inner; throw; } });

  std::exception_ptr kept;
  try {
    try { throw std::runtime_error("inner"); } catch (...) { std::throw_with_nested(std::logic_error("outer")); }
  } catch (...) { kept = std::current_exception(); }
  for (const std::exception_ptr& each : {kept, kept, std::make_exception_ptr(std::range_error("made"))}) {
    try { std::rethrow_exception(each); } catch (const std::exception& error) { print_nested(error); }
  }

  std::set_terminate([] { std::puts("terminated"); std::exit(4); });
  thread_local Witness of_thread;
  static struct Last { ~Last() { std::puts("static"); } } last;
  throw 1;
}
