// Running a function in the interpreter, with as much of the standard libraries of C++ and Rust as it needs.
#include <mutex>

#include "capi/entry.h"
#include "capi/parcel.h"
#include "interp/interpreter.h"
#include "loader/loader.h"

namespace theriac::capi {
namespace {

// Interpreted programs share the state of the C library, such as its streams and its locale.
std::mutex interpreter_mutex;

link::Linked linked_program(loader::Program& program, const SourceFile& source) try {
  program.add(source);
  return program.link();
} catch (const link::LinkError& error) {
  throw Failure(THERIAC_BAD_INPUT, error.what());
}

const char* kind_of_ending(const interp::Ending& ending, bool has_returned) {
  switch (ending.kind) {
    case interp::Ending::Kind::kExit: return has_returned ? "returned" : "exited";
    case interp::Ending::Kind::kUndefinedBehavior: return "undefined";
    default: return "failed";
  }
}

}  // namespace

extern "C" theriac_status theriac_run(theriac_value function, const char* const* arguments,
                                      const theriac_run_options* options, theriac_ending** ending) {
  return guarded([&] {
    clear(ending);
    const theriac_run_options chosen = options_or_defaults(options);
    interp::Settings settings{.function = AtFunction(function).symbol(),
                              .arguments = words_of(arguments),
                              .max_steps = chosen.max_steps,
                              .seed = chosen.seed,
                              .is_guest = true};
    if (chosen.max_memory != 0) settings.max_memory = chosen.max_memory;
    if (chosen.as_program && std::exchange(settings.function, "") != "main")
      misuse("a program starts at @main");
    const bool is_void = AtFunction(function).fn().result_type() == kVoid;
    const SourceFile source = AtFunction(function).session().current_source();

    const std::scoped_lock lock(interpreter_mutex);
    loader::Program program;
    const link::Linked linked = linked_program(program, source);
    interp::Ending end = interp::interpret(*linked.module, linked.sources, settings);
    if (end.kind == interp::Ending::Kind::kFailure) end.report += program.notes();
    const bool has_returned = !chosen.as_program && (is_void ? end.status == 0 : !end.result.empty());
    Parcel parcel;
    *ending = parcel.release_with(theriac_ending{kind_of_ending(end, has_returned), parcel.text(end.result),
                                                 end.status, parcel.text(end.report)});
  });
}

}  // namespace theriac::capi
