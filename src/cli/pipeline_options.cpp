#include "cli/pipeline_options.h"

#include "base/output_file.h"
#include "cli/plugins.h"
#include "explain/explaining_passes.h"

namespace theriac {

void add_pipeline_options(OptionParser& parser, std::optional<std::string>& passes) {
  const auto choose = [&passes](std::string_view chosen) {
    if (!passes.value_or("").empty() && passes != chosen)
      throw UsageError("give only one of -O and -passes; to combine them, write -passes='default<O2>,...'");
    passes = chosen;
  };
  parser.add("-O0", "inline only what must be inlined", [=](std::string_view) { choose("default<O0>"); });
  parser.add("-O1", "optimize, keeping the code small", [=](std::string_view) { choose("default<O1>"); });
  parser.add("-O2", "optimize", [=](std::string_view) { choose("default<O2>"); });
  parser.add("-O3", "optimize, and inline more", [=](std::string_view) { choose("default<O3>"); });
  parser.add("-Os", "-O2, with each function marked optsize",
             [=](std::string_view) { choose("default<Os>"); });
  parser.add("-Oz", "the same, and minsize", [=](std::string_view) { choose("default<Oz>"); });
  parser.add("-passes=LIST", "run these passes: 'sroa,instcombine' or 'function(sroa),default<O2>'", choose);
  parser.add("-p LIST", "", choose);
}

void add_plugin_option(OptionParser& parser, std::vector<std::string>& plugins) {
  parser.add("--plugin=FILE", "add the passes of a shared object or a Python file; may be repeated",
             [&plugins](std::string_view path) { plugins.emplace_back(path); });
}

PassRegistry all_passes(OverwriteGuard& guard, std::span<const std::string> plugins) {
  PassRegistry registry = standard_passes();
  add_explaining_passes(registry, [&guard](const std::string& path, std::string_view text) {
    guard.add_output(path);
    write_file(path, text);
  });
  for (const std::string& path : plugins) guard.add_input(path);
  add_plugin_passes(registry, plugins);
  return registry;
}

}  // namespace theriac
