// The front door of the library: load a module, optimize it, write it.
//
//   const PassRegistry passes = standard_passes();
//   TaskPool pool(TaskPool::available_cores());
//   const std::unique_ptr<Module> module = load(Input::open("main.ll"));
//   optimize(*module, parse_pipeline(passes, "default<O2>"), pool);
//   write(*module, "fast.ll", pool);
//
// The steps after the first can be repeated, in any order. Nothing here prints, ends the process or handles a
// signal. Failures are exceptions: InputError for bad IR, which `Input::source` renders with its place;
// SystemError for a file or a tool; PipelineError for a list of passes; InternalError for a fault of our own;
// std::invalid_argument for a misuse of this interface. What a pass of yours throws reaches you unchanged. If
// that was a function pass, the module is still valid, and partly optimized.
//
// Threads may share a registry and a pipeline. A module or a pool serves one call at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/function_ref.h"
#include "base/source.h"
#include "base/task_pool.h"
#include "compat/version.h"
#include "pipeline/run.h"
#include "text/reader.h"

namespace theriac {

// IR as bitcode, or as plain text in UTF-8.
struct Input {
  // Takes bitcode, also from an object file, or text in any usual encoding, even as it is pasted from a mail.
  static Input decode(const SourceFile& file);
  // The same for a path, or for standard input if that is "-". The file is mapped into memory, so nothing may
  // write into it while a module from it lives. Replacing the file, as `write` does, is safe.
  static Input open(const std::string& path) { return decode(SourceFile::open(path)); }

  SourceFile source;
  std::optional<LlvmVersion> bitcode_version;  // if it was bitcode so old that `llvm-dis` made it text
};

// Reads and verifies all but the bodies of the functions. Each of those is read and verified when a later
// step needs it, so any of them can still throw InputError. The module keeps what it needs of the input.
std::unique_ptr<Module> load(const Input& input, OldIntrinsics old_intrinsics = OldIntrinsics::kUpgrade);

// Fills an empty module with all of the input at once, and verifies nothing. The data layout must be known.
InputNotes load_unverified(const Input& input, Module& module);
// Reads the bodies that are still unread. Afterwards the warnings in `Module::origin` are complete, as they
// are after `optimize` and `write`.
void read_bodies(Module& module, TaskPool& pool);

RunResult optimize(Module& module, const Pipeline& pipeline, TaskPool& pool, const RunOptions& options = {});

struct WriteOptions {
  // The version of LLVM that must read the output. By default it is the one that wrote the input, or the
  // nearest one that can express the module.
  std::optional<LlvmVersion> version;
  bool as_bitcode = false;
  // Promises that nothing has changed the module since it was loaded, so that it fits its own version as it
  // is.
  bool is_unchanged = false;
  // Spares the copy that is otherwise made to adapt the module to the version. The module must not be used
  // again.
  bool may_spoil_module = false;
};

struct Written {
  LlvmVersion version = kDefaultLlvm;
  bool has_lost_debug_info = false;  // because that version cannot express it
};

// Hands the output to the sink in large pieces. Throws InputError if the version cannot express the module.
Written write(Module& module, FunctionRef<void(std::string_view)> sink, TaskPool& pool,
              const WriteOptions& options = {});
// The same for a file, which is replaced only by a complete result, or for standard output if the path is
// "-".
Written write(Module& module, const std::string& path, TaskPool& pool, const WriteOptions& options = {});

}  // namespace theriac
