#include "explain/memory_report.h"

#include <algorithm>

#include "analysis/analyses.h"
#include "analysis/clobbers.h"
#include "analysis/hoisting.h"
#include "explain/access_names.h"

namespace theriac {
namespace {

constexpr unsigned kMaxStepsPerAccess = 400;

struct Wording {
  std::string_view word;
  std::string_view sentence;
};

// In the order of AliasReason.
constexpr auto kReasons = std::to_array<Wording>({
    {"empty", "one of the two touches no bytes"},
    {"disjoint-offsets", "the offsets from their common base do not overlap"},
    {"distinct-objects", "it is in another object"},
    {"noalias-argument", "one of the pointers is a noalias (restrict) argument"},
    {"does-not-escape", "the address of the local object never escapes"},
    {"object-too-small", "one of the objects is too small for the other access"},
    {"invalid-pointer", "one of the pointers is null or undefined"},
    {"types", "the language forbids these two types to overlap (TBAA)"},
    {"scopes", "their alias scopes exclude each other"},
    {"constant-memory", "the memory never changes"},
    {"call-effects", "the callee cannot write this memory"},
    {"same-address", "it has the same address"},
    {"overlap", "it covers some of the same bytes"},
    {"unknown-offset", "it is in the same object, at an offset that may be the same"},
    {"unknown-pointers", "nothing shows that the two pointers differ"},
    {"unknown-call", "the callee may write any memory that it can reach"},
    {"ordering", "it is volatile or atomic, and keeps its order"},
});
static_assert(kReasons.size() == static_cast<size_t>(AliasReason::kOrdering) + 1);

constexpr std::array<std::string_view, 4> kRelations = {"no", "may", "partial", "must"};

std::string_view remedy_for(AliasReason reason) {
  switch (reason) {
    case AliasReason::kUnknownPointers:
      return "if they never overlap, declare one of the pointers `restrict` (noalias), or read the value "
             "into a local before the loop";
    case AliasReason::kUnknownCall:
      return "let the callee be inlined, or declare it `pure` (memory(read)), or read the value into a local "
             "before the loop";
    case AliasReason::kUnknownOffset:
      return "if the loop never writes this element, read it into a local before the loop";
    case AliasReason::kSameAddress:
      return "keep the value in a local during the loop, and store it afterwards";
    default: return "";
  }
}

class MemoryDescriber {
 public:
  explicit MemoryDescriber(const Function& fn)
      : fn_(fn),
        analyses_(fn),
        memory_(analyses_.memory_ssa()),
        walker_(analyses_.clobbers()),
        loops_(analyses_.loops()),
        printer_(fn),
        names_(memory_, printer_) {
    judge_loops();
  }

  std::vector<AccessReport> run() {
    std::vector<AccessReport> reports;
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) {
        if (memory_.access_of(id) && !is_lifetime_marker(intrinsic_of(fn_, id)))
          reports.push_back(describe(id));
      }
    }
    return reports;
  }

 private:
  void judge_loops() {
    Hoisting hoisting;
    for (const LoopId loop : loops_.innermost_first()) {
      hoisting.enter(fn_, analyses_.dominators(), loops_, analyses_.alias(), loop);
      for (const BlockId block : loops_.blocks(loop)) {
        if (loops_.loop_of(block) != loop) continue;
        for (const InstId id : fn_.insts(block)) {
          verdicts_[id] = hoisting.judge(id);
          if (verdicts_[id].can_hoist()) hoisting.assume_hoisted(id);
        }
      }
    }
  }

  Mention mention(InstId id) {
    const AccessId access = memory_.access_of(id);
    return {access ? names_.name(access) : "", one_line(printer_, id),
            std::string(printer_.block(fn_[id].block)), place_of(fn_.module(), fn_.location(id))};
  }

  Mention mention(AccessId access) {
    if (memory_.inst(access)) return mention(memory_.inst(access));
    return {.access = names_.name(access),
            .block = access == kLiveOnEntry ? "" : std::string(printer_.block(memory_.block(access)))};
  }

  AccessReport describe(InstId id) {
    const AccessId access = memory_.access_of(id);
    AccessReport report{.subject = mention(id),
                        .is_def = memory_.kind(access) == AccessKind::kDef,
                        .defining = mention(memory_.defining_access(access)),
                        .clobber = mention(walker_.clobber(access))};
    std::vector<ClobberWalker::Finding> findings;
    report.is_complete = walker_.explore(access, kMaxStepsPerAccess, findings);
    for (const ClobberWalker::Finding& finding : merged(std::move(findings))) {
      const bool is_skipped = finding.result == AliasResult::kNo;
      if (is_skipped && is_lifetime_marker(intrinsic_of(fn_, memory_.inst(finding.access)))) continue;
      const Wording reason = wording_of(finding);
      (is_skipped ? report.skipped : report.reaching)
          .push_back({mention(finding.access), kRelations[static_cast<size_t>(finding.result)], reason.word,
                      reason.sentence});
    }
    if (fn_[id].op == Opcode::kLoad && loops_.loop_of(fn_[id].block)) report.hoisting = explain_verdict(id);
    return report;
  }

  Wording wording_of(const ClobberWalker::Finding& finding) const {
    const InstId writer = memory_.inst(finding.access);
    if (!writer && finding.reason != AliasReason::kConstantMemory)
      return {"live-on-entry", "on some path nothing writes it first"};
    if (finding.result == AliasResult::kNo && fn_[writer].op == Opcode::kLoad)
      return {"only-reads", "it only reads"};
    if (finding.reason == AliasReason::kUnknownCall && is_call_like(fn_[writer].op)) {
      const MemoryEffects effects = CallRef(fn_, writer).memory();
      if (!may_write(effects.in(MemoryRegion::kOther)) && may_write(effects.in(MemoryRegion::kErrno)))
        return {"errno", "the callee may set errno, and this may be errno"};
    }
    return kReasons[static_cast<size_t>(finding.reason)];
  }

  // One finding for each def, which the search may have met with two translations of the address.
  static std::vector<ClobberWalker::Finding> merged(std::vector<ClobberWalker::Finding> findings) {
    std::ranges::stable_sort(findings, {},
                             [](const ClobberWalker::Finding& finding) { return finding.access.index(); });
    std::vector<ClobberWalker::Finding> result;
    for (const ClobberWalker::Finding& finding : findings) {
      if (result.empty() || result.back().access != finding.access) {
        result.push_back(finding);
      } else if (result.back().result != finding.result) {
        if (result.back().result != AliasResult::kMay)
          result.back().reason =
              finding.result == AliasResult::kMay ? finding.reason : AliasReason::kUnknownOffset;
        result.back().result = AliasResult::kMay;
      }
    }
    return result;
  }

  HoistReport explain_verdict(InstId load) {
    const HoistVerdict verdict = verdicts_.get(load);
    HoistReport report{.loop = std::string(printer_.block(loops_.header(loops_.loop_of(fn_[load].block)))),
                       .can_hoist = verdict.can_hoist()};
    InstId culprit = verdict.culprit;
    const auto say = [&](std::string_view obstacle, std::string_view explanation,
                         std::string_view remedy = "") {
      report.obstacle = obstacle;
      report.explanation = explanation;
      report.remedy = remedy;
    };
    switch (verdict.obstacle) {
      case Obstacle::kNone:
        say("", verdict.is_speculative
                    ? "nothing in the loop writes it, and it cannot trap"
                    : "nothing in the loop writes it, and it runs whenever the loop is entered");
        break;
      case Obstacle::kPinned:
      case Obstacle::kVolatile:
        say("volatile", "it is volatile or an ordered atomic, so it must happen each time");
        break;
      case Obstacle::kChangingOperand:
        while (verdicts_.get(culprit).obstacle == Obstacle::kChangingOperand)
          culprit = verdicts_.get(culprit).culprit;
        if (fn_[culprit].op == Opcode::kLoad) {
          say("changing-address", "its address depends on a load that stays in the loop",
              "remove that load's obstacle");
        } else {
          say("changing-address", "its address may change from one iteration to the next");
        }
        break;
      case Obstacle::kClobbered:
        say("clobbered",
            "the loop may write it: " + std::string(kReasons[static_cast<size_t>(verdict.reason)].sentence),
            remedy_for(verdict.reason));
        break;
      case Obstacle::kTooManyWriters:
        say("too-many-writers", "the loop has too many stores and calls to check them all");
        break;
      case Obstacle::kMayTrap:
        say("may-trap", "it may not run, and loading from its address anyway might trap",
            "rotate the loop so that its body comes before the test, or promise that the pointer is "
            "dereferenceable, "
            "as a C++ reference does");
        break;
    }
    if (culprit) report.culprit = mention(culprit);
    return report;
  }

  const Function& fn_;
  Analyses analyses_;
  const MemorySsa& memory_;
  ClobberWalker& walker_;
  const LoopInfo& loops_;
  FunctionPrinter printer_;
  AccessNames names_;
  HashMap<InstId, HoistVerdict> verdicts_;  // for the innermost loop of each instruction
};

}  // namespace

FunctionMemory describe_memory(const Function& fn, const SourceFile& source) {
  return {std::string(fn.global().name), demangled_name(fn, source), MemoryDescriber(fn).run()};
}

}  // namespace theriac
