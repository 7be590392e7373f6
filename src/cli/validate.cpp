#include "cli/validate.h"

#include <charconv>

#include "refine/isolation.h"
#include "refine/prove.h"
#include "text/printer.h"

namespace theriac {
namespace {

constexpr double kMaxTimeout = 1e6;
constexpr uint64_t kMaxUnroll = 10'000;

}  // namespace

void add_proof_options(OptionParser& parser, refine::Options& options) {
  parser.add(
      "--timeout=SECONDS", "give up on one proof after this long (default 10)",
      [&options](std::string_view text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), options.timeout);
        if (error != std::errc() || end != text.data() + text.size() ||
            !(options.timeout > 0 && options.timeout <= kMaxTimeout)) {
          throw UsageError("--timeout takes a positive number of seconds, not '" + std::string(text) + "'");
        }
      });
  parser.add("--unroll=N", "let each loop go round again N times (default 2)",
             [&options](std::string_view text) {
               const uint64_t count = parse_number("--unroll", text);
               if (count > kMaxUnroll)
                 throw UsageError("--unroll takes at most " + std::to_string(kMaxUnroll));
               options.unroll = static_cast<unsigned>(count);
             });
  parser.add("--no-undef-input", "assume that no input is undef",
             [&options](std::string_view) { options.undef_inputs = false; });
}

Validator::Finding Validator::judge(std::string_view pass, const Function& before, const Function& after) {
  const std::string name = std::string(pass) + " on @" + std::string(before.global().name);
  Finding finding;
  const auto report = [&](size_t, const refine::Verdict& verdict) {
    tally_.add(verdict);
    finding = {verdict.kind, refine::to_text({name, &source_, &source_}, verdict)};
  };
  refine::run_isolated({.seconds = [&](size_t) { return options_.timeout; },
                        .prove = [&](size_t) { return refine::prove_pair(before, after, options_); },
                        .report = report});
  return finding;
}

void Validator::check(std::string_view pass, const Function& before, const Function& after) {
  const Finding finding = judge(pass, before, after);
  if (finding.kind == refine::Verdict::Kind::kWrong)
    throw Miscompile(finding.text + "; before\n" + print_function(before) + "; after\n" +
                     print_function(after));
}

}  // namespace theriac
