// The exceptions of C++, by the Itanium ABI.
//
// The unwinder knows an exception only by its *header*, an `_Unwind_Exception`. Each throw makes a new one,
// also of an object that was thrown before. The object lives while a header or an `exception_ptr` refers to
// it. A header from another language, such as that of a panic in Rust, is *foreign*, and only `catch (...)`
// takes it.
#pragma once

#include <map>
#include <optional>

#include "interp/library/library.h"

namespace theriac::interp {

class Exceptions {
 public:
  struct Thrown {
    Cell object;
    Cell type;
    Cell destructor;
    uint64_t references = 0;
  };

  explicit Exceptions(Library& library) : library_(library) {}

  Cell allocate(uint64_t size);
  // Throws UndefinedBehavior unless the object is an exception.
  Thrown& thrown(const Cell& object);
  void free(const Cell& object);
  void drop_reference(const Cell& object);

  [[noreturn]] void raise(const Cell& object);
  [[noreturn]] void raise_again();
  bool is_foreign(const Cell& header) const { return !flights_.contains(header.bits); }
  // Whether a handler of that type takes the exception. It remembers what the handler would receive.
  bool is_caught_by(const Cell& header, const Cell& type);
  Cell caught_as(const Cell& header) const;
  Cell begin_catch(const Cell& header);
  void end_catch();

  // The object of the innermost handler. Null if there is none, or it is foreign.
  Cell current();
  uint64_t uncaught_count() { return handling().uncaught; }
  Cell& terminate_handler() { return terminate_handler_; }
  [[noreturn]] void terminate(const std::string& reason);

 private:
  struct Flight {
    Cell object;
    Cell caught_as;
  };
  struct Handler {
    Cell header;
    bool is_rethrown = false;  // only of a foreign one, which keeps its header
  };
  struct Handling {
    std::vector<Handler> handlers;  // the innermost last
    uint64_t uncaught = 0;
  };

  Handling& handling() { return handling_[library_.machine.stack().thread()]; }
  std::string describe(const Cell& object);

  Library& library_;
  std::map<uint64_t, Thrown> thrown_;   // by the address of the object
  std::map<uint64_t, Flight> flights_;  // by the address of the header
  std::map<ThreadId, Handling> handling_;
  Cell terminate_handler_;
};

// The first phase of unwinding. Without a handler no cleanup runs.
bool has_handler(Library& library, const Cell& header);
// Lets the language that owns a foreign exception destroy it.
void delete_foreign(Library& library, const Cell& header);
// Runs the program's handler of SIGABRT, if it has one, and ends the run with the note.
[[noreturn]] void abort_program(Library& library, const std::string& note);

}  // namespace theriac::interp
