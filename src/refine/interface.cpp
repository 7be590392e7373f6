#include "refine/interface.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/library.h"
#include "refine/attempt.h"
#include "refine/encode/attributes.h"

namespace theriac::refine {
namespace {

using enum Verdict::Kind;

constexpr std::string_view kConstructors = "llvm.global_ctors";
// An entry of the list of constructors has a priority, a function and some data.
constexpr uint64_t kConstructorPosition = 1;

// Keeps the first of the worst differences.
class Differences {
 public:
  explicit Differences(Place place) : place_(std::move(place)) {}

  void add(bool differs, Verdict::Kind kind, std::string what) {
    if (differs && (!worst_ || kind > worst_->kind)) worst_ = {kind, std::move(what), place_};
  }
  void add_changed(const std::vector<Feature>& before, const std::vector<Feature>& after, Verdict::Kind kind,
                   std::string_view where) {
    std::vector<Feature> changed;
    std::ranges::set_symmetric_difference(before, after, std::back_inserter(changed));
    if (!changed.empty()) add(true, kind, fmt::format("`{}` differs{}", changed[0].name, where));
  }
  std::optional<Verdict> worst() const { return worst_; }

 private:
  Place place_;
  std::optional<Verdict> worst_;
};

std::string slot_name(uint32_t slot) {
  return slot == kFunctionSlot ? ""
         : slot == kResultSlot ? " on the result"
                               : fmt::format(" on parameter {}", slot - kResultSlot);
}

void compare_abi(const Attributes& before, const Attributes& after, uint32_t slot, Differences& differences) {
  differences.add_changed(before.treated_as(Treatment::kAbi), after.treated_as(Treatment::kAbi), kWrong,
                          slot_name(slot));
  differences.add_changed(before.treated_as(Treatment::kKept), after.treated_as(Treatment::kKept), kUndecided,
                          slot_name(slot));
  differences.add(before.has(Attribute::kByVal) && before.copy_align() != after.copy_align(), kUndecided,
                  "the alignment of `byval` differs" + slot_name(slot));
}

// For an attribute that forbids callers something, so that dropping it is a promise.
void require_kept(const AttributeSet& before, const AttributeSet& after, Attribute attribute,
                  Differences& differences) {
  differences.add(before.has(attribute) && !after.has(attribute), kUndecided,
                  fmt::format("it has lost `{}`", attribute_name(attribute)));
}

size_t count_noduplicate_calls(const Function& fn) {
  size_t count = 0;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block))
      count += is_call_like(fn[id].op) && CallRef(fn, id).has(Attribute::kNoDuplicate) ? 1 : 0;
  }
  return count;
}

// Nothing checks what a declaration promises, so the target may not promise more.
void compare_declarations(const Module& source, AttributeListId old_list, const Module& target,
                          AttributeListId new_list, const Global& after, Differences& differences) {
  for (uint32_t slot = 0; slot < parameter_slot(target.types[after.value_type].members.size()); ++slot) {
    const Attributes old(source, source.attributes.at(old_list, slot));
    const Attributes now(target, target.attributes.at(new_list, slot));
    compare_abi(old, now, slot, differences);
    for (const Attribute restraint : {Attribute::kConvergent, Attribute::kNoBuiltin, Attribute::kNoDuplicate})
      require_kept(old.set, now.set, restraint, differences);
    Attributes both = old;
    both.add(now);
    for (const Feature& feature : now.features) {
      const std::optional<Treatment> treatment = find_treatment(Category::kAttribute, feature.name);
      const bool is_implied =
          std::ranges::count(old.features, feature) != 0 ||
          (feature.name == attribute_name(Attribute::kMustProgress) && old.has(Attribute::kWillReturn)) ||
          (both.set == old.set && old.find(feature.name) &&
           (feature.name == "memory" || feature.name == "captures"));
      differences.add((treatment == Treatment::kModelled || treatment == Treatment::kClaim) && !is_implied,
                      kUndecided,
                      fmt::format("nothing justifies the new `{}`{} of the {}", feature.name, slot_name(slot),
                                  after.is_definition ? "replaceable definition" : "declaration"));
    }
  }
}

// The instruction with which a constructor or destructor starts to do something, if it is known.
std::optional<Site> first_instruction(const Module& module, Value entry) {
  const std::span<const Value> fields =
      entry.is_pooled() ? module.constants[entry].operands : std::span<const Value>();
  if (fields.size() <= kConstructorPosition || !fields[kConstructorPosition].is_global()) return std::nullopt;
  const GlobalId id = fields[kConstructorPosition].global();
  const Function* fn = module.is_interposable(id) ? nullptr : module[id].body.get();
  return fn == nullptr ? std::nullopt : std::optional(Site{fn, fn->first(fn->entry())});
}

// The lists of constructors, destructors and used globals.
void compare_lists(const Module& source, const Global& before, const Module& target, const Global& after,
                   const GlobalMap& globals, Differences& differences) {
  const auto entries = [](const Module& module, Value list) {
    const std::span<const Value> all =
        list.is_pooled() ? module.constants[list].operands : std::span<const Value>();
    std::vector<Value> kept;
    std::ranges::copy_if(all, std::back_inserter(kept), [&](Value entry) {
      const std::optional<Site> first = first_instruction(module, entry);
      return !first || (*first->fn)[first->inst].op != Opcode::kRet;
    });
    return kept;
  };
  const std::vector<Value> old = entries(source, before.initializer);
  const std::vector<Value> now = entries(target, after.initializer);
  const auto are_same = [&](Value a, Value b) { return globals.are_same(a, b); };
  const auto remains = [&](Value entry) {
    return std::ranges::any_of(now, [&](Value other) { return are_same(entry, other); });
  };
  const auto calls_outside = [&](Value entry) {
    const std::optional<Site> first = first_instruction(source, entry);
    if (!first || (*first->fn)[first->inst].op != Opcode::kCall) return false;
    const CallRef call(*first->fn, first->inst);
    return call.callee() && !source[call.callee()].is_definition && call.memory() == MemoryEffects() &&
           !source[call.callee()].name.starts_with("__") &&
           library_function(*first->fn, first->inst) == Library::kNone;
  };
  differences.add(now.empty() && std::ranges::any_of(old, calls_outside), kWrong,
                  "a function of this list no longer runs");
  // An optimizer may run a constructor itself, and put its effects into initializers.
  const bool is_set = before.name.ends_with("used");
  differences.add(is_set ? !std::ranges::all_of(old, remains) : !std::ranges::equal(old, now, are_same),
                  kUndecided, "the list differs");
}

// Whether two initializers surely give different bytes.
bool surely_differ(Module& source, Value a, Module& target, Value b) {
  const ConstantPool& first = source.constants;
  const ConstantPool& second = target.constants;
  if (first.is_undef_or_poison(a) || (first.is_zero(a) && second.is_zero(b))) return false;
  if (second.is_undef_or_poison(b)) return true;
  if (first.is_integer(a) && second.is_integer(b)) return first.integer_value(a) != second.integer_value(b);
  if (first.float_bits(a) && second.float_bits(b)) return first.float_bits(a) != second.float_bits(b);
  for (uint64_t i = 0; i < source.types[source.type_of_constant(a)].element_count(); ++i) {
    const Value x = source.constants.element(a, i);
    const Value y = target.constants.element(b, i);
    if (x && y && surely_differ(source, x, target, y)) return true;
  }
  return false;
}

void compare_variables(Module& source, GlobalId before_id, Module& target, GlobalId after_id,
                       const GlobalMap& globals, Differences& differences) {
  const Global& before = source[before_id];
  const Global& after = target[after_id];
  const bool has_same_type = are_same_types(source.types, before.value_type, target.types, after.value_type);
  const bool has_constructors = source.find_global(kConstructors) || target.find_global(kConstructors);
  differences.add(!has_same_type, kUndecided, "the type differs");
  differences.add(before.is_constant != after.is_constant, after.is_constant ? kWrong : kUndecided,
                  after.is_constant ? "it has become constant, though other modules may write to it"
                                    : "it is no longer constant");
  const Align old_align = alignment_of(source, before_id);
  const Align new_align = alignment_of(target, after_id);
  differences.add(after.is_definition && new_align < old_align, kWrong,
                  "it has lost alignment on which other modules may rely");
  differences.add(new_align > old_align && (!target.has_exact_definition(after_id) || after.section),
                  after.is_definition ? kUndecided : kWrong,
                  "it has gained alignment that the definition in the program need not have");
  if (!before.initializer || !after.initializer || globals.are_same(before.initializer, after.initializer))
    return;
  const bool is_sure = has_same_type && !has_constructors &&
                       surely_differ(source, before.initializer, target, after.initializer);
  differences.add(true, is_sure ? kWrong : kUndecided, "the initializer differs");
}

std::vector<Feature> kept_attachments(const Module& module, const Global& global) {
  std::vector<Feature> features;
  for (const auto [kind, node] : module.metadata[global.attachments]) {
    const std::string name(module.metadata.name(kind));
    if (require_support(Category::kMetadata, name) != Treatment::kHarmless)
      features.push_back({"!" + name, spelling_of(module, node)});
  }
  std::ranges::sort(features);
  return features;
}

void compare_twins(Module& source, GlobalId before_id, Module& target, GlobalId after_id,
                   const GlobalMap& globals, Differences& differences) {
  const Global& before = source[before_id];
  const Global& after = target[after_id];
  const std::vector<Feature> old = properties_of(source, before);
  const std::vector<Feature> now = properties_of(target, after);
  // Such a definition is only a copy for the optimizer, which drops it in the end.
  const bool drops_copy = before.linkage == Linkage::kAvailableExternally && !after.is_definition;
  for (size_t i = 0; i < old.size(); ++i) {
    const Treatment treatment = require_support(Category::kGlobalProperty, old[i].name);
    const bool is_wrong = treatment == Treatment::kAbi && (before.kind == after.kind || !after.is_definition);
    differences.add(
        old[i] != now[i] && (treatment == Treatment::kAbi || (treatment == Treatment::kKept && !drops_copy)),
        is_wrong ? kWrong : kUndecided, fmt::format("`{}` differs", old[i].name));
  }
  if (before.kind != after.kind) return;
  differences.add(before.is_definition && !after.is_definition && !drops_copy,
                  before.is_discardable() ? kUndecided : kWrong, "the target only declares it");
  differences.add(!before.is_definition && after.is_definition, kUndecided, "only the target defines it");
  if (!drops_copy) {
    differences.add_changed(kept_attachments(source, before), kept_attachments(target, after), kUndecided,
                            "");
    differences.add(!globals.are_same(before.prefix, after.prefix), kUndecided, "the prefix data differs");
  }
  if (before.is_variable()) {
    differences.add(attributes_in(source, source.attributes.function(before.attributes)) !=
                        attributes_in(target, target.attributes.function(after.attributes)),
                    kUndecided, "the attributes differ");
    return compare_variables(source, before_id, target, after_id, globals, differences);
  }
  if (!before.is_function())
    return differences.add(!globals.are_same(before.initializer, after.initializer), kUndecided,
                           "it stands for something else");
  differences.add(after.is_definition && alignment_of(target, after_id) < alignment_of(source, before_id),
                  kUndecided, "it has lost alignment");
  if (!are_same_types(source.types, before.value_type, target.types, after.value_type))
    return differences.add(true, before.is_definition ? kWrong : kUndecided, "the type differs");
  // The linker may pick another body for a definition that is not exact, so this one vouches for nothing.
  if (!target.has_exact_definition(after_id))
    compare_declarations(source, before.attributes, target, after.attributes, after, differences);
}

}  // namespace

std::optional<Verdict> compare_signatures(const Pair& pair) {
  const Module& source = pair.source.module();
  const Module& target = pair.target.module();
  const Global& before = pair.source.global();
  const Global& after = pair.target.global();
  Differences differences(Place{true, after.source_offset});
  if (!are_same_types(source.types, before.value_type, target.types, after.value_type))
    return Verdict{kUndecided, "the two functions have different types", Place{true, after.source_offset}};
  try {
    require_support(Category::kConvention, target.strings[after.calling_convention]);
    // The calls of an internal function are checked against its own module's convention.
    const bool has_only_own_callers =
        pair.globals.spans_two_modules() && !pair.globals.usage(Side::kTarget, pair.target.id()).escapes;
    differences.add(source.strings[before.calling_convention] != target.strings[after.calling_convention] &&
                        !has_only_own_callers,
                    kWrong, "the calling convention differs");
    differences.add(source.strings[before.garbage_collector] != target.strings[after.garbage_collector],
                    kUndecided, "`gc` differs");
    differences.add(before.personality && after.personality &&
                        !pair.globals.are_same(before.personality, after.personality),
                    kUndecided, "the personality function differs");
    for (const Attribute restraint : {Attribute::kNoBuiltin, Attribute::kNoDuplicate})
      require_kept(pair.source.attributes(), pair.target.attributes(), restraint, differences);
    // In two modules, the comparison of the interfaces reports this.
    if (!pair.globals.spans_two_modules() && !target.has_exact_definition(pair.target.id())) {
      compare_declarations(source, pair.source.attribute_list(), target, pair.target.attribute_list(), after,
                           differences);
    }
    differences.add(count_noduplicate_calls(pair.target) > count_noduplicate_calls(pair.source), kUndecided,
                    "the target has more `noduplicate` calls");
    for (const Function* fn : {&pair.source, &pair.target}) {
      for (const Attachment attachment : fn->module().metadata[fn->global().attachments])
        require_support(Category::kMetadata, fn->module().metadata.name(attachment.kind));
    }
    for (uint32_t slot = 0; slot < parameter_slot(pair.source.argument_count()); ++slot) {
      compare_abi({source, pair.source.attributes(slot)}, {target, pair.target.attributes(slot)}, slot,
                  differences);
    }
  } catch (const Unsupported& unsupported) {
    differences.add(true, kUndecided, verdict_for(unsupported).detail);
  }
  return differences.worst();
}

std::optional<Verdict> compare_exported(Module& source, GlobalId before_id, Module& target, GlobalId after_id,
                                        const GlobalMap& globals) {
  const Global& before = source[before_id];
  const Global& after = target[after_id];
  const Global& either = after_id ? after : before;
  Differences differences(Place{static_cast<bool>(after_id), either.source_offset});
  try {
    if (either.name.starts_with("llvm.")) {
      // LLVM itself decides what an intrinsic's declaration says.
      if (either.is_variable()) compare_lists(source, before, target, after, globals, differences);
    } else if (before_id && after_id) {
      compare_twins(source, before_id, target, after_id, globals, differences);
    } else if (after.is_definition || (before.is_definition && !before.is_discardable())) {
      // The linker may pick even a discardable definition of the target for another module's uses.
      differences.add(true, before_id ? kWrong : kUndecided,
                      before_id ? "the target no longer exports it" : "only the target exports it");
    } else if (before_id && before.comdat) {
      // The linker may keep the target's group, and discard the complete one of another module.
      const GlobalId leader = target.find_global(source.comdats[before.comdat].name);
      differences.add(leader && target[leader].comdat, kUndecided,
                      "the target has dropped it from its comdat");
    }
  } catch (const Unsupported& unsupported) {
    differences.add(true, kUndecided, verdict_for(unsupported).detail);
  }
  return differences.worst();
}

std::optional<Verdict> compare_internal(const Module& source, GlobalId before_id, const Module& target,
                                        GlobalId after_id, const GlobalMap& globals) {
  const Global& before = source[before_id];
  const Global& after = target[after_id];
  Differences differences(Place{true, after.source_offset});
  if (!before_id) {
    const GlobalId namesake = source.find_global(after.name);
    differences.add(
        after.section && target.strings[after.section] != source.strings[source[namesake].section],
        kUndecided, "only the target puts it in this section");
  } else if (globals.usage(Side::kTarget, after_id).escapes) {
    try {
      differences.add_changed(kept_attachments(source, before), kept_attachments(target, after), kUndecided,
                              "");
    } catch (const Unsupported& unsupported) {
      differences.add(true, kUndecided, verdict_for(unsupported).detail);
    }
    differences.add(!globals.are_same(before.prefix, after.prefix), kUndecided, "the prefix data differs");
    differences.add(alignment_of(target, after_id) < alignment_of(source, before_id), kUndecided,
                    "it has lost alignment");
  }
  return differences.worst();
}

std::optional<Verdict> compare_module_headers(const Module& source, const Module& target) {
  if (source.layout().text() != target.layout().text())
    return Verdict::undecided("the two modules have different data layouts");
  if (source.triple != target.triple) return Verdict::undecided("the two modules are for different targets");
  if (source.assembly != target.assembly)
    return Verdict::undecided("the two modules have different `module asm`");
  if (source.semantic_interposition != target.semantic_interposition)
    return Verdict::undecided("only one module has semantic interposition");
  return std::nullopt;
}

}  // namespace theriac::refine
