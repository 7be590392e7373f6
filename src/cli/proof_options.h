// What `prove` and `--validate` share on the command line.
#pragma once

#include <string_view>

#include "cli/options.h"
#include "refine/encode/world.h"
#include "refine/report.h"

namespace theriac {

// --timeout, --unroll and --no-undef-input.
void add_proof_options(OptionParser& parser, refine::Options& options);

// --no-cache. The folder for verdicts is $THERIAC_PROOF_CACHE, or else one among the user's caches. Empty
// means none.
void add_proof_cache_option(OptionParser& parser, std::string& folder);

// A `Validator::ProgressCallback` that keeps one line of the terminal up to date, if there is a terminal.
void show_validation_progress(const refine::Tally& tally, std::string_view change);

}  // namespace theriac
