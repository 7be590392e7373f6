// Collects the promises that a run has met and not checked, for its closing note.
//
// Each attribute, kind of metadata, flag and bundle is looked up in the table that the prover keeps. Unless
// that says it promises nothing, or the list in unchecked.cpp says it is checked, it is named. So is one
// without a row.
#pragma once

#include <map>
#include <string>

#include "interp/cell.h"
#include "ir/function.h"
#include "semantics/features/table.h"

namespace theriac::interp {

// Whether a run that meets the feature has nothing to own up to.
bool is_accounted_for(features::Category category, std::string_view name);

inline constexpr std::string_view kFusedResult = "the fused result of `llvm.fmuladd`";

class Unchecked {
 public:
  explicit Unchecked(const Module& module) : module_(module) {}

  void scan(const Function& fn);
  // For a signal handler that runs between two instructions, where an optimizer expects no memory to change.
  void scan_handler(GlobalId handler);
  void scan(AttributeListId list, Trace place);
  // The first remark of each name is kept.
  void add(const std::string& name, const Remark& remark) { remarks_.try_emplace(name, remark); }
  void add(const std::string& name, Trace place);
  std::vector<Remark> remarks() const;
  const std::map<std::string, Remark>& by_name() const { return remarks_; }

 private:
  void meet(features::Category category, std::string_view name, Trace place);
  void scan_metadata(const Function& fn, InstId id);

  const Module& module_;
  IdSet<AttributeListId> seen_lists_;
  IdSet<AttachmentsId> seen_attachments_;
  IdSet<GlobalId> seen_in_handlers_;
  std::map<std::string, Remark> remarks_;
};

}  // namespace theriac::interp
