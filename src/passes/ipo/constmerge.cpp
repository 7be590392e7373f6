// Local constants with the same contents become one, if nobody cares about their addresses.
#include "analysis/references.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

class GlobalReplacer {
 public:
  explicit GlobalReplacer(Module& module) : module_(module) {}

  void add(GlobalId from, GlobalId to) { replacements_[from] = to; }

  void run(BodyReferences& bodies) {
    if (replacements_.empty()) return;
    for (const GlobalId id : module_.globals()) {
      Global& global = module_[id];
      for (Value* value : {&global.initializer, &global.personality, &global.prefix, &global.prologue})
        *value = replaced(*value);
      const auto is_replaced = [&](Reference reference) { return replacements_.contains(reference.target); };
      if (global.body && std::ranges::any_of(bodies[id].references, is_replaced)) replace_in(*global.body);
    }
  }

 private:
  // The reader limits the depth of constants.
  Value replaced(Value value) {
    if (!module_.constants.mentions_global(value)) return value;
    if (const Value known = replacements_.get(value)) return known;
    if (value.is_global()) return value;
    SmallVector<Value> operands(module_.constants[value].operands);
    for (Value& operand : operands) operand = replaced(operand);
    const Value result = module_.constants.with_operands(value, operands);
    return replacements_[value] = result;
  }

  void replace_in(Function& fn) {
    Editor edit(fn);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
          if (fn.operand(id, i).is_constant()) edit.set_operand(id, i, replaced(fn.operand(id, i)));
        }
      }
    }
  }

  Module& module_;
  HashMap<Value, Value> replacements_;
};

// What `llvm.used` lists must keep its symbol.
IdSet<GlobalId> find_pinned(const Module& module) {
  IdSet<GlobalId> pinned;
  for (const std::string_view name : {"llvm.used", "llvm.compiler.used"}) {
    const Value list = module[module.find_global(name)].initializer;
    if (!list.is_pooled()) continue;
    for (Value entry : module.constants[list].operands) {
      while (entry.is_pooled() && !module.constants[entry].operands.empty())
        entry = module.constants[entry].operands[0];
      if (entry.is_global()) pinned.insert(entry.global());
    }
  }
  return pinned;
}

}  // namespace

void run_constmerge(ModuleContext& context) {
  Module& module = context.module;
  const IdSet<GlobalId> pinned = find_pinned(module);
  HashMap<Value, GlobalId> by_contents;
  GlobalReplacer replacer(module);
  std::vector<GlobalId> merged;
  for (const GlobalId id : module.globals()) {
    const Global& global = module[id];
    if (!global.is_constant || !global.has_local_linkage() || global.unnamed_addr != UnnamedAddr::kGlobal ||
        global.address_type != kPtr || global.section || global.comdat || global.other_properties ||
        global.attributes || global.attachments || global.thread_local_mode != ThreadLocal::kNone ||
        !module.has_definitive_initializer(id) || pinned.contains(id))
      continue;
    const auto [first, is_new] = by_contents.insert(global.initializer, id);
    if (is_new || module[*first].align.has_value() != global.align.has_value()) continue;
    module[*first].align = std::max(module[*first].align, global.align);
    replacer.add(id, *first);
    merged.push_back(id);
  }
  replacer.run(context.bodies);
  for (const GlobalId id : merged) context.edit.erase(id);
  context.report.count({"constmerge", "constants merged"}, merged.size());
}

}  // namespace theriac
