// Aliasing and MemorySSA.
#include <algorithm>
#include <array>

#include "analysis/clobbers.h"
#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "explain/access_names.h"
#include "explain/loop_report.h"
#include "explain/memory_report.h"

namespace theriac::capi {
namespace {

constexpr unsigned kMaxSearchSteps = 10'000;

// The ids of accesses change with each build of MemorySSA. So a handle holds the id of the instruction, or
// that of a phi's block with this bit, or zero for the state on entry.
constexpr uint32_t kPhiBit = 1U << 31;

theriac_access handle_of_access(Body& body, AccessId access) {
  if (!access) return nullptr;
  const MemorySsa& memory = body.analyses().memory_ssa();
  const uint32_t id = memory.kind(access) == AccessKind::kPhi ? kPhiBit | memory.block(access).index()
                                                              : memory.inst(access).index();
  return Handle{body.ticket(), HandleKind::kAccess, id}.encode<theriac_access>();
}

struct AtAccess : Entry {
  explicit AtAccess(theriac_access handle) : Entry(handle, HandleKind::kAccess) {
    const uint32_t id = checked_id(handle, HandleKind::kAccess, true);
    if (id == 0) {
      access = kLiveOnEntry;
    } else if ((id & kPhiBit) == 0) {
      if (id < fn().inst_id_limit() && !fn().is_erased(InstId(id))) access = memory().access_of(InstId(id));
    } else if (const BlockId block(id & ~kPhiBit); block.index() < fn().block_id_limit()) {
      access = memory().phi_of(block);
    }
    if (!access) fail_stale(HandleKind::kAccess);
  }

  const MemorySsa& memory() const { return body().analyses().memory_ssa(); }
  bool has_instruction() const { return static_cast<bool>(memory().inst(access)); }

  AccessId access;
};

theriac_alias_result alias_result_of(AliasResult result) {
  constexpr std::array kResults = {THERIAC_NO_ALIAS, THERIAC_MAY_ALIAS, THERIAC_PARTIAL_ALIAS,
                                   THERIAC_MUST_ALIAS};
  return kResults[static_cast<size_t>(result)];
}

MemoryLocation accessed_location(const Function& fn, InstId id) {
  if (fn[id].op < Opcode::kLoad || fn[id].op > Opcode::kAtomicRmw)
    misuse("aliasing is asked of loads, stores and atomic operations, not of " +
           quoted(opcode_name(fn[id].op)));
  return location_of(fn, id);
}

MemoryLocation pointed_location(const Entry& at, theriac_value pointer, uint64_t size) {
  const Value address = at.value_of(pointer);
  if (!at.module().types.is_pointer(at.fn().type_of(address))) misuse("this value is not a pointer");
  constexpr uint64_t kMaxSize = uint64_t{1} << 48;
  return {address, size == 0 || size > kMaxSize ? MemoryLocation::kAnywhere : size};
}

// The search may meet one def along several paths, with different answers.
std::vector<ClobberWalker::Finding> reaching_findings(std::vector<ClobberWalker::Finding> findings) {
  std::ranges::stable_sort(findings, {},
                           [](const ClobberWalker::Finding& one) { return one.access.index(); });
  std::vector<ClobberWalker::Finding> merged;
  for (const ClobberWalker::Finding& finding : findings) {
    if (merged.empty() || merged.back().access != finding.access) merged.push_back(finding);
    if (merged.back().result != finding.result) merged.back().result = AliasResult::kMay;
  }
  std::erase_if(merged, [](const ClobberWalker::Finding& one) { return one.result == AliasResult::kNo; });
  return merged;
}

std::string report_of_command(const AtFunction& at, std::string_view command, bool as_json) {
  at.require_body();
  if (command == "loops") {
    const std::array reports = {describe_loops(at.fn(), at.session().shapes(), at.module().origin.source)};
    return as_json ? loops_as_json(reports) : loops_as_text(reports);
  }
  if (command != "memory") misuse("the reports are 'loops' and 'memory', not " + quoted(command));
  at.require_layout();
  const std::array reports = {describe_memory(at.fn(), at.module().origin.source)};
  return as_json ? memory_as_json(reports) : memory_as_text(reports);
}

}  // namespace

extern "C" {

theriac_status theriac_alias(theriac_value earlier, theriac_value later, theriac_alias_result* result) {
  return guarded([&] {
    clear(result);
    const AtInstruction at(earlier);
    at.require_layout();
    const InstId second = at.instruction_of(later);
    const MemoryLocation location = accessed_location(at.fn(), second);
    const bool trusts_types = at.fn()[at.id].op == Opcode::kStore && at.fn()[second].op == Opcode::kLoad;
    *result = alias_result_of(at.body().analyses().alias().alias(
        trusts_types ? location : location.without_type(),
        trusts_types ? accessed_location(at.fn(), at.id) : accessed_location(at.fn(), at.id).without_type()));
  });
}

theriac_status theriac_alias_pointers(theriac_value function, theriac_value first, uint64_t first_size,
                                      theriac_value second, uint64_t second_size,
                                      theriac_alias_result* result) {
  return guarded([&] {
    clear(result);
    const AtFunction at(function);
    at.require_body();
    at.require_layout();
    *result = alias_result_of(at.body().analyses().alias().alias(pointed_location(at, first, first_size),
                                                                 pointed_location(at, second, second_size)));
  });
}

theriac_status theriac_access_of(theriac_value instruction, theriac_access* access) {
  return guarded([&] {
    clear(access);
    const AtInstruction at(instruction);
    *access = handle_of_access(at.body(), at.body().analyses().memory_ssa().access_of(at.id));
  });
}

theriac_status theriac_memory_phi(theriac_block block, theriac_access* access) {
  return guarded([&] {
    clear(access);
    const AtBlock at(block);
    *access = handle_of_access(at.body(), at.body().analyses().memory_ssa().phi_of(at.block));
  });
}

theriac_status theriac_describe_access(theriac_access access, theriac_access_info** info) {
  return guarded([&] {
    constexpr std::array kKinds = {"", "live-on-entry", "use", "def", "phi"};
    clear(info);
    const AtAccess at(access);
    at.require_layout();
    Body& body = at.body();
    const MemorySsa& memory = at.memory();
    std::vector<AccessId> incoming;
    if (memory.kind(at.access) == AccessKind::kPhi) {
      for (uint32_t i = 0; i < body.fn.predecessors(memory.block(at.access)).size(); ++i)
        incoming.push_back(memory.incoming(at.access, i));
    }
    const auto to_handle = [&](AccessId other) { return handle_of_access(body, other); };
    Parcel parcel;
    *info = parcel.release_with(theriac_access_info{
        .kind = kKinds[static_cast<size_t>(memory.kind(at.access))],
        .instruction = body.handle(memory.inst(at.access)),
        .block = at.access == kLiveOnEntry ? nullptr : body.handle(memory.block(at.access)),
        .defining = at.has_instruction() ? to_handle(memory.defining_access(at.access)) : nullptr,
        .clobber = at.has_instruction() ? to_handle(body.analyses().clobbers().clobber(at.access)) : nullptr,
        .incoming = parcel.list(incoming, to_handle)});
  });
}

theriac_status theriac_access_text(theriac_access access, char** text) {
  return guarded([&] {
    clear(text);
    const AtAccess at(access);
    std::string definition;
    at.body().access_names().append_definition(
        definition, at.access, at.has_instruction() ? at.memory().defining_access(at.access) : AccessId{});
    *text = released_text(definition);
  });
}

theriac_status theriac_reaching_writers(theriac_value instruction, theriac_writer** writers, size_t* count,
                                        bool* is_complete) {
  return guarded([&] {
    clear(writers, count, is_complete);
    const AtInstruction at(instruction);
    at.require_layout();
    const MemorySsa& memory = at.body().analyses().memory_ssa();
    const AccessId access = memory.access_of(at.id);
    std::vector<ClobberWalker::Finding> findings;
    const bool has_finished =
        !access || at.body().analyses().clobbers().explore(access, kMaxSearchSteps, findings);
    findings = reaching_findings(std::move(findings));
    *writers = released_list(findings, [&](const ClobberWalker::Finding& finding) {
      return theriac_writer{at.body().handle(memory.inst(finding.access)), alias_result_of(finding.result)};
    });
    *count = findings.size();
    *is_complete = has_finished;
  });
}

theriac_status theriac_report(theriac_value function, const char* command, bool as_json, char** report) {
  return guarded([&] {
    clear(report);
    *report = released_text(
        report_of_command(AtFunction(function), required_text(command, "the command"), as_json));
  });
}
}

}  // namespace theriac::capi
