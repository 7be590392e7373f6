#include "blame/change.h"

#include "api/theriac.h"
#include "compat/strip_debug_info.h"
#include "ir/module_editor.h"
#include "link/linker.h"
#include "refine/isolation.h"
#include "refine/modules.h"
#include "refine/prove.h"
#include "text/printer.h"

namespace theriac::blame {
namespace {

void strip_debug_info(Module& module) {
  for (const GlobalId id : module.globals()) {
    if (module[id].body) erase_debug_info(*module[id].body);
  }
  erase_debug_nodes(module);
  std::erase_if(module.named_metadata,
                [](const NamedMetadata& list) { return list.name != "llvm.errno.tbaa"; });
}

void export_global(Global& global) {
  if (global.has_local_linkage() || global.is_discardable()) global.linkage = Linkage::kExternal;
  global.comdat = {};
}

void make_declaration(Global& global) {
  global.body.reset();
  global.is_definition = false;
  global.linkage = Linkage::kExternal;
  global.comdat = {};
  global.initializer = global.personality = global.prefix = global.prologue = {};
}

void add_globals(const Module& module, Value value, std::vector<GlobalId>& found) {
  if (!value || value.is_local() || !module.constants.mentions_global(value)) return;
  if (value.is_global()) return found.push_back(value.global());
  for (const Value operand : module.constants[value].operands) add_globals(module, operand, found);
}

void keep_only_needed(Module& module, std::vector<GlobalId> open) {
  IdSet<GlobalId> needed;
  while (!open.empty()) {
    const Global& global = module[open.back()];
    const bool is_new = needed.insert(open.back());
    open.pop_back();
    if (!is_new) continue;
    for (const Value part : {global.initializer, global.personality, global.prefix, global.prologue})
      add_globals(module, part, open);
    if (!global.body) continue;
    for (const BlockId block : global.body->blocks()) {
      for (const InstId id : global.body->insts(block)) {
        for (const Value operand : global.body->operands(id)) add_globals(module, operand, open);
      }
    }
  }
  for (const GlobalId id : module.globals()) {
    if (!needed.contains(id)) module.erase_global(id);
  }
  module.settle_globals();
}

// Returns the copy, or none.
GlobalId copy_as(Module& module, const std::string& function, std::string_view name) {
  const GlobalId id = module.find_global(function);
  Function* copy = id && module[id].body ? ModuleEditor(module).clone_function(id, name) : nullptr;
  if (copy == nullptr || copy->global().name != name) return {};
  export_global(module[copy->id()]);
  module.settle_globals();
  return copy->id();
}

}  // namespace

std::unique_ptr<Module> read_text(const std::string& text) {
  std::unique_ptr<Module> module = load({SourceFile("(a module of the optimizer)", text)});
  TaskPool pool(1);
  read_bodies(*module, pool);
  return module;
}

std::optional<Judgement> judge(const Change& change, const refine::Options& options,
                               const std::string& only) {
  if (change.before == change.after) return std::nullopt;
  const std::unique_ptr<Module> source = read_text(change.before);
  const std::unique_ptr<Module> target = read_text(change.after);
  for (Module* side : {source.get(), target.get()}) {
    if (const GlobalId id = only.empty() ? GlobalId() : side->find_global(only)) export_global((*side)[id]);
  }
  refine::ModuleComparison comparison(*source, *target);
  comparison.skip_identical_functions();
  const unsigned cores = TaskPool::available_cores();
  std::vector<refine::ModuleComparison::Item> items =
      comparison.items({&options, 1}, cores, std::span(&only, only.empty() ? 0 : 1));
  std::erase_if(items, [&](const auto& item) { return !only.empty() && item.name != "@" + only; });
  std::optional<Judgement> worst;
  const auto prove = [&](size_t i) {
    return items[i].verdict
               ? *items[i].verdict
               : refine::prove_pair({*items[i].source, *items[i].target, comparison.globals()}, options);
  };
  const auto report = [&](size_t i, const refine::Verdict& verdict) {
    if (!worst || verdict.kind > worst->kind) worst = {items[i].name.substr(1), verdict.kind};
  };
  refine::run_isolated({.count = items.size(),
                        .parallel = cores,
                        .seconds = [&](size_t) { return options.timeout; },
                        .prove = prove,
                        .report = report});
  return worst;
}

std::string extracted(const std::string& module, const std::string& function, bool keeps_callees) {
  const std::unique_ptr<Module> copy = read_text(module);
  const GlobalId id = copy->find_global(function);
  if (!id) return module;
  strip_debug_info(*copy);
  for (const GlobalId other : copy->globals()) {
    Global& global = (*copy)[other];
    if (global.name.empty()) continue;
    // What is left of the module no longer shows all uses of an internal global.
    if (other == id || (global.is_variable() && !global.is_constant)) export_global(global);
    if (other != id && global.body && !keeps_callees) make_declaration(global);
  }
  keep_only_needed(*copy, {id});
  return print_module(*copy);
}

std::optional<std::string> as_pair(const Change& change, const std::string& function) {
  std::vector<std::unique_ptr<Module>> sides;
  const std::unique_ptr<Module> source = read_text(change.before);
  const std::unique_ptr<Module> target = read_text(change.after);
  strip_debug_info(*source);
  strip_debug_info(*target);
  if (!copy_as(*source, function, "src") || !copy_as(*target, function, "tgt")) return std::nullopt;
  // The target refers to the source's globals, wherever the two modules have one of the same name.
  for (const GlobalId id : target->globals()) {
    Global& global = (*target)[id];
    const GlobalId twin = global.name.empty() ? GlobalId() : source->find_global(global.name);
    if (!twin || !global.is_definition || !(global.is_function() || global.is_variable())) continue;
    make_declaration(global);
    export_global((*source)[twin]);
  }
  keep_only_needed(*target, {target->find_global("tgt")});
  for (const Module* side : {source.get(), target.get()})
    sides.push_back(link::load_for_linking({SourceFile("(one side)", print_module(*side))}));
  const link::Linked linked = link::link_modules(std::move(sides), {});
  Module& pair = *linked.module;
  keep_only_needed(pair, {pair.find_global("src"), pair.find_global("tgt")});
  pair.source_filename.reset();
  return print_module(pair);
}

}  // namespace theriac::blame
