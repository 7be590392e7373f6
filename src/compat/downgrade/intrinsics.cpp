// Gives intrinsics the names and parameters that they used to have, or does their work without them.
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "compat/downgrade/steps.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/targets.h"

namespace theriac {
namespace {

// The position of the pointer among the arguments of a masked access.
uint32_t pointer_position(const Type& function) { return function.element == kVoid ? 1 : 0; }

std::optional<std::string> library_name(const Module& module, const Type& type, const NewIntrinsic& entry) {
  const bool has_pair = entry.older_form == OlderForm::kLibraryCallWithPointer;
  const std::span<const TypeId> results =
      has_pair ? module.types[type.element].members : std::span(&type.element, 1);
  if (results.size() != (has_pair ? 2 : 1) || type.members.empty() || type.members[0] != results[0])
    return std::nullopt;
  const TypeId number = results[0];
  const auto is_c_type = [&](TypeId other) { return other == number || other == kI32; };
  const bool is_long_double = number == float_type(FloatFormat::kX87) ||
                              (number == float_type(FloatFormat::kQuad) && !module.triple.starts_with("x86"));
  if (!std::ranges::all_of(type.members, is_c_type) || !is_c_type(results.back()) ||
      (number != kFloat && number != kDouble && !is_long_double))
    return std::nullopt;
  return std::string(entry.name) + (number == kFloat ? "f" : is_long_double ? "l" : "");
}

// Whether each call of the intrinsic can become one instruction of x86's BMI2.
bool fits_bmi(const Module& module, const Global& intrinsic) {
  const TypeId type = module.types[intrinsic.value_type].element;
  if (!Triple(module.triple).has_architecture(" x86_64* amd64 ") || (type != kI32 && type != kI64))
    return false;
  const Value callee = module.find_global(intrinsic.name);
  const auto calls_it = [&](const Function& fn) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (is_call_like(fn[id].op) && fn.operand(id, 0) == callee) return true;
      }
    }
    return false;
  };
  return std::ranges::none_of(module.globals(), [&](GlobalId id) {
    const Function* fn = module[id].body.get();
    if (fn == nullptr) return false;
    const std::string_view features =
        module.attributes.find(fn->attributes(), "target-features").value_or("");
    return features.find("+bmi2") == std::string_view::npos && calls_it(*fn);
  });
}

class IntrinsicDowngrader {
 public:
  IntrinsicDowngrader(Module& module, LlvmVersion version) : module_(module), version_(version) {}

  void run() {
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_[id];
      if (!global.is_function() || global.erased) continue;
      const NewIntrinsic* entry =
          find_new_intrinsic(global.name, module_.types[global.value_type].members.size());
      if (entry != nullptr && version_ < entry->since && has_older_form(module_, global, *entry))
        outdated_.emplace_back(id, entries_.grow_to(id) = entry);
    }
    if (outdated_.empty()) return;
    for (const GlobalId id : module_.globals()) {
      if (module_[id].body && !module_[id].erased) rewrite_calls(*module_[id].body);
    }
    for (const auto& [id, entry] : outdated_) rewrite_declaration(id, *entry);
    module_.settle_globals();
  }

 private:
  void rewrite_calls(Function& fn) {
    Editor edit(fn);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (fn[id].op != Opcode::kCall || !fn.operand(id, 0).is_global()) continue;
        if (const NewIntrinsic* entry = entries_.get(fn.operand(id, 0).global()))
          rewrite_call(edit, id, *entry);
      }
    }
  }

  void rewrite_call(Editor& edit, InstId id, const NewIntrinsic& entry) {
    const Function& fn = edit.function();
    const CallRef call(fn, id);
    const Type& type = module_.types[call.site().function_type];
    switch (entry.older_form) {
      case OlderForm::kSized: return insert_argument(edit, id, 0, object_size(fn, call.argument(0)));
      case OlderForm::kAligned: {
        const uint32_t pointer = pointer_position(type);
        const AttributeSet& set = call.site_attributes(parameter_slot(pointer));
        const uint64_t bytes = set.has_align ? std::min<uint64_t>(set.align.bytes(), 1U << 30) : 1;
        return insert_argument(edit, id, pointer + 1,
                               module_.constants.integer(kI32, static_cast<int64_t>(bytes)));
      }
      case OlderForm::kLibraryCall:
        return edit.set_operand(
            id, 0, library_function(module_[fn.operand(id, 0).global()], entry, call.site().function_type));
      case OlderForm::kLibraryCallWithPointer: return edit.replace(id, call_with_pointer(edit, id, entry));
      case OlderForm::kComparisons: return edit.replace(id, three_way_comparison(edit, id));
      case OlderForm::kFirstArgument: return edit.replace(id, call.argument(0));
      case OlderForm::kNothing: return edit.erase(id);
      default: return;
    }
  }

  // The size for a lifetime marker, where -1 means the whole object.
  Value object_size(const Function& fn, Value object) {
    int64_t size = -1;
    if (const InstId alloca = fn.as(Opcode::kAlloca, object)) {
      const Type& type = module_.types[fn[alloca].allocation().type];
      if (type.has_fixed_size() && module_.constants.unsigned_value(fn.operand(alloca, 0)) == 1U)
        size = static_cast<int64_t>(type.alloc_size());
    }
    return module_.constants.integer(kI64, size);
  }

  static Value three_way_comparison(Editor& edit, InstId id) {
    const Function& fn = edit.function();
    const bool is_signed = intrinsic_of(fn, id) == Intrinsic::kSCmp;
    Builder build(edit, id);
    // Freezing keeps two uses of an undefined operand from disagreeing.
    const Value left = build.freeze(fn.operand(id, 1));
    const Value right = build.freeze(fn.operand(id, 2));
    const auto test = [&](Predicate predicate) {
      return build.cast(Opcode::kZExt, build.compare(predicate, left, right), fn[id].type);
    };
    const Value above = test(is_signed ? Predicate::kSgt : Predicate::kUgt);
    return build.binary(Opcode::kSub, above, test(is_signed ? Predicate::kSlt : Predicate::kUlt));
  }

  GlobalId library_function(const Global& intrinsic, const NewIntrinsic& entry, TypeId type) {
    const std::string name = *library_name(module_, module_.types[intrinsic.value_type], entry);
    return module_.find_or_create({.name = name,
                                   .kind = GlobalKind::kFunction,
                                   .address_type = intrinsic.address_type,
                                   .value_type = type});
  }

  Value call_with_pointer(Editor& edit, InstId id, const NewIntrinsic& entry) {
    const Function& fn = edit.function();
    const TypeId pair = fn[id].type;
    const std::span<const TypeId> results = module_.types[pair].members;
    const Align align = module_.types[results[1]].abi_align;
    const InstId slot = Builder(edit, fn.first(fn.entry())).allocate(results[1], align);
    const TypeId type = module_.types.function(results[0], std::array{results[0], fn[slot].type});
    const GlobalId callee = library_function(module_[fn.operand(id, 0).global()], entry, type);
    Builder build(edit, id);
    const CallInfo info{module_.call_sites.intern({type})};
    const Value first = build.insert({.op = Opcode::kCall, .type = results[0], .extra = info.pack()},
                                     {callee, fn.operand(id, 1), slot});
    const Value half = build.insert_value(module_.constants.poison(pair), first, 0);
    return build.insert_value(half, build.load(results[1], slot, align), 1);
  }

  TypeId with_parameter(TypeId function, uint32_t position, TypeId parameter) {
    SmallVector<TypeId> parameters(module_.types[function].members);
    parameters.insert(parameters.begin() + position, parameter);
    return module_.types.function(module_.types[function].element, parameters);
  }

  AttributeListId with_parameter(AttributeListId list, uint32_t position, const AttributeSet& set) {
    SmallVector<AttributeSetId> slots(module_.attributes[list]);
    slots.resize(std::max<size_t>(slots.size(), parameter_slot(position)));
    slots.insert(slots.begin() + parameter_slot(position), module_.attributes.intern(set));
    return module_.attributes.intern(std::span<const AttributeSetId>(slots));
  }

  void insert_argument(Editor& edit, InstId id, uint32_t position, Value argument) {
    const Function& fn = edit.function();
    CallSite site = module_.call_sites[fn[id].call().site];
    if (position > 0) {
      // The alignment moves from the pointer into the new argument.
      AttributeSet pointer = module_.attributes.parameter(site.attributes, position - 1);
      pointer.has_align = false;
      pointer.align = {};
      site.attributes = module_.attributes.with(site.attributes, parameter_slot(position - 1), pointer);
    }
    site.function_type = with_parameter(site.function_type, position, fn.type_of(argument));
    site.attributes = with_parameter(site.attributes, position, {});
    SmallVector<Value> operands(fn.operands(id));
    operands.insert(operands.begin() + 1 + position, argument);
    edit.set_operands(id, operands);
    edit.set_call_site(id, site);
  }

  void rewrite_declaration(GlobalId id, const NewIntrinsic& entry) {
    Global& global = module_[id];
    const auto add_parameter = [&](uint32_t position, TypeId type) {
      global.value_type = with_parameter(global.value_type, position, type);
      global.attributes = with_parameter(global.attributes, position, {.flags = {Attribute::kImmArg}});
    };
    switch (entry.older_form) {
      case OlderForm::kUnmangled: return rename(id, "llvm." + std::string(entry.name));
      case OlderForm::kExperimental:
        return rename(id, "llvm.experimental" + std::string(global.name.substr(global.name.find('.'))));
      case OlderForm::kX86Bmi:
        return rename(id, "llvm.x86.bmi." + std::string(entry.name) +
                              (module_.types[global.value_type].element == kI32 ? ".32" : ".64"));
      case OlderForm::kSized: return add_parameter(0, kI64);
      case OlderForm::kAligned:
        return add_parameter(pointer_position(module_.types[global.value_type]) + 1, kI32);
      default: return module_.erase_global(id);
    }
  }

  // If that name is declared too, the calls of both now mean the same declaration.
  void rename(GlobalId id, const std::string& name) {
    if (module_.find_global(name)) module_[id].is_implicit = true;
    module_[id].name = module_.keep(name);
  }

  Module& module_;
  LlvmVersion version_;
  std::vector<std::pair<GlobalId, const NewIntrinsic*>> outdated_;
  IdVector<GlobalId, const NewIntrinsic*> entries_;
};

}  // namespace

bool has_older_form(const Module& module, const Global& intrinsic, const NewIntrinsic& entry) {
  const Type& type = module.types[intrinsic.value_type];
  if (intrinsic.is_implicit) return false;
  switch (entry.older_form) {
    case OlderForm::kNone: return false;
    case OlderForm::kUnmangled: return intrinsic.name.ends_with(".p0");
    case OlderForm::kLibraryCall:
    case OlderForm::kLibraryCallWithPointer: {
      const std::optional<std::string> name = library_name(module, type, entry);
      return name && !module[module.find_global(*name)].has_local_linkage();
    }
    case OlderForm::kX86Bmi: return intrinsic.intrinsic != Intrinsic::kNone && fits_bmi(module, intrinsic);
    case OlderForm::kComparisons:
    case OlderForm::kFirstArgument: return intrinsic.intrinsic != Intrinsic::kNone;
    case OlderForm::kNothing: return type.element == kVoid;
    default: return !type.variadic;
  }
}

void downgrade_intrinsics(Module& module, LlvmVersion version) { IntrinsicDowngrader(module, version).run(); }

}  // namespace theriac
