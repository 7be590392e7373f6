// LICM's verdict on a load or call in a loop, in words, with a remedy where one is known to help.
//
// A remedy never asks for a promise about code that the user may not know, such as `pure` on a callee. Each
// one either keeps the program's meaning, or names the fact that the user must be sure of.
#pragma once

#include "analysis/analyses.h"
#include "analysis/hoisting.h"
#include "explain/memory_report.h"

namespace theriac {

class HoistAdviser {
 public:
  using Mentioner = FunctionRef<Mention(InstId)>;

  HoistAdviser(Analyses& analyses, ReportPrinter& printer, const Forecast* forecast);

  HoistReport explain(InstId id, Mentioner mention);

 private:
  struct Advice {
    std::string_view obstacle;
    std::string explanation;
    InstId culprit;
    std::string remedy;
  };

  void judge_loops();
  void find_root(InstId id, LoopId loop);
  Advice advise(InstId id);
  Advice on_changing_operand(InstId id);
  Advice on_clobber(InstId id, const HoistVerdict& verdict);
  std::string clobber_remedy(InstId id, const HoistVerdict& verdict);
  std::optional<AliasReason> clobbering_reason(InstId id, InstId writer);
  Advice on_trap(InstId id, const HoistVerdict& verdict);
  std::string restrict_remedy(InstId id, InstId writer);

  const Function& fn_;
  Analyses& analyses_;
  const LoopInfo& loops_;
  ReportPrinter& printer_;
  const Forecast* forecast_;
  HashMap<InstId, HoistVerdict> verdicts_;  // for the innermost loop of each instruction
  // For an instruction with a changing operand: the instruction that the change comes from.
  HashMap<InstId, InstId> roots_;
  IdSet<InstId> behind_test_only_;                // nothing but the header's test can keep these from running
  HashMap<LoopId, BlockId> last_passed_;          // the last block that each iteration runs
  HashMap<LoopId, std::vector<InstId>> writers_;  // none if there are too many to check
  IdSet<InstId> may_trap_too_;                    // those that could not leave even without their clobbers
  std::optional<Escapes> escapes_;
};

}  // namespace theriac
