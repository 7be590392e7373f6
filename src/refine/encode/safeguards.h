// What the source does that the target may not give up, though no value shows the loss.
//
// `musttail` becoming `tail`, a `catch` becoming a `cleanup` and `ptrtoint` becoming `ptrtoaddr` all leave
// the terms of a run as they are. So each side lists where it has such a safeguard and where it goes without
// one, and the lists are compared.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "refine/encode/value.h"

namespace theriac::refine {

struct Safeguard {
  std::string key;
  std::string what;  // completes "the loss of ..."
  Term is_kept;
  Term subject;  // what it protects; where it is not kept, none stands for all
  Term when;
  Site site;
};

struct Loss {
  Term happens;
  const Safeguard* in_target;
};

// A safeguard is lost in a run if the target goes without it somewhere and keeps it nowhere, while the source
// keeps it for the same subject.
std::vector<Loss> lost_safeguards(std::span<const Safeguard> source, std::span<const Safeguard> target);

}  // namespace theriac::refine
