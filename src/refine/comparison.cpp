#include "refine/comparison.h"

#include <fmt/format.h>

#include <algorithm>

namespace theriac::refine {
namespace {

using semantics::Semantics;

constexpr size_t kCellWidth = 17;
constexpr std::string_view kLost = "wrong, but holds today";
constexpr std::string_view kGained = "holds, but wrong today";

std::string_view label_of(const Verdict& verdict) {
  return verdict.counterexample ? harm_name(verdict.counterexample->harm) : kind_name(verdict.kind);
}

}  // namespace

Comparison::Comparison(size_t longest_name)
    : name_width_(std::max(longest_name, kLost.size())), counts_(Semantics::all().size()) {}

std::string Comparison::row(std::string_view name, std::span<const std::string> cells) const {
  std::string text = fmt::format("{:{}}", name, name_width_);
  for (const std::string& cell : cells) text += fmt::format("  {:{}}", cell, kCellWidth);
  return text.erase(text.find_last_not_of(' ') + 1) + "\n";
}

std::string Comparison::heading() const {
  std::vector<std::string> names;
  for (const Semantics semantics : Semantics::all()) names.emplace_back(semantics.name());
  return row("rewrite", names);
}

std::string Comparison::add(std::string_view name, std::span<const Verdict> verdicts) {
  const auto is_wrong = [](const Verdict& verdict) { return verdict.kind == Verdict::Kind::kWrong; };
  const Verdict& today = verdicts[Semantics().index()];
  std::vector<std::string> cells;
  for (size_t i = 0; i < verdicts.size(); ++i) {
    cells.emplace_back(label_of(verdicts[i]));
    ++counts_[i][label_of(verdicts[i])];
    if (today.holds() && is_wrong(verdicts[i])) ++counts_[i][kLost];
    if (is_wrong(today) && verdicts[i].holds()) ++counts_[i][kGained];
  }
  return row(name, cells);
}

std::string Comparison::totals() const {
  using enum Verdict::Kind;
  using enum Harm;
  std::string text = "\n";
  for (const std::string_view label :
       {kind_name(kProved), kind_name(kBounded), harm_name(kMorePoison), harm_name(kDifferentValue),
        harm_name(kNewUndefinedBehavior), harm_name(kOtherEffect), kind_name(kUndecided), kLost, kGained}) {
    std::vector<std::string> cells;
    cells.reserve(counts_.size());
    for (const auto& column : counts_)
      cells.push_back(std::to_string(column.contains(label) ? column.at(label) : 0));
    text += row(label, cells);
  }
  return text;
}

}  // namespace theriac::refine
