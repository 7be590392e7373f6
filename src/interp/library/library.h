// Models of the C library and of what C++ and Rust need below their own libraries. They reach the program's
// memory only through checks, and leave the work to the host's own function where there is one.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "base/function_ref.h"
#include "interp/library/call.h"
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

// Models are found by the name of the function. They cover more than the catalogue of ir/library.h, which has
// only the functions that the optimizer knows something about.
using Model = Cell (*)(Call&);
using Models = std::unordered_map<std::string, Model>;

// Null if there is none. It knows the other names that glibc and rustc have for a function.
Model find_model(std::string_view name);
// Whether a program can notice later that the function was called, through state that the library hides.
bool has_effects(std::string_view name);

class Library {
 public:
  explicit Library(Machine& owner) : machine(owner) {}
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  static bool has(std::string_view name) { return find_model(name) != nullptr; }
  // Throws Failure if there is none.
  static Model find(std::string_view name);
  Cell call(GlobalId callee, Call& call);
  Cell external_variable(std::string_view name);
  void run_exit_handlers();
  // The address of the program's own function of that name, or null.
  Cell own_function(std::string_view name);

  Cell read_word(const Cell& address, uint32_t size = kPointerBytes);
  void write_word(const Cell& address, const Cell& value, uint32_t size = kPointerBytes);
  uint8_t read_byte(const Cell& address);
  // The bytes before the first for which `is_end` holds, or `limit` bytes. Nothing after that one is read.
  std::string read_until(const Cell& address, uint64_t limit, FunctionRef<bool(uint8_t)> is_end);
  // Up to the first zero byte, or `limit` bytes.
  std::string read_string(const Cell& address, uint64_t limit = UINT64_MAX);
  // For output, which may hold undef bytes but no poison.
  std::string read_bytes(const Cell& address, uint64_t size);
  // For input of a computation, all of which must be known.
  std::string read_known_bytes(const Cell& address, uint64_t size);
  void write_bytes(const Cell& address, std::string_view bytes);
  void write_string(const Cell& address, const std::string& text) {
    write_bytes(address, {text.c_str(), text.size() + 1});
  }
  // Throws UndefinedBehavior unless that many bytes could be written.
  void require_room(const Cell& address, uint64_t size);
  // For types without pointers that are the same for the host and the program. `read_as` allows no padding.
  template <typename T>
  T read_as(const Cell& address) {
    T value{};
    std::memcpy(&value, read_known_bytes(address, sizeof(T)).data(), sizeof(T));
    return value;
  }
  template <typename T>
  void write_as(const Cell& address, const T& value) {
    write_bytes(address, {reinterpret_cast<const char*>(&value), sizeof(T)});
  }
  // For structures such as `stat`, which differ between targets. Throws Failure if the program's is not the
  // host's.
  void require_hosts_target(std::string_view function) const;

  // The name must outlive the run.
  Cell allocate_zeroed(uint64_t size, std::string_view name);
  // The same object for each call with that name.
  Cell static_object(std::string_view name, uint64_t size);
  Cell keep_string(const std::string& text);
  // The same for a text that the program must not change, and that is kept only once. Null stays null.
  Cell shared_string(const char* text);
  // A block that the program will `free`, as that of `strdup`.
  Cell allocate_for_program(std::string_view bytes);
  // Null is allowed. The block must come from the allocator that `storage` names.
  void release(const Cell& pointer, Storage storage);
  Object& heap_block(const Cell& pointer, Storage storage);
  Cell errno_address();
  // The library may use `errno` whatever a call promises about memory, so no check sees these accesses.
  int error_number();
  void set_error_number(int error);

  // What the models of one file remember. There is one `T` for each run, made from the library on first use.
  template <typename T>
  T& state() {
    static constexpr char kKey = 0;
    std::shared_ptr<void>& entry = states_[&kKey];
    if constexpr (std::is_aggregate_v<T>) {
      if (!entry) entry = std::make_shared<T>();
    } else {
      if (!entry) entry = std::make_shared<T>(*this);
    }
    return *static_cast<T*>(entry.get());
  }

  Machine& machine;
  std::vector<std::pair<Cell, Cell>> exit_handlers;  // functions and their arguments
  std::map<std::string, Cell, std::less<>> statics;  // objects that a model makes once

 private:
  IdVector<GlobalId, Model> resolved_;
  IdSet<GlobalId> with_effects_;
  IdSet<GlobalId> users_of_environment_;
  std::map<std::string, Cell, std::less<>> shared_strings_;
  std::map<const void*, std::shared_ptr<void>> states_;
};

// Throws UndefinedBehavior if the two ranges share a byte.
void require_disjoint(const Call& call, const Cell& first, uint64_t first_size, const Cell& second,
                      uint64_t second_size);

// Sets the host's `errno`, which reaches the program when the model returns.
Cell fail_with(int error, const Cell& result = from_signed(-1));

void add_allocation(Models& models);
void add_characters(Models& models);
void add_cxx_library(Models& models);
void add_directories(Models& models);
void add_environment(Models& models);
void add_exceptions(Models& models);
void add_files(Models& models);
void add_jumps(Models& models);
void add_mappings(Models& models);
void add_math(Models& models);
void add_printing(Models& models);
void add_processes(Models& models);
void add_scanning(Models& models);
void add_signals(Models& models);
void add_stdio(Models& models);
void add_stdlib(Models& models);
void add_strings(Models& models);
void add_threads(Models& models);
void add_time(Models& models);
void add_unwinding(Models& models);
void add_wide_strings(Models& models);

// Runs an intrinsic such as `llvm.sin.f32` on each lane. Returns whether there is a model.
bool compute_by_library(Library& library, std::string_view intrinsic, Operands in, TypeId type, Cell* out);
// The array that `environ` points to.
Cell environment_of(Library& library);
// Gives the host what the program has changed through `environ` or in a string of `putenv`.
void adopt_environment(Library& library);
// Runs the handlers of the signals that have arrived. The machine calls it now and then.
void deliver_signals(Library& library);
// Pops frames until one has a landing pad for the exception, and sends it there.
[[noreturn]] void unwind(Library& library, const Cell& header);
// What `llvm.eh.typeid.for` gives: a positive `int` for each `type_info`.
inline uint64_t selector_of(const Cell& type) { return type.object % INT32_MAX + 1; }

}  // namespace theriac::interp
