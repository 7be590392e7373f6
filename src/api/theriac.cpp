#include "api/theriac.h"

#include <algorithm>

#include "api/old_bitcode.h"
#include "bitcode/container.h"
#include "bitcode/reader.h"
#include "compat/newer.h"
#include "text/pasted.h"
#include "verify/verifier.h"

namespace theriac {

namespace {

void read_outline_of(const Input& input, Module& module, OldIntrinsics old_intrinsics) {
  (input.source.is_binary() ? bitcode::read_outline : read_outline)(input.source, module, old_intrinsics);
  module.origin.bitcode_version = input.bitcode_version;
}

}  // namespace

Input Input::decode(const SourceFile& file) {
  if (!bitcode::may_hold_bitcode(file.text())) {
    const SourceFile text = as_plain_text(file);
    return {bitcode::is_spoiled_bitcode(text.name(), text.text()) ? bitcode::with_named_places(text) : text};
  }
  bitcode::Contents contents;
  try {
    contents = bitcode::inspect(file);
  } catch (const InputError&) {
    // `load` meets the damage again, when the caller has a source that can show the error.
    contents.is_too_old = false;
  }
  if (!contents.is_too_old) return {bitcode::with_named_places(file)};
  return {{file.name() + " (as text)", disassemble(file.name(), contents.bytes, contents.version)},
          kOldestLlvm};
}

std::unique_ptr<Module> load(const Input& input, OldIntrinsics old_intrinsics) {
  auto module = std::make_unique<Module>();
  read_outline_of(input, *module, old_intrinsics);
  try {
    verify_globals(*module);
  } catch (const InputError& error) {
    throw blaming_newer_producer(error, input.source);
  }
  return module;
}

InputNotes load_unverified(const Input& input, Module& module) {
  read_outline_of(input, module, OldIntrinsics::kUpgrade);
  TaskPool pool(1);
  return read_all_bodies(module, pool);
}

void read_bodies(Module& module, TaskPool& pool) {
  if (module.unread_bodies) run_pipeline(module, {}, {}, pool);
}

RunResult optimize(Module& module, const Pipeline& pipeline, TaskPool& pool, const RunOptions& options) {
  return run_pipeline(module, pipeline, options, pool);
}

}  // namespace theriac
