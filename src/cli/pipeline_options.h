#pragma once

#include <string>

#include "base/overwrite_guard.h"
#include "cli/options.h"
#include "pipeline/registry.h"

namespace theriac {

// `-O0` to `-O3`, `-Os`, `-Oz` and `-passes`, each of which sets the text of the pipeline.
void add_pipeline_options(OptionParser& parser, std::optional<std::string>& passes);

void add_plugin_option(OptionParser& parser, std::vector<std::string>& plugins);

// Every pass that a command line can name. The plugins, and the files that passes write, go through the
// guard.
PassRegistry all_passes(OverwriteGuard& guard, std::span<const std::string> plugins);

}  // namespace theriac
