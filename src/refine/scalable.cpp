#include "refine/scalable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

// The exponents of `vscale` that are tried: all of a range that has no more than the first number, and
// otherwise as many as the second.
constexpr uint32_t kMaxCompleteValues = 5;
constexpr uint32_t kSampledValues = 3;
constexpr uint32_t kMaxExponent = 16;
// Of the time that is left, for each value but the first.
constexpr double kLargerVscaleShare = 0.5;

void add_new(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  for (const std::string& line : more) {
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
}

}  // namespace

Verdict prove_for_each_vscale(const Pair& pair, const Options& options, Prover prove) {
  const auto has_type = [&](FunctionRef<bool(const Type&)> test) {
    return mentions_type(pair.source, test) || mentions_type(pair.target, test);
  };
  // A target type counts as scalable because its size is unknown, so no `vscale` gives it one.
  if (pair.vscale != 0 || !has_type([](const Type& type) { return type.scalable; }) ||
      has_type([](const Type& type) { return type.kind == TypeKind::kTarget; }))
    return prove(pair, options);
  const VscaleRange range = vscale_range_of(pair.source).value_or(VscaleRange{0, kMaxExponent});
  if (range.least + kMaxCompleteValues > kMaxExponent) throw Unsupported("a `vscale` this large");
  const uint32_t allowed = range.most - range.least + 1;
  const smt::Solver clock{smt::Seconds(options.timeout)};
  Verdict all;
  std::vector<uint32_t> covered;
  while (covered.size() < (allowed <= kMaxCompleteValues ? allowed : kSampledValues)) {
    Pair fixed = pair;
    fixed.vscale = 1U << (range.least + covered.size());
    Options own = options;
    own.timeout = clock.time_left().count() * (covered.empty() ? 1 : kLargerVscaleShare);
    Verdict verdict = prove(fixed, own);
    // A larger value may take too long, but any other doubt about it stands.
    const bool is_too_large = verdict.detail.starts_with("timeout") ||
                              verdict.detail.ends_with("many elements") ||
                              verdict.detail == smt::TooLarge().what();
    if (verdict.kind == Verdict::Kind::kUndecided && is_too_large && !covered.empty()) break;
    if (!verdict.holds()) {
      verdict.detail += fmt::format(", with vscale {}", fixed.vscale);
      return verdict;
    }
    if (covered.empty()) all.warnings = verdict.warnings;
    std::erase_if(all.warnings,
                  [&](const std::string& one) { return std::ranges::count(verdict.warnings, one) == 0; });
    add_new(all.assumptions, verdict.assumptions);
    if (verdict.kind >= all.kind) std::tie(all.kind, all.detail) = std::tie(verdict.kind, verdict.detail);
    covered.push_back(fixed.vscale);
  }
  if (covered.size() == allowed) return all;
  all.kind = Verdict::Kind::kBounded;
  all.detail += fmt::format("{}for vscale {}", all.detail.empty() ? "" : ", ", fmt::join(covered, ", "));
  return all;
}

}  // namespace theriac::refine
