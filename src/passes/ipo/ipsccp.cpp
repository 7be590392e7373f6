// Carries constants across the calls of local functions: into a parameter that every call gives the same
// constant, and out of a function that always returns one. A function that gains a constant goes through
// SCCP, which may reveal more.
//
// That is sound because the module sees every call of such a function: see analysis/call_sites.h. An access
// through a parameter may thereby become one to a global, so the function's memory effects are widened to
// match.
//
// Unlike LLVM's pass of this name, this one knows no ranges, and is not optimistic across functions.
#include "analysis/call_sites.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/constant_propagation.h"

namespace theriac {
namespace {

// Each carries constants at least one call further.
constexpr unsigned kMaxRounds = 4;

// Collects values, and tells whether they are all one constant. Poison may be anything.
class CommonConstant {
 public:
  void add(const Module& module, Value value) {
    if (module.constants.is_poison(value)) return;
    // The address of a thread's variable depends on who asks.
    const bool depends_on_thread =
        value.is_global() && module[value.global()].thread_local_mode != ThreadLocal::kNone;
    varies_ |= !value.is_constant() || depends_on_thread || (constant_ && constant_ != value);
    constant_ = value;
  }
  Value get() const { return varies_ ? Value{} : constant_; }

 private:
  Value constant_;
  bool varies_ = false;
};

class Propagation {
 public:
  explicit Propagation(ModuleContext& context)
      : context_(context), module_(context.module), sites_(module_, context.bodies) {}

  void run() {
    for (unsigned round = 0; round < kMaxRounds; ++round) {
      for (const GlobalId id : sites_.functions()) {
        Function& fn = *module_[id].body;
        for (uint32_t i = 0; i < fn.argument_count(); ++i) propagate_argument(fn, i);
        propagate_result(fn);
      }
      if (changed_.empty()) return;
      for (const GlobalId id : std::exchange(changed_, {})) {
        PassContext context(*module_[id].body, context_.report);
        ConstantPropagation(context).run();
      }
      is_changed_.clear();
    }
  }

 private:
  bool is_gone(Caller caller) const {
    const Function& fn = *module_[caller.function].body;
    return fn.is_erased(caller.call);
  }

  void replace_uses(Function& fn, InstId id, Value constant) {
    Editor(fn).replace_uses(id, constant);
    if (is_changed_.insert(fn.id())) changed_.push_back(fn.id());
    context_.report.count({"ipsccp", "arguments and results found constant"});
  }

  void propagate_argument(Function& fn, uint32_t index) {
    const InstId argument = Function::argument(index);
    const AttributeSet& attributes = fn.attributes(parameter_slot(index));
    if (fn[argument].use_count == 0 || attributes.passes_copy() || attributes.has(Attribute::kSwiftError))
      return;
    CommonConstant common;
    for (const Caller caller : sites_[fn.id()]) {
      if (is_gone(caller)) continue;
      const Value value = CallRef(*module_[caller.function].body, caller.call).argument(index);
      if (caller.function != fn.id() || value != argument) common.add(module_, value);
      if (!value.is_constant() && value != argument) return;
    }
    if (!common.get()) return;
    replace_uses(fn, argument, common.get());
    if (module_.types.is_pointer(module_.types.scalar(fn[argument].type))) allow_global_accesses(fn);
  }

  // What the function did through its argument it now does to a fixed address.
  void allow_global_accesses(const Function& fn) {
    const auto widened = [&](AttributeListId list) {
      AttributeSet set = module_.attributes.function(list);
      set.memory = set.memory | MemoryEffects::on_globals(set.memory.in(MemoryRegion::kArgument));
      return module_.attributes.with(list, kFunctionSlot, set);
    };
    module_[fn.id()].attributes = widened(module_[fn.id()].attributes);
    for (const Caller caller : sites_[fn.id()]) {
      if (is_gone(caller)) continue;
      Function& user = *module_[caller.function].body;
      CallSite site = CallRef(user, caller.call).site();
      site.attributes = widened(site.attributes);
      Editor(user).set_call_site(caller.call, site);
    }
  }

  void propagate_result(const Function& fn) {
    if (fn.result_type() == kVoid) return;
    CommonConstant common;
    for (const BlockId block : fn.blocks()) {
      if (fn[fn.terminator(block)].op == Opcode::kRet)
        common.add(module_, ReturnRef(fn, fn.terminator(block)).value());
    }
    if (!common.get()) return;
    for (const Caller caller : sites_[fn.id()]) {
      Function& user = *module_[caller.function].body;
      if (!is_gone(caller) && user[caller.call].use_count != 0) replace_uses(user, caller.call, common.get());
    }
  }

  ModuleContext& context_;
  Module& module_;
  CallSites sites_;
  std::vector<GlobalId> changed_;
  IdSet<GlobalId> is_changed_;
};

}  // namespace

void run_ipsccp(ModuleContext& context) { Propagation(context).run(); }

}  // namespace theriac
