// Reads what a call and its callee promise together.
#pragma once

#include <deque>

#include "base/hash_map.h"
#include "interp/code.h"
#include "interp/promises/unchecked.h"

namespace theriac::interp {

class CallTermsTable {
 public:
  CallTermsTable(const Module& module, Unchecked& unchecked) : module_(module), unchecked_(unchecked) {}

  // Throws UndefinedBehavior if the call must not have that callee. `caller` is null if the runtime makes the
  // call.
  const CallTerms& of(const Code* caller, const Site& site, GlobalId callee) {
    if (site.terms == nullptr || site.terms->callee != callee) site.terms = &find(caller, site, callee);
    return *site.terms;
  }
  // The calls of this function get its attributes, which may be newer than those of its header.
  void set_subject(const Function& subject) { subject_ = &subject; }

 private:
  const CallTerms& find(const Code* caller, const Site& site, GlobalId callee);

  const Module& module_;
  Unchecked& unchecked_;
  const Function* subject_ = nullptr;
  std::deque<CallTerms> all_;
  HashMap<std::pair<const Site*, GlobalId>, const CallTerms*> known_;
};

}  // namespace theriac::interp
