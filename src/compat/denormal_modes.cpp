#include "compat/denormal_modes.h"

#include <fmt/format.h>

#include <algorithm>

namespace theriac {
namespace {

constexpr Spellings<4> kStringWords = {"ieee", "preserve-sign", "positive-zero", "dynamic"};

// The text is "results,inputs", or one word for both.
std::optional<DenormalModes> parse_modes(std::string_view text) {
  const auto* results = std::ranges::find(kStringWords, text.substr(0, text.find(',')));
  const auto* inputs = std::ranges::find(kStringWords, text.substr(text.find(',') + 1));
  if (results == kStringWords.end() || inputs == kStringWords.end()) return std::nullopt;
  return DenormalModes{DenormalMode(results - kStringWords.begin()),
                       DenormalMode(inputs - kStringWords.begin())};
}

std::string as_string_value(DenormalModes modes) {
  return fmt::format("{},{}", spelling(kStringWords, modes.results), spelling(kStringWords, modes.inputs));
}

std::string as_keywords(DenormalModes modes) {
  const std::string results(spelling(kDenormalWords, modes.results));
  return modes.results == modes.inputs
             ? results
             : fmt::format("{}|{}", results, spelling(kDenormalWords, modes.inputs));
}

}  // namespace

std::optional<DenormalEnvironment> denormal_environment(const AttributePool& pool, const AttributeSet& set) {
  const std::optional<std::string_view> usual_text = pool.find(set, kDenormalKey);
  const std::optional<std::string_view> float_text = pool.find(set, kFloatDenormalKey);
  if (!usual_text && !float_text) return std::nullopt;
  const std::optional<DenormalModes> usual = usual_text ? parse_modes(*usual_text) : DenormalModes();
  const std::optional<DenormalModes> of_float = float_text ? parse_modes(*float_text) : usual;
  if (!usual || !of_float) return std::nullopt;
  return DenormalEnvironment{*usual, *of_float};
}

std::vector<std::pair<std::string_view, std::string>> as_string_attributes(DenormalEnvironment environment) {
  std::vector<std::pair<std::string_view, std::string>> strings;
  if (environment.usual != DenormalModes())
    strings.emplace_back(kDenormalKey, as_string_value(environment.usual));
  if (environment.of_float != environment.usual)
    strings.emplace_back(kFloatDenormalKey, as_string_value(environment.of_float));
  return strings;
}

std::string to_string(DenormalEnvironment environment) {
  if (environment.of_float == environment.usual) return as_keywords(environment.usual);
  const std::string of_float = "float: " + as_keywords(environment.of_float);
  return environment.usual == DenormalModes() ? of_float : as_keywords(environment.usual) + ", " + of_float;
}

}  // namespace theriac
