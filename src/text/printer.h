// Prints IR as LLVM reads it.
//
// Local names are made unique and unnamed values are numbered on the way out. Of the metadata, only
// what the printed code refers to is written; nodes from the source keep their numbers.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "base/task_pool.h"
#include "compat/version.h"
#include "ir/function.h"

namespace theriac {

// Hands the text to `write` in large pieces. The bytes do not depend on the size of the pool.
// Each defined function among `module.globals()` must have its body. For an older version, the module must
// have gone through `downgrade`.
void print_module(const Module& module, TaskPool& pool, FunctionRef<void(std::string_view)> write,
                  LlvmVersion version = kDefaultLlvm);
std::string print_module(const Module& module);

// Text that a printer puts between the lines of a function. Each hook appends whole lines; of the
// printer that calls it, it may use only `block`.
struct Annotator {
  FunctionRef<void(BlockId, std::string&)> after_label;
  FunctionRef<void(InstId, std::string&)> before_instruction;
};

// Prints a function or its parts for people to read. It is valid until the function changes.
// Attribute groups and new metadata nodes get numbers that mean nothing outside this printer.
class FunctionPrinter {
 public:
  explicit FunctionPrinter(const Function& fn);
  ~FunctionPrinter();

  // From `define` to the closing brace and its newline.
  std::string function(const Annotator& annotator = {});
  // Without indentation or final newline: `%3 = add i32 %x, 1`.
  std::string instruction(InstId id);
  // The same without its metadata attachments.
  std::string bare_instruction(InstId id);
  // `%x`, `@g` or `42`.
  std::string value(Value value);
  // `i32 %x`.
  std::string typed_value(Value value);
  // `%entry` or `%3`.
  std::string_view block(BlockId id) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

inline std::string print_function(const Function& fn) { return FunctionPrinter(fn).function(); }
std::string print_type(const Module& module, TypeId type);
// A constant or a global, without its type.
std::string print_constant(const Module& module, Value value);

}  // namespace theriac
