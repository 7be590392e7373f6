// A table of rewrites against the definitions of poison.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "refine/verdict.h"

namespace theriac::refine {

// The table has a column for each of Semantics::all(), and is printed row by row as the verdicts come.
class Comparison {
 public:
  explicit Comparison(size_t longest_name);

  std::string heading() const;
  // Counts the verdicts of one rewrite, and returns its row.
  std::string add(std::string_view name, std::span<const Verdict> verdicts);
  std::string totals() const;

 private:
  std::string row(std::string_view name, std::span<const std::string> cells) const;

  size_t name_width_;
  std::vector<std::map<std::string_view, size_t>> counts_;  // by column, then by the label of a total
};

}  // namespace theriac::refine
