// Looks at every use of each local variable. If its address goes nowhere, one that never changes becomes
// a constant, and one that is never read loses its stores.
#include "analysis/call_sites.h"
#include "analysis/references.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// Address computations that are followed from a variable.
constexpr int kMaxAddressDepth = 8;

struct Usage {
  bool is_candidate = false;
  bool is_read = false;
  bool is_changed = false;
  std::vector<Caller> writes;
};

class UsageFinder {
 public:
  UsageFinder(Module& module, BodyReferences& bodies) : module_(module), usage_(module.global_id_limit()) {
    bool has_candidate = false;
    for (const GlobalId id : module.globals()) {
      const Global& global = module[id];
      has_candidate |= usage_[id].is_candidate = global.has_local_linkage() && !global.is_constant &&
                                                 !global.section && module.has_definitive_initializer(id);
    }
    if (!has_candidate) return;
    ReferenceFinder finder;
    std::vector<Reference> references;
    for (const GlobalId id : module.globals()) {
      finder.scan_header(module, id, references);
      const auto is_candidate = [&](Reference reference) { return usage_[reference.target].is_candidate; };
      if (module[id].body && std::ranges::any_of(bodies[id].references, is_candidate)) scan(*module[id].body);
    }
    for (const Reference reference : references) usage_[reference.target].is_candidate = false;
  }

  const Usage& operator[](GlobalId id) const { return usage_[id]; }

 private:
  // The variable that the value points into.
  GlobalId variable_of(const Function& fn, Value value) const {
    for (int depth = 0; depth < kMaxAddressDepth; ++depth) {
      if (value.is_global()) return usage_[value.global()].is_candidate ? value.global() : GlobalId{};
      if (fn.op_of(value) == Opcode::kGetElementPtr) {
        value = GepRef(fn, value).base();
      } else if (value.is_pooled() && module_.constants[value].op == Opcode::kGetElementPtr) {
        value = module_.constants[value].operands[0];
      } else {
        break;
      }
    }
    return {};
  }

  void scan(const Function& fn) {
    const bool is_fixed = is_off_limits(fn);
    for (const BlockId block : fn.blocks()) {
      for (InstId id = fn.first(block); id; id = fn.next(id)) {
        const std::span<const Value> operands = fn.operands(id);
        for (uint32_t i = 0; i < operands.size(); ++i) {
          if (const GlobalId variable = variable_of(fn, operands[i])) {
            usage_[variable].is_candidate = !is_fixed && note_use(fn, id, i, variable);
          } else if (operands[i].is_pooled() && module_.constants.mentions_global(operands[i])) {
            give_up_on(operands[i]);
          }
        }
      }
    }
  }

  void give_up_on(Value constant) {
    std::vector<Reference> references;
    ReferenceFinder().scan_constant(module_.constants, constant, references);
    for (const Reference reference : references) usage_[reference.target].is_candidate = false;
  }

  // Returns false if the address may go somewhere.
  bool note_use(const Function& fn, InstId id, uint32_t position, GlobalId variable) {
    Usage& usage = usage_[variable];
    const Inst& inst = fn[id];

    if (inst.op == Opcode::kGetElementPtr)
      return position == GepRef::kBase && fn.types().is_pointer(inst.type) && variable_of(fn, id);
    if (const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn, id)) {
      if (call->is_volatile()) return false;
      if (position == MemCpyRef::kSource) return usage.is_read = true;
      if (position != MemIntrinsicRef::kDestination) return false;
      usage.is_changed = true;
    } else {
      if (!is_simple_access(fn, id) || position != AccessRef(fn, id).address_position()) return false;
      if (inst.op == Opcode::kLoad) return usage.is_read = true;
      const StoreRef store(fn, id);
      usage.is_changed |= store.address() != variable || store.value() != module_[variable].initializer;
    }
    usage.writes.push_back({fn.id(), id});
    return true;
  }

  Module& module_;
  IdVector<GlobalId, Usage> usage_;
};

// A leak checker looks for the pointers in variables.
bool may_hold_pointer(const Module& module, std::span<const Caller> writes) {
  return std::ranges::any_of(writes, [&](Caller write) {
    const Function& fn = *module[write.function].body;
    const std::optional<StoreRef> store = as<StoreRef>(fn, write.call);
    return store && store->value().is_local() && store->type() == kPtr;
  });
}

}  // namespace

void run_globalopt(ModuleContext& context) {
  Module& module = context.module;
  const UsageFinder usages(module, context.bodies);
  for (const GlobalId id : module.globals()) {
    const Usage& usage = usages[id];
    if (!usage.is_candidate ||
        (usage.is_changed && (usage.is_read || may_hold_pointer(module, usage.writes))))
      continue;
    for (const Caller write : usage.writes) Editor(*module[write.function].body).erase(write.call);
    module[id].is_constant = true;
    context.report.count({"globalopt", "variables made constant"});
  }
}

}  // namespace theriac
