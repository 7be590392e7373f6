// Completes IR as it is quoted in a question: blocks without a `define`, values, labels, functions and types
// that are defined elsewhere, and `...` for what is left out.
//
// The result is a guess, and so only the commands that explain may use it, and they must show the
// assumptions. It is made from the text alone. The reader and the verifier then judge it as they do any other
// module.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source.h"

namespace theriac::fragment {

// A larger text is taken for a whole module.
inline constexpr size_t kMaxFragmentSize = size_t{2} << 20;

struct Completion {
  // The offset in the user's text for one in the completed text. What was inserted maps to where it stands.
  uint32_t original_offset(uint32_t offset) const;

  SourceFile source;                     // with the name and the line numbers of the original
  std::vector<std::string> assumptions;  // each a clause without a full stop
  std::vector<std::pair<uint32_t, uint32_t>> insertions;  // their offsets in the original, and their lengths
  uint32_t original_size = 0;
};

// Nothing unless the text shows some sign of being a fragment. An undefined value or label in a function that
// is otherwise whole is no such sign, but a mistake. Throws InputError if a guess would decide the answer.
std::optional<Completion> complete(const SourceFile& source);

}  // namespace theriac::fragment
