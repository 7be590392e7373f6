// Verdicts as text and as JSON.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/source.h"
#include "refine/verdict.h"

namespace theriac::refine {

// A rewrite, and the files to which the places of its verdict refer.
struct Subject {
  std::string name;
  const SourceFile* source = nullptr;
  const SourceFile* target = nullptr;
};

std::string to_text(const Subject& subject, const Verdict& verdict);
// One line. With a semantics, it also names that and the harm.
std::string to_json(const Subject& subject, const Verdict& verdict,
                    std::optional<semantics::Semantics> semantics = std::nullopt);

// For handing a verdict from one process to another.
std::string serialize(const Verdict& verdict);
std::optional<Verdict> deserialize(std::string_view bytes);

class Tally {
 public:
  void add(const Verdict& verdict) { ++counts_[static_cast<size_t>(verdict.kind)]; }
  size_t operator[](Verdict::Kind kind) const { return counts_[static_cast<size_t>(kind)]; }
  // "3 proved, 1 up to a bound, 0 wrong, 2 undecided".
  std::string text() const;

 private:
  std::array<size_t, 4> counts_{};
};

}  // namespace theriac::refine
