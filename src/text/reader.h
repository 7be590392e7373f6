// Reads IR text. Everything here throws InputError at the first mistake.
//
// The reader checks what it needs to build the IR: syntax, names and the types written beside values.
// The rest is the verifier's job. Names and debug nodes stay views of the source, which must therefore
// outlive the module.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/task_pool.h"
#include "ir/function.h"
#include "text/version.h"

namespace theriac {

struct ModuleSymbols;
class BodyParser;

enum class OldIntrinsics : uint8_t {
  kUpgrade,  // give them today's names and parameters, and declare those that lack a declaration
  kKeep,     // for a module that is only printed back: they stay as written, as calls of unknown meaning
};

struct InputWarning {
  uint32_t offset;
  std::string_view message;
};

// What reading has shown, beyond the module itself.
struct InputNotes {
  // The one that the text names as its producer, or a later one if its syntax needs that. Else the newest.
  LlvmVersion version = kNewestLlvm;
  std::vector<InputWarning> warnings;
};

// Reads all of a module but the bodies of its functions, which it only locates.
class ModuleReader {
 public:
  // The module must be empty.
  ModuleReader(const SourceFile& source, Module& module, OldIntrinsics old = OldIntrinsics::kUpgrade);
  ~ModuleReader();

  // In bytes of text; zero if the source has no body for the global.
  uint32_t body_size(GlobalId id) const;
  // Of all that has been read so far.
  InputNotes notes() const;

 private:
  friend class BodyReader;

  std::unique_ptr<ModuleSymbols> symbols_;
};

// Reads bodies on demand and in any order. Each thread needs its own.
class BodyReader {
 public:
  explicit BodyReader(const ModuleReader& module);
  BodyReader(BodyReader&& other) noexcept;
  ~BodyReader();

  // Replaces what the function held, and reuses its storage.
  void read(GlobalId id, Function& function);

 private:
  std::unique_ptr<BodyParser> parser_;
};

// Reads everything, leaving each body in `Global::body`.
InputNotes read_module(const SourceFile& source, Module& module, TaskPool& pool);
InputNotes read_module(const SourceFile& source, Module& module);

}  // namespace theriac
