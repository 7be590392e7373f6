// Checks `!alias.scope` against `!noalias`. The promise holds within one call of the function whose
// instructions carry them, and for each scope only since its latest `llvm.experimental.noalias.scope.decl`.
#pragma once

#include "interp/call_stack.h"
#include "interp/promises/unchecked.h"
#include "interp/promises/witnesses.h"

namespace theriac::interp {

class AliasScopes {
 public:
  AliasScopes(const Module& module, Memory& memory, const CallStack& stack, Unchecked& unchecked)
      : metadata_(module.metadata), memory_(memory), stack_(stack), unchecked_(unchecked) {}

  void declare(MetadataId scopes);
  // The terms are those of the instruction at which the frame of that index stands: the access, or a call.
  void check(const Touch& touch, const AccessTerms& terms, size_t frame);

 private:
  struct Witness {
    friend bool operator==(const Witness&, const Witness&) = default;

    const AccessTerms* terms = nullptr;
    uint64_t frame_serial = 0;
    uint64_t time = 0;
    uint32_t frame = 0;
    uint32_t object = 0;
    InstId inst;
    bool is_write = false;
  };

  bool is_current(const Witness& witness) const;
  bool counts(MetadataId scope);
  bool excludes(MetadataId scopes, MetadataId excluded, uint64_t since);

  const MetadataTable& metadata_;
  Memory& memory_;
  const CallStack& stack_;
  Unchecked& unchecked_;
  Witnesses<Witness> witnesses_;
  HashMap<MetadataId, uint64_t> declared_at_;
  HashMap<std::pair<MetadataId, MetadataId>, bool> may_exclude_;
  uint64_t clock_ = 0;
};

}  // namespace theriac::interp
