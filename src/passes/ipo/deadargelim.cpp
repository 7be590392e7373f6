// Removes the parameters that a local function never uses, and the result that no caller uses.
#include "analysis/call_sites.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace {

class SignatureTrimmer {
 public:
  SignatureTrimmer(Module& module, GlobalId id, std::span<const Caller> callers)
      : module_(module), fn_(*module[id].body), callers_(callers) {}

  // Returns how many parameters and results went.
  size_t run() {
    if (!may_change()) return 0;
    drops_result_ = fn_.result_type() != kVoid && std::ranges::all_of(callers_, [&](Caller caller) {
                      return body_of(caller)[caller.call].use_count == 0;
                    });
    for (uint32_t i = fn_.argument_count(); i-- > 0;) {
      if (is_dead(i)) dead_.push_back(i);
    }
    if (dead_.empty() && !drops_result_) return 0;

    const Global& global = module_[fn_.id()];
    SmallVector<TypeId> parameters(module_.types[global.value_type].members);
    for (const uint32_t index : dead_) parameters.erase(parameters.begin() + index);
    const TypeId type = module_.types.function(drops_result_ ? kVoid : fn_.result_type(), parameters);
    for (const Caller caller : callers_) trim_call(body_of(caller), caller.call, type);
    trim_body();
    ModuleEditor(module_).retype_function(fn_.id(), type, trimmed(global.attributes));
    return dead_.size() + (drops_result_ ? 1 : 0);
  }

 private:
  Function& body_of(Caller caller) const { return *module_[caller.function].body; }

  // `allocsize` names parameters by their positions, and `allockind` describes the result.
  bool may_change() const {
    const auto describes_signature = [&](const AttributeSet& set) {
      return set.size_arguments || module_.attributes.find(set, "allockind");
    };
    const std::span<const Attachment> attachments = module_.metadata[fn_.global().attachments];
    if (module_.types[fn_.global().value_type].variadic || describes_signature(fn_.attributes()) ||
        std::ranges::any_of(
            attachments, [&](Attachment entry) { return module_.metadata.name(entry.kind) == "callback"; }))
      return false;
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
      if (fn_.attributes(parameter_slot(i)).has_any({Attribute::kInAlloca, Attribute::kPreallocated}))
        return false;
    }
    return std::ranges::none_of(callers_, [&](Caller caller) {
      const CallRef call(body_of(caller), caller.call);
      return call.has_bundles() || describes_signature(call.site_attributes(kFunctionSlot));
    });
  }

  // Passing a parameter on in its own place, to the function itself, is no use.
  bool is_dead(uint32_t index) const {
    const InstId argument = Function::argument(index);
    const auto passed_on = std::ranges::count_if(callers_, [&](Caller caller) {
      return caller.function == fn_.id() && CallRef(fn_, caller.call).argument(index) == argument;
    });
    return fn_[argument].use_count == passed_on &&
           !fn_.attributes(parameter_slot(index)).has(Attribute::kSwiftError);
  }

  AttributeListId trimmed(AttributeListId list) const {
    AttributePool& pool = module_.attributes;
    SmallVector<AttributeSetId> slots(pool[list]);
    for (const uint32_t index : dead_) {
      if (parameter_slot(index) < slots.size()) slots.erase(slots.begin() + parameter_slot(index));
    }
    for (size_t slot = kResultSlot; drops_result_ && slot < slots.size(); ++slot) {
      AttributeSet set = slot == kResultSlot ? AttributeSet{} : pool[slots[slot]];
      set.remove(Attribute::kReturned);
      slots[slot] = pool.intern(set);
    }
    return pool.intern(std::span<const AttributeSetId>(slots));
  }

  void trim_call(Function& caller, InstId call, TypeId type) const {
    Editor edit(caller);
    SmallVector<Value> operands(caller.operands(call));
    for (const uint32_t index : dead_) operands.erase(operands.begin() + argument_position(index));
    CallSite site = module_.call_sites[caller[call].call().site];
    site.function_type = type;
    site.attributes = trimmed(site.attributes);
    Operation operation = caller[call].operation();
    operation.extra = CallInfo{module_.call_sites.intern(site), caller[call].call().tail}.pack();
    if (drops_result_) {
      if (caller.has_records()) edit.replace_uses(call, module_.constants.poison(operation.type));
      operation = {operation.op, kVoid, Flags::kNone, operation.extra};
      edit.set_name(call, {});
      const bool distrusts_types = distrusts_callee_types(caller, call);
      edit.set_attachments(call, {});
      if (distrusts_types) distrust_callee_types(edit, call);
    }
    edit.set_operands(call, operands);
    edit.set_operation(call, operation);
  }

  void trim_body() const {
    Editor edit(fn_);
    for (const BlockId block : fn_.blocks()) {
      if (drops_result_ && fn_[fn_.terminator(block)].op == Opcode::kRet)
        edit.set_operands(fn_.terminator(block), {});
    }
    for (const uint32_t index : dead_) edit.remove_argument(index);
  }

  Module& module_;
  Function& fn_;
  std::span<const Caller> callers_;
  SmallVector<uint32_t> dead_;  // descending
  bool drops_result_ = false;
};

}  // namespace

void run_deadargelim(ModuleContext& context) {
  const CallSites sites(context.module, context.bodies);
  for (const GlobalId id : sites.functions())
    context.report.count({"deadargelim", "parameters and results removed"},
                         SignatureTrimmer(context.module, id, sites[id]).run());
}

}  // namespace theriac
