// Why a writer reaches an access or does not, in words.
#pragma once

#include <string_view>

#include "analysis/alias.h"

namespace theriac {

struct AliasWording {
  std::string_view word;  // for programs
  std::string_view sentence;
};

// `reason` is what alias analysis has given for its answer.
AliasWording wording_for(const Function& fn, InstId access, InstId writer, AliasReason reason, bool reaches);

// Whether the instruction is there to let other threads' or devices' writes be seen: a lock, a fence or a
// compiler barrier.
bool synchronizes(const Function& fn, InstId id);
// Whether it is a call that can change the access's memory only if that is `errno`.
bool writes_only_errno(const Function& fn, InstId id);

}  // namespace theriac
