#include "cli/proof_options.h"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>

#include "cli/console.h"
#include "user_rules/proof_cache.h"

namespace theriac {
namespace {

constexpr double kMaxTimeout = 1e6;
constexpr uint64_t kMaxUnroll = 10'000;
constexpr size_t kMaxShownName = 30;

}  // namespace

void add_proof_options(OptionParser& parser, refine::Options& options) {
  parser.add(
      "--timeout=SECONDS", "give up on one proof after this much processor time (default 10)",
      [&options](std::string_view text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), options.timeout);
        if (error != std::errc() || end != text.data() + text.size() ||
            !(options.timeout > 0 && options.timeout <= kMaxTimeout)) {
          throw UsageError("--timeout takes a positive number of seconds, not '" + std::string(text) + "'");
        }
      });
  parser.add("--unroll=N", "let each loop go round again at least N times (default 2)",
             [&options](std::string_view text) {
               const uint64_t count = parse_number("--unroll", text);
               if (count > kMaxUnroll)
                 throw UsageError("--unroll takes at most " + std::to_string(kMaxUnroll));
               options.unroll = static_cast<unsigned>(count);
             });
  parser.add("--no-undef-input", "assume that no argument, memory or result of a call is undef",
             [&options](std::string_view) { options.undef_inputs = false; });
  parser.add("--only-trials", "prove nothing, and only look for a fault by running both functions",
             options.runs_only_trials);
}

void add_proof_cache_option(OptionParser& parser, std::string& folder) {
  const char* named = std::getenv("THERIAC_PROOF_CACHE");
  const std::string caches = user_rules::default_cache_folder();
  folder = named != nullptr ? named : caches.empty() ? "" : caches + "/verdicts";
  parser.add("--no-cache", "neither use nor record the verdicts of earlier runs",
             [&folder](std::string_view) { folder.clear(); });
}

void show_validation_progress(const refine::Tally& tally, std::string_view change) {
  if (isatty(STDERR_FILENO) == 0) return;
  print_err(change.empty() ? "\r\033[K"
                           : fmt::format("\r\033[K{}; {}", tally.text(), change.substr(0, kMaxShownName)));
}

}  // namespace theriac
