// What -O2 would do with the loops of a module. It is found out by running the real passes on a copy, up to
// the vectorizer, in which a hint on each loop tells which of the user's it is. A module that names no target
// is taken for one for x86-64.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "explain/naming.h"

namespace theriac {

struct LoopFate {
  enum class Kind : uint8_t {
    kUnknown,  // the passes lost track of it
    kRemoved,  // before the vectorizer sees it
    kScalar,
    kVectorized,
  };

  Kind kind = Kind::kUnknown;
  std::string reason;  // why it is removed or stays scalar
  std::string remedy;
  // Of the culprit, which is in no function of the user's if it was inlined.
  uint32_t culprit_offset = 0;
  SourcePlace culprit_place;
  uint32_t lanes = 0;
  uint32_t parts = 0;
  bool checks_overlap = false;
};

class Forecast {
 public:
  // It is about these functions, each of which is kept even if it could be inlined everywhere. The passes run
  // at the first question. All bodies of the module must have been read.
  Forecast(const Module& module, std::span<const Function* const> functions);
  ~Forecast();

  LoopFate fate_of(const Function& fn, BlockId header) const;
  // Whether a load or call has left its innermost loop, and that loop is still there.
  bool leaves_loop(const Function& fn, InstId id) const;

 private:
  class Trial;

  const Trial& trial() const;

  const Module& module_;
  std::vector<GlobalId> functions_;
  mutable std::unique_ptr<Trial> trial_;
};

}  // namespace theriac
