#include "refine/modules.h"

#include <algorithm>

#include "refine/identical.h"
#include "refine/interface.h"
#include "refine/isolation.h"
#include "refine/library_declarations.h"
#include "refine/prove.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using Graph = OrderedMap<GlobalId, std::vector<GlobalId>>;

void add_mentions(const Module& module, Value value, std::vector<GlobalId>& mentions) {
  if (!value || value.is_local() || !module.constants.mentions_global(value)) return;
  if (value.is_global()) return mentions.push_back(value.global());
  for (const Value operand : module.constants[value].operands) add_mentions(module, operand, mentions);
}

void for_each_instruction(const Module& module, FunctionRef<void(const Function&, InstId)> visit) {
  for (const GlobalId id : module.globals()) {
    const Function* fn = module[id].body.get();
    if (fn == nullptr) continue;
    for (const BlockId block : fn->blocks()) {
      for (const InstId inst : fn->insts(block)) visit(*fn, inst);
    }
  }
}

IdSet<GlobalId> closure(const Graph& graph, std::vector<GlobalId> open) {
  IdSet<GlobalId> seen;
  while (!open.empty()) {
    const GlobalId id = open.back();
    open.pop_back();
    if (const auto edges = graph.find(id); seen.insert(id) && edges != graph.end())
      open.insert(open.end(), edges->second.begin(), edges->second.end());
  }
  return seen;
}

}  // namespace

ModuleComparison::ModuleComparison(Module& source, Module& target, ProofCache* cache)
    : source_(source), target_(target), globals_(source, target), cache_(cache) {
  describe_library_functions(source, target);
  for (const GlobalId id : source.globals()) {
    for (const Value constant : {source[id].initializer, source[id].personality})
      add_mentions(source, constant, mentions_[id]);
  }
  for_each_instruction(source, [&](const Function& fn, InstId inst) {
    for (const Value operand : fn.operands(inst)) add_mentions(source, operand, mentions_[fn.id()]);
  });
  for (const auto& [user, mentioned] : mentions_) {
    for (const GlobalId id : mentioned) {
      if (id != user) users_[id].push_back(user);
    }
  }
}

std::string ModuleComparison::name_of(GlobalId source) const {
  return source_[source].name.empty() ? print_constant(source_, source)
                                      : "@" + std::string(source_[source].name);
}

const Function* ModuleComparison::twin_body(GlobalId source) const {
  return source_[source].body ? target_[globals_.twin(Side::kSource, source)].body.get() : nullptr;
}

// Whether it can be called with any arguments.
bool ModuleComparison::is_entry_point(GlobalId source) const {
  return globals_.usage(Side::kSource, source).escapes &&
         globals_.usage(Side::kTarget, globals_.twin(Side::kSource, source)).escapes;
}

bool ModuleComparison::is_skipped(GlobalId source) const {
  return skips_identical_ && are_identical({*source_[source].body, *twin_body(source), globals_});
}

IdSet<GlobalId> ModuleComparison::needed_for(std::span<const std::string> names) const {
  std::vector<GlobalId> roots;
  std::ranges::copy_if(source_.globals(), std::back_inserter(roots), [&](GlobalId id) {
    return names.empty() || std::ranges::any_of(names, [&](const std::string& name) {
             return name_of(id) == name || name_of(id) == "@" + name;
           });
  });
  return closure(mentions_, roots);
}

// A proof that has relied on two functions being twins is made again when they are separated.
void ModuleComparison::prove_internal_functions(const IdSet<GlobalId>& needed,
                                                std::span<const Options> options, unsigned parallel) {
  for (IdSet<GlobalId> stale = needed;;) {
    std::vector<GlobalId> open;
    std::ranges::copy_if(source_.globals(), std::back_inserter(open), [&](GlobalId id) {
      return stale.contains(id) && needed.contains(id) && twin_body(id) != nullptr && !is_entry_point(id) &&
             !is_skipped(id);
    });
    std::vector<GlobalId> failed;
    bool is_late = false;
    run_isolated({.count = open.size() * options.size(),
                  .parallel = parallel,
                  .seconds =
                      [&](size_t) {
                        is_late = is_late_ && is_late_();
                        return options[0].timeout;
                      },
                  .prove =
                      [&](size_t job) {
                        const GlobalId id = open[job / options.size()];
                        if (is_late) return Verdict::undecided("timeout");
                        return prove_pair({*source_[id].body, *twin_body(id), globals_},
                                          options[job % options.size()], cache_);
                      },
                  .report =
                      [&](size_t job, const Verdict& verdict) {
                        const GlobalId id = open[job / options.size()];
                        if (std::ranges::count(failed, id) != 0) return;
                        internal_verdicts_[id] = verdict;
                        if (!verdict.holds()) failed.push_back(id);
                      }});
    if (failed.empty()) return;
    for (const GlobalId id : failed) globals_.separate(id);
    stale = closure(users_, failed);
  }
}

std::vector<ModuleComparison::Item> ModuleComparison::items(std::span<const Options> options,
                                                            unsigned parallel,
                                                            std::span<const std::string> names) {
  if (std::optional<Verdict> verdict = compare_module_headers(source_, target_); verdict && names.empty())
    return {{.name = "the module", .verdict = verdict}};
  const IdSet<GlobalId> needed = needed_for(names);
  prove_internal_functions(needed, options, parallel);
  const auto exported = [](const Module& module, std::string_view name) {
    const GlobalId id = name.empty() ? GlobalId() : module.find_global(name);
    return id && !module[id].has_local_linkage() ? id : GlobalId();
  };
  std::vector<Item> items;
  for (const GlobalId id : source_.globals()) {
    Item item{.name = name_of(id)};
    if (!source_[id].has_local_linkage()) {
      const GlobalId namesake =
          source_[id].name.empty() ? globals_.twin(Side::kSource, id) : exported(target_, source_[id].name);
      item.verdict = compare_exported(source_, id, target_, namesake, globals_);
    }
    const auto internal = internal_verdicts_.find(id);
    if (internal != internal_verdicts_.end() && !internal->second.holds() &&
        (!names.empty() || !users_.contains(id))) {
      item.verdict = internal->second;
      item.verdict->counterexample.reset();
      if (item.verdict->kind == Verdict::Kind::kWrong)
        item.verdict->detail =
            "it is internal, so only its callers can tell whether this matters: " + item.verdict->detail;
      item.verdict->kind = Verdict::Kind::kUndecided;
    }
    const bool is_wrong = item.verdict && item.verdict->kind == Verdict::Kind::kWrong;
    if (item.verdict) items.push_back(item);
    if (is_wrong || twin_body(id) == nullptr || !needed.contains(id) || is_skipped(id)) continue;
    items.push_back({item.name, source_[id].body.get(), twin_body(id)});
    if (internal != internal_verdicts_.end() && options.size() == 1) items.back().verdict = internal->second;
  }
  for (const GlobalId id : target_.globals()) {
    const GlobalId twin = globals_.twin(Side::kTarget, id);
    std::optional<Verdict> verdict;
    if (target_[id].has_local_linkage()) {
      verdict = compare_internal(source_, twin, target_, id, globals_);
    } else if (!twin && !exported(source_, target_[id].name)) {
      verdict = compare_exported(source_, {}, target_, id, globals_);
    }
    if (verdict) items.push_back({.name = print_constant(target_, id), .verdict = verdict});
  }
  return items;
}

}  // namespace theriac::refine
