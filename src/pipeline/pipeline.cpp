// Reads `-passes=`. Nesting says nothing that the passes do not know themselves, so it is flattened.
#include "pipeline/pipeline.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/spelling.h"
#include "base/strings.h"

namespace theriac {
namespace {

constexpr std::array<std::string_view, 6> kAdaptors = {"module",   "cgscc", "devirt",
                                                       "function", "loop",  "loop-mssa"};
// Steps that only manage LLVM's cache of analyses.
constexpr std::array<std::string_view, 2> kIgnored = {"require", "invalidate"};

std::string_view without_parameters(std::string_view name) { return name.substr(0, name.find('<')); }

// Takes a name, with its parameters in angle brackets, off the front of the text.
std::string_view take_name(std::string_view& text) {
  size_t size = 0;
  int depth = 0;
  for (; size < text.size() && (depth > 0 || std::string_view(",()").find(text[size]) == text.npos); ++size)
    depth += static_cast<int>(text[size] == '<') - static_cast<int>(text[size] == '>');
  std::string_view name = text.substr(0, size);
  text.remove_prefix(size);
  name.remove_prefix(std::min(name.size(), name.find_first_not_of(' ')));
  name = name.substr(0, name.find_last_not_of(' ') + 1);
  if (depth != 0) throw PipelineError("unbalanced angle brackets in " + quoted(name));
  if (name.empty()) throw PipelineError("a pass name is missing in the pipeline");
  return name;
}

void append_default(const PassRegistry& registry, Pipeline& pipeline, std::string_view name) {
  constexpr std::array<std::string_view, 4> kLevels = {"default<O0>", "default<O1>", "default<O2>",
                                                       "default<O3>"};
  if (name == "default<Os>" || name == "default<Oz>") {
    pipeline.size_level = name == "default<Os>" ? 1 : 2;
    name = "default<O2>";
  }
  const auto* const found = std::ranges::find(kLevels, name);
  if (found == kLevels.end())
    throw PipelineError("unknown pipeline " + quoted(name) + "; the levels are O0 to O3, Os and Oz");
  pipeline.level = static_cast<unsigned>(found - kLevels.begin());
  if (pipeline.steps.empty()) pipeline.skips_unused_bodies = pipeline.level > 0;
  for (const Step& step : default_steps(registry, pipeline.level)) pipeline.steps.push_back(step);
}

// Reads `OPTION=VALUE;...`.
PassOptions parse_options(const Pass& pass, std::string_view text) {
  PassOptions options;
  while (!text.empty()) {
    const std::string_view setting = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(setting.size() + 1, text.size()));
    // These tune LLVM's `loop-vectorize`, and stand in the pipelines that `opt` prints.
    if (setting.ends_with("-forced-only")) continue;
    const std::string_view name = setting.substr(0, setting.find('='));
    if (std::ranges::count(pass.options, name) == 0 || name == setting) {
      const std::vector<std::string_view> names(pass.options.begin(), pass.options.end());
      throw PipelineError(quoted(pass.name) + " does not take " + quoted(setting) + "; did you mean " +
                          quoted(std::string(nearest_word(name, names)) + "=VALUE") + "?");
    }
    options.set(name, setting.substr(name.size() + 1));
  }
  return options;
}

}  // namespace

Step parse_step(const PassRegistry& registry, std::string_view text) {
  if (const Pass* pass = registry.find(text)) return {pass};
  const std::string_view stem = without_parameters(text);
  if (const Pass* pass = registry.find(stem)) {
    if (!text.ends_with('>')) throw PipelineError("the options in " + quoted(text) + " must end with '>'");
    if (pass->options.empty()) return {pass};
    return {.pass = pass,
            .options = parse_options(*pass, text.substr(stem.size() + 1, text.size() - stem.size() - 2))};
  }
  std::vector<std::string_view> names = {"default<O2>"};
  for (const Pass& pass : registry.passes()) names.push_back(pass.name);
  const std::optional<std::string_view> meant = misspelled_word(text, names);
  throw PipelineError(
      "unknown pass " + quoted(text) + "; " +
      (meant ? "did you mean " + quoted(*meant) + "?" : "`theriac opt -print-passes` lists them"));
}

Pipeline parse_pipeline(const PassRegistry& registry, std::string_view text) {
  Pipeline pipeline;
  size_t depth = 0;
  while (!text.empty()) {
    const std::string_view name = take_name(text);
    const std::string_view stem = without_parameters(name);
    if (text.starts_with('(')) {
      if (std::ranges::count(kAdaptors, stem) == 0)
        throw PipelineError(quoted(name) + " cannot hold passes; did you mean " +
                            quoted(nearest_word(stem, kAdaptors)) + "?");
      ++depth;
      text.remove_prefix(1);
      if (!text.starts_with(')')) continue;
    } else if (stem == "default") {
      append_default(registry, pipeline, name);
    } else if (std::ranges::count(kIgnored, stem) == 0) {
      pipeline.steps.push_back(parse_step(registry, name));
    }
    for (; text.starts_with(')') && depth > 0; --depth) text.remove_prefix(1);
    if (text.empty()) break;
    if (text[0] != ',' || text.size() == 1)
      throw PipelineError("unexpected " + quoted(text) + " in the pipeline");
    text.remove_prefix(1);
  }
  if (depth != 0) throw PipelineError("a ')' is missing in the pipeline");
  return pipeline;
}

}  // namespace theriac
