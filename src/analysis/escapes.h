// Which of a function's own objects other code can get hold of.
//
// One scan puts each pointer into a family with those that it is computed from, by union-find. A family
// escapes if a member is stored, turned into an integer or handed to a callee that may keep it. Comparing
// a pointer reveals its address but gives no access, so it is no escape.
#pragma once

#include "ir/call.h"

namespace theriac {

class Escapes {
 public:
  void build(const Function& fn);

  // Whether the object may become reachable in other ways than through its family while the function
  // runs. True of a value that is newer than the scan.
  bool escapes(InstId object) const { return !members_.contains(object) || members_[root(object)].escapes; }
  bool may_be_related(InstId object, Value pointer) const {
    if (!pointer.is_local()) return false;
    return !members_.contains(pointer.inst()) || root(pointer.inst()) == root(object);
  }

  bool has_returns_twice_call() const { return has_returns_twice_call_; }

 private:
  struct Member {
    mutable InstId parent;  // none for a root
    bool escapes = false;
  };

  InstId root(InstId id) const;
  void unite(InstId derived, Value source);
  void capture(Value value) {
    if (value.is_local()) members_[root(value.inst())].escapes = true;
  }
  void scan(const Function& fn, InstId id);
  void scan_call(const Function& fn, InstId id);

  IdVector<InstId, Member> members_;
  bool has_returns_twice_call_ = false;
};

}  // namespace theriac
