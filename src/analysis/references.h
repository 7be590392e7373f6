// Finds the globals that a body or a global's header mentions.
#pragma once

#include <deque>
#include <vector>

#include "base/hash_map.h"
#include "ir/function.h"

namespace theriac {

struct Reference {
  GlobalId target;
  InstId call;  // if the reference is the callee of a direct call
};

// Each function appends to the list, in the order of the text and with repeats.
class ReferenceFinder {
 public:
  void scan_body(const Function& fn, std::vector<Reference>& found);
  // The initializer, aliasee, personality, prefix and prologue.
  void scan_header(const Module& module, GlobalId id, std::vector<Reference>& found);
  // Parts that the last scan has seen are skipped.
  void scan_constant(const ConstantPool& constants, Value constant, std::vector<Reference>& found);
  // Whether the body that was scanned last makes a `musttail` call.
  bool saw_must_tail_call() const { return saw_must_tail_call_; }

 private:
  std::vector<Value> pending_;
  HashMap<Value, bool> seen_;
  bool saw_must_tail_call_ = false;
};

// The references of each body, so that module passes, which run alone, need not scan them again and again.
class BodyReferences {
 public:
  struct Entry {
    uint32_t version = 0;
    std::vector<Reference> references;
    bool has_must_tail_call = false;
  };

  explicit BodyReferences(const Module& module) : module_(module) { make_room(); }

  // Scans the body unless it is unchanged. Threads may ask about different functions at once, provided
  // that those existed at the last `make_room`.
  const Entry& operator[](GlobalId function);
  void refresh(GlobalId function) { (*this)[function]; }
  void make_room() { entries_.resize(module_.global_id_limit()); }

 private:
  const Module& module_;
  std::deque<Entry> entries_;  // by id; growing moves no entry
};

}  // namespace theriac
