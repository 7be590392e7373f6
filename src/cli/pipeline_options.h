#pragma once

#include <string>

#include "cli/options.h"

namespace theriac {

// `-O0` to `-O3`, `-Os`, `-Oz` and `-passes`, each of which sets the text of the pipeline.
void add_pipeline_options(OptionParser& parser, std::optional<std::string>& passes);

}  // namespace theriac
