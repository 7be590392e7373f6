// An optimizer that is run as a program and can stop after any step: `theriac opt`, or LLVM's `opt`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace theriac::blame {

// One run of one pass.
struct Step {
  // Empty unless the pass has run on one function, or on a loop of one.
  std::string function() const;

  std::string pass;
  std::string subject;
  bool changes_ir = false;  // known only for LLVM
  std::string result;       // the module, if it has changed and was asked for
};

struct Validation {
  std::optional<size_t> wrong_step;  // the first, counted from one
  size_t undecided = 0;
};

class Optimizer {
 public:
  // The command has all flags but those that choose the passes.
  Optimizer(std::vector<std::string> command, std::string passes, bool is_llvm)
      : command_(std::move(command)), passes_(std::move(passes)), is_llvm_(is_llvm) {}

  bool is_llvm() const { return is_llvm_; }

  // Modules are text. These throw SystemError, with the optimizer's messages, if it fails.
  std::vector<Step> steps(const std::string& module, bool with_results = false) const;
  std::string after(const std::string& module, size_t steps) const;
  // For theriac: what `--validate` finds with these flags.
  Validation validate(const std::string& module, const std::vector<std::string>& flags) const;

  // Only this pass. Nothing if the optimizer cannot run it alone.
  std::optional<std::string> with_pass(const std::string& module, const std::string& pass) const;

 private:
  std::vector<std::string> command_with(const std::string& passes, std::vector<std::string> flags) const;

  std::vector<std::string> command_;
  std::string passes_;
  bool is_llvm_;
};

}  // namespace theriac::blame
