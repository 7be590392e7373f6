// Models of the C library and the C++ runtime. They reach the program's memory only through checks.
#pragma once

#include <cstdio>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "interp/machine.h"

namespace theriac::interp {

// What a shell reports for SIGILL and SIGABRT.
inline constexpr int kTrapStatus = 132;
inline constexpr int kAbortStatus = 134;
// The size of C's `int`, and the alignment of what `malloc` returns.
inline constexpr uint32_t kIntBytes = 4;
inline constexpr uint64_t kMallocAlignment = 16;

// `exit`, which still runs the handlers.
struct OrderlyExit {
  int status = 0;
};

// One call of a library function. Each argument is one cell.
struct Call {
  const Cell& operator[](size_t index) const;
  // These three reject undef and poison.
  uint64_t number(size_t index) const;
  int integer(size_t index) const { return static_cast<int>(number(index)); }
  std::string string(size_t index, uint64_t limit = UINT64_MAX) const;

  Library& library;
  std::string_view name;
  std::vector<Cell> arguments;
  Cell variadic;  // the address of the next variadic argument
};

// Models are found by the name of the function. They cover more than the catalogue of ir/library.h, which has
// only the functions that the optimizer knows something about.
using Model = Cell (*)(Call&);
using Models = std::unordered_map<std::string, Model>;

inline Cell from_signed(int64_t number) { return {static_cast<uint64_t>(number)}; }

// A C++ exception that has been thrown and not yet destroyed.
struct Exception {
  Cell object;
  Cell type;
  Cell destructor;
  Cell caught_as;    // the object, or its part that the handler names
  int handlers = 0;  // the catch blocks that have begun and not ended
  bool is_in_flight = false;
};

class Library {
 public:
  explicit Library(Machine& owner);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  bool has(std::string_view name) const { return models_.contains(std::string(name)); }
  // Throws Failure if there is none.
  Model find(std::string_view name) const;
  Cell call(GlobalId callee, Call& call);
  Cell external_variable(std::string_view name);
  void run_exit_handlers();

  Cell read_word(const Cell& address, uint32_t size = kPointerBytes);
  void write_word(const Cell& address, const Cell& value, uint32_t size = kPointerBytes);
  uint8_t read_byte(const Cell& address);
  // Up to the first zero byte, or `limit` bytes.
  std::string read_string(const Cell& address, uint64_t limit = UINT64_MAX);
  // For output, which may hold undef bytes but no poison.
  std::string read_bytes(const Cell& address, uint64_t size);
  void write_bytes(const Cell& address, std::string_view bytes);
  void write_string(const Cell& address, const std::string& text) {
    write_bytes(address, {text.c_str(), text.size() + 1});
  }
  Cell allocate_zeroed(uint64_t size, std::string_view name);
  Cell keep_string(const std::string& text);
  // Null is allowed. The block must come from the allocator that `storage` names.
  void release(const Cell& pointer, Storage storage);
  Object& heap_block(const Cell& pointer, Storage storage);
  Cell open_stream(std::FILE* file);
  std::FILE* stream(const Cell& handle);
  Cell errno_address();

  Machine& machine;
  std::map<uint64_t, std::FILE*> streams;
  std::map<uint64_t, Exception> exceptions;
  std::vector<uint64_t> caught;  // the addresses of the exceptions being handled, innermost last
  std::vector<std::pair<Cell, Cell>> exit_handlers;  // functions and their arguments
  std::map<std::string, Cell, std::less<>> statics;  // objects that a model makes once

 private:
  Models models_;
  IdVector<GlobalId, Model> resolved_;
};

void add_stdlib(Models& models);
void add_strings(Models& models);
void add_stdio(Models& models);
void add_formats(Models& models);
void add_math(Models& models);
void add_time(Models& models);
void add_unwinding(Models& models);
// For `llvm.powi`, which is no function of C.
Model integer_power_model(TypeId real);

// Pops frames until one has a landing pad for the exception, and sends it there.
[[noreturn]] void unwind(Library& library, uint64_t address);
// What `llvm.eh.typeid.for` gives: a positive `int` for each `type_info`.
inline uint64_t selector_of(const Cell& type) { return type.object % INT32_MAX + 1; }

}  // namespace theriac::interp
