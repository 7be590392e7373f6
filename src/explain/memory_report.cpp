#include "explain/memory_report.h"

#include <algorithm>

#include "analysis/analyses.h"
#include "analysis/clobbers.h"
#include "explain/access_names.h"
#include "explain/alias_wording.h"
#include "explain/hoist_advice.h"
#include "explain/iterations/iterations.h"
#include "explain/slot_pointers.h"

namespace theriac {
namespace {

constexpr unsigned kMaxStepsPerAccess = 400;

constexpr std::array<std::string_view, 4> kRelations = {"no", "may", "partial", "must"};

class MemoryDescriber {
 public:
  MemoryDescriber(const Function& fn, const ReportOptions& options)
      : fn_(fn),
        max_listed_(options.max_listed),
        analyses_(fn),
        memory_(analyses_.memory_ssa()),
        walker_(analyses_.clobbers()),
        printer_(fn, options.numbers),
        names_(memory_, printer_.plain()),
        adviser_(analyses_, printer_, options.forecast),
        slot_pointers_(fn) {}

  void run(FunctionRef<void(AccessReport&&)> take) {
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) {
        if (memory_.access_of(id) && !is_lifetime_marker(intrinsic_of(fn_, id))) take(describe(id));
      }
    }
  }

 private:
  Mention mention(InstId id) {
    Mention mention = printer_.mention(id);
    if (const AccessId access = memory_.access_of(id)) mention.access = names_.name(access);
    return mention;
  }

  Mention mention(AccessId access) {
    if (memory_.inst(access)) return mention(memory_.inst(access));
    return {.access = names_.name(access),
            .block = access == kLiveOnEntry ? "" : printer_.block(memory_.block(access))};
  }

  AccessReport describe(InstId id) {
    const AccessId access = memory_.access_of(id);
    AccessReport report{.subject = mention(id),
                        .is_def = memory_.kind(access) == AccessKind::kDef,
                        .defining = mention(memory_.defining_access(access)),
                        .clobber = mention(walker_.clobber(access))};
    std::vector<ClobberWalker::Finding> findings;
    report.is_complete = walker_.explore(access, kMaxStepsPerAccess, findings);
    std::erase_if(findings, [&](const ClobberWalker::Finding& finding) {
      return finding.result == AliasResult::kNo &&
             is_lifetime_marker(intrinsic_of(fn_, memory_.inst(finding.access)));
    });
    findings = merged(findings);
    // The search meets the nearest writers first, so those are the ones that are listed.
    std::array<size_t, 2> counts{};
    std::erase_if(findings, [&](const ClobberWalker::Finding& finding) {
      return ++counts[finding.result == AliasResult::kNo ? 1 : 0] > max_listed_;
    });
    std::ranges::sort(findings, {},
                      [](const ClobberWalker::Finding& finding) { return finding.access.index(); });
    for (const ClobberWalker::Finding& finding : findings)
      (finding.result == AliasResult::kNo ? report.skipped : report.reaching)
          .push_back(describe(id, finding));
    report.more_reaching = counts[0] - report.reaching.size();
    report.more_skipped = counts[1] - report.skipped.size();
    const bool can_be_judged = fn_[id].op == Opcode::kLoad || is_call_like(fn_[id].op);
    if (can_be_judged && analyses_.loops().loop_of(fn_[id].block))
      report.hoisting = adviser_.explain(id, [&](InstId culprit) { return mention(culprit); });
    const LoopId loop = analyses_.loops().loop_of(fn_[id].block);
    const auto may_meet = [&](const ClobberWalker::Finding& finding) {
      return finding.result == AliasResult::kMay && finding.reason == AliasReason::kUnknownOffset &&
             analyses_.loops().contains(loop, memory_.block(finding.access));
    };
    if (loop && std::ranges::any_of(findings, may_meet))
      report.dependences = dependences_into(report.subject, loop);
    return report;
  }

  // Alias analysis cannot tell the subscripts of two iterations apart, but the report on loops can.
  DependencesReport dependences_into(const Mention& access, LoopId loop) {
    if (!iterations_) iterations_.emplace(fn_, analyses_.dominators(), analyses_.loops(), printer_);
    if (!dependences_.contains(loop)) dependences_[loop] = iterations_->dependences_of(loop);
    const DependencesReport& all = dependences_[loop];
    DependencesReport own{all.verdict, all.explanation};
    for (const DependenceReport& each : all.listed) {
      if (!each.source || !each.sink || each.sink->instruction != access.instruction ||
          each.sink->block != access.block)
        continue;
      if (own.listed.size() < max_listed_) {
        own.listed.push_back(each);
      } else {
        ++own.left_out;
      }
    }
    return own;
  }

  WriterReport describe(InstId id, const ClobberWalker::Finding& finding) {
    const InstId writer = memory_.inst(finding.access);
    AliasResult result = finding.result;
    AliasWording wording{"live-on-entry", "on some path nothing writes it first"};
    if (writer || finding.reason == AliasReason::kConstantMemory)
      wording = wording_for(fn_, id, writer, finding.reason, writer && result != AliasResult::kNo);
    if (writer && result == AliasResult::kMay && finding.reason == AliasReason::kUnknownPointers) {
      const SlotPointers::Relation relation = slot_pointers_.compare(id, writer);
      if (relation == SlotPointers::Relation::kSame) {
        result = AliasResult::kMust;
        wording = {"same-address", "it has the same address, which is loaded again from a stack slot"};
      } else if (relation == SlotPointers::Relation::kHidden) {
        wording.sentence = "a stack slot hides where the pointer comes from; -passes=sroa shows more";
      }
    }
    return {mention(finding.access), kRelations[static_cast<size_t>(result)], wording.word, wording.sentence};
  }

  // One finding for each def, which the search may have met with two translations of the address.
  std::vector<ClobberWalker::Finding> merged(std::span<const ClobberWalker::Finding> findings) {
    std::vector<ClobberWalker::Finding> result;
    positions_.clear();
    for (const ClobberWalker::Finding& finding : findings) {
      if (!positions_.contains(finding.access)) {
        positions_[finding.access] = result.size();
        result.push_back(finding);
      } else if (ClobberWalker::Finding& first = result[positions_[finding.access]];
                 first.result != finding.result) {
        if (first.result != AliasResult::kMay)
          first.reason = finding.result == AliasResult::kMay ? finding.reason : AliasReason::kUnknownOffset;
        first.result = AliasResult::kMay;
      }
    }
    return result;
  }

  const Function& fn_;
  size_t max_listed_;
  Analyses analyses_;
  const MemorySsa& memory_;
  ClobberWalker& walker_;
  ReportPrinter printer_;
  AccessNames names_;
  HoistAdviser adviser_;
  SlotPointers slot_pointers_;
  std::optional<IterationFinder> iterations_;
  HashMap<LoopId, DependencesReport> dependences_;
  SparseTable<AccessId, size_t> positions_;
};

}  // namespace

void describe_accesses(const Function& fn, const ReportOptions& options,
                       FunctionRef<void(AccessReport&&)> take) {
  MemoryDescriber(fn, options).run(take);
}

FunctionMemory describe_memory(const Function& fn, const SourceFile& source, const ReportOptions& options) {
  FunctionMemory report{std::string(fn.global().name), demangled_name(fn, source)};
  describe_accesses(fn, options,
                    [&](AccessReport&& access) { report.accesses.push_back(std::move(access)); });
  return report;
}

}  // namespace theriac
