// Where poison can begin, how it spreads, and where it becomes undefined behavior, within one function.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/value_facts.h"

namespace theriac {

// What an instruction does if one of its operands is poison.
struct PoisonUse {
  enum class Kind : uint8_t {
    kHarmless,
    kSpreads,  // the result may be poison
    kFatal,    // undefined behavior, always or as the action says
    kEscapes,  // the poison goes where it is not followed
  };

  Kind kind = Kind::kHarmless;
  std::string_view action;    // for the last two, such as "branches on it"
  bool also_spreads = false;  // where a use is fatal only at times

  bool spreads() const { return kind == Kind::kSpreads || also_spreads; }
};

class PoisonNotes {
 public:
  PoisonNotes(const Function& fn, ValueFacts& facts);

  // False only if that is shown: the value has no source, and none spreads to it.
  bool may_be_poison(InstId id) const { return suspects_.contains(id); }
  // How the instruction or argument may be poison although no other value of the function is.
  std::vector<std::string> sources(InstId id) const;
  PoisonUse use(InstId id, uint32_t position) const;

 private:
  std::string_view own_source(InstId id) const;
  PoisonUse arithmetic_use(InstId id, uint32_t position) const;

  const Function& fn_;
  ValueFacts& facts_;
  IdSet<InstId> suspects_;
};

}  // namespace theriac
