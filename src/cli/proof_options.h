// What `prove` and `--validate` share on the command line.
#pragma once

#include <string_view>

#include "cli/options.h"
#include "refine/encode/world.h"
#include "refine/report.h"

namespace theriac {

// --timeout, --unroll and --no-undef-input.
void add_proof_options(OptionParser& parser, refine::Options& options);

// A `Validator::ProgressCallback` that keeps one line of the terminal up to date, if there is a terminal.
void show_validation_progress(const refine::Tally& tally, std::string_view change);

}  // namespace theriac
