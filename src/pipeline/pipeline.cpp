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
// These only manage LLVM's analysis cache.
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

void append_default(Pipeline& pipeline, std::string_view name) {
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
  for (const Step step : default_steps(pipeline.level)) pipeline.steps.push_back(step);
}

}  // namespace

const Pass& pass_named(std::string_view name) {
  if (const Pass* pass = find_pass(name)) return *pass;
  // LLVM's parameters tune its own implementations.
  if (const Pass* pass = find_pass(without_parameters(name))) return *pass;
  std::vector<std::string_view> names = {"default<O2>"};
  for (const Pass& pass : all_passes()) names.push_back(pass.name);
  throw PipelineError("unknown pass " + quoted(name) + "; did you mean " + quoted(nearest_word(name, names)) +
                      "?");
}

Pipeline parse_pipeline(std::string_view text) {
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
      append_default(pipeline, name);
    } else if (std::ranges::count(kIgnored, stem) == 0) {
      pipeline.steps.push_back({&pass_named(name)});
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
