// Command lines in LLVM's manner: one dash or two, and a value after `=` or in the next argument.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace theriac {

using Arguments = std::span<const std::string_view>;

// A mistake on the command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class OptionParser {
 public:
  // The help is the introduction, a line for each option, and the epilogue.
  OptionParser(std::string_view introduction, std::string_view epilogue)
      : introduction_(introduction), epilogue_(epilogue) {}

  // The spelling is as the help shows it: "-S", "-o FILE" or "--timeout=SECONDS". An option with an
  // empty description is accepted but not listed.
  void add(std::string_view spelling, std::string_view description,
           std::function<void(std::string_view)> action);
  void add(std::string_view spelling, std::string_view description, bool& flag);
  void add(std::string_view spelling, std::string_view description, std::string& value);
  void add(std::string_view spelling, std::string_view description, uint64_t& number);
  // Offers each option that is not known to `take`, which may remove its value from the remaining arguments,
  // and returns whether it has taken the option. The spelling is only for the help.
  using Taker = std::function<bool(std::string_view argument, Arguments& rest)>;
  void add_others(std::string_view spelling, std::string_view description, Taker take);
  // `-j N`, which defaults to the number of cores.
  void add_threads(unsigned& threads);
  // Makes everything after the first operand an operand too.
  void stop_at_first_operand() { stops_at_operand_ = true; }

  // Returns the operands, or nothing after printing the help. Throws UsageError.
  std::optional<std::vector<std::string>> parse(Arguments arguments) const;

 private:
  struct Option {
    std::string_view spelling;
    std::string_view description;
    std::string_view name;
    bool takes_value = false;
    std::function<void(std::string_view)> action;
  };

  const Option* find(std::string_view name) const;
  void apply(std::string_view argument, Arguments& rest) const;
  std::string help() const;

  std::string_view introduction_;
  std::string_view epilogue_;
  std::vector<Option> options_;
  Taker take_other_;
  bool stops_at_operand_ = false;
};

// Throws UsageError, naming the option.
uint64_t parse_number(std::string_view option, std::string_view text);
// The only operand, or "-" if there is none.
std::string only_input(const std::vector<std::string>& operands);

}  // namespace theriac
