#include "cli/options.h"

#include <algorithm>
#include <charconv>

#include "base/spelling.h"
#include "base/task_pool.h"
#include "cli/console.h"

namespace theriac {
namespace {

constexpr uint64_t kMaxThreads = 256;

std::string_view without_dashes(std::string_view argument) {
  return argument.substr(argument.starts_with("--") ? 2 : 1);
}

std::string_view up_to_value(std::string_view spelling) {
  return spelling.substr(0, spelling.find_first_of("= "));
}

}  // namespace

uint64_t parse_number(std::string_view option, std::string_view text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    throw UsageError(std::string(option) + " takes a whole number, not '" + std::string(text) + "'");
  return number;
}

std::string only_input(const std::vector<std::string>& operands) {
  if (operands.size() > 1)
    throw UsageError("expected one input, but got '" + operands[0] + "' and '" + operands[1] + "'");
  return operands.empty() ? "-" : operands[0];
}

void OptionParser::add(std::string_view spelling, std::string_view description,
                       std::function<void(std::string_view)> action) {
  const std::string_view head = up_to_value(spelling);
  options_.push_back({spelling, description, without_dashes(head), head != spelling, std::move(action)});
}

void OptionParser::add(std::string_view spelling, std::string_view description, bool& flag) {
  add(spelling, description, [&flag](std::string_view /*value*/) { flag = true; });
}

void OptionParser::add(std::string_view spelling, std::string_view description, std::string& value) {
  add(spelling, description, [&value](std::string_view text) { value = text; });
}

void OptionParser::add(std::string_view spelling, std::string_view description, uint64_t& number) {
  add(spelling, description,
      [&number, spelling](std::string_view text) { number = parse_number(up_to_value(spelling), text); });
}

void OptionParser::add_others(std::string_view spelling, std::string_view description, Taker take) {
  options_.push_back({.spelling = spelling, .description = description});
  take_other_ = std::move(take);
}

void OptionParser::add_threads(unsigned& threads) {
  threads = TaskPool::available_cores();
  add("-j N", "use N threads (default: one per core)", [&threads](std::string_view text) {
    const uint64_t count = parse_number("-j", text);
    if (count == 0) throw UsageError("-j needs at least one thread");
    threads = static_cast<unsigned>(std::min(count, kMaxThreads));
  });
}

const OptionParser::Option* OptionParser::find(std::string_view name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() || name.empty() ? nullptr : &*found;
}

void OptionParser::apply(std::string_view argument, Arguments& rest) const {
  const std::string_view text = without_dashes(argument);
  const size_t equals = text.find('=');
  const std::string shown(argument.substr(0, argument.find('=')));
  const Option* option = find(text.substr(0, equals));
  if (option == nullptr) {
    if (take_other_ && take_other_(argument, rest)) return;
    // `-j4`
    option = find(text.substr(0, 1));
    if (option != nullptr && option->takes_value && text[1] >= '0' && text[1] <= '9')
      return option->action(text.substr(1));
    std::vector<std::string_view> names = {"--help"};
    for (const Option& known : options_) {
      if (!known.name.empty()) names.push_back(up_to_value(known.spelling));
    }
    const std::optional<std::string_view> meant = misspelled_word(shown, names);
    throw UsageError("unknown option '" + shown + "'; " +
                     (meant ? "did you mean '" + std::string(*meant) + "'?" : "--help lists them"));
  }
  if (equals != std::string_view::npos) {
    if (!option->takes_value) throw UsageError(shown + " takes no value");
    return option->action(text.substr(equals + 1));
  }
  if (!option->takes_value) return option->action({});
  if (rest.empty()) throw UsageError(shown + " needs a value: " + std::string(option->spelling));
  option->action(rest[0]);
  rest = rest.subspan(1);
}

std::optional<std::vector<std::string>> OptionParser::parse(Arguments arguments) const {
  std::vector<std::string> operands;
  bool takes_options = true;
  while (!arguments.empty()) {
    const std::string_view argument = arguments[0];
    arguments = arguments.subspan(1);
    if (!takes_options || argument.size() < 2 || argument[0] != '-') {
      operands.emplace_back(argument);
      takes_options &= !stops_at_operand_;
    } else if (argument == "--") {
      takes_options = false;
    } else if (without_dashes(argument) == "help" || without_dashes(argument) == "h") {
      print_out(help());
      return std::nullopt;
    } else {
      apply(argument, arguments);
    }
  }
  return operands;
}

std::string OptionParser::help() const {
  size_t width = 0;
  for (const Option& option : options_)
    width = std::max(width, option.description.empty() ? 0 : option.spelling.size());
  std::string text = std::string(introduction_) + "\n";
  for (const Option& option : options_) {
    if (option.description.empty()) continue;
    text.append("  ").append(option.spelling).append(width + 2 - option.spelling.size(), ' ');
    text.append(option.description).append("\n");
  }
  return text.append("\n").append(epilogue_);
}

}  // namespace theriac
