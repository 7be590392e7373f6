// Keeps the promise of a callee's `noalias` parameters after inlining. Each gets an alias scope, which the
// accesses through it are in, and which those that cannot be based on it stay out of. Only a callee with a
// loop is worth that.
#pragma once

#include "analysis/escapes.h"
#include "base/small_vector.h"
#include "ir/editor.h"

namespace theriac::inlining {

class ArgumentScopes {
 public:
  // Declares the scopes before the call.
  void start(Editor& edit, InstId call, const Function& callee);
  // The attachments for the copy of an instruction.
  AttachmentsId added_to(AttachmentsId attachments, InstId original) const {
    return scopes_.empty() ? attachments : with_scopes(attachments, original);
  }

 private:
  struct Scope {
    InstId argument;
    MetadataId node;
  };

  AttachmentsId with_scopes(AttachmentsId attachments, InstId original) const;
  AttachmentsId extended(AttachmentsId attachments, AttachmentKind kind,
                         std::span<const MetadataId> scopes) const;
  Value only_object(Value pointer) const;

  const Function* callee_ = nullptr;
  SmallVector<Scope, 4> scopes_;
  Escapes escapes_;
};

}  // namespace theriac::inlining
