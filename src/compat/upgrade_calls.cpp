#include "compat/upgrade_calls.h"

#include <algorithm>
#include <array>
#include <bit>

#include "ir/call.h"
#include "ir/spellings.h"

namespace theriac {
namespace {

constexpr unsigned kMaxCastsOfAlloca = 4;

// The last string in the text of inline assembly.
std::string_view constraints_of(std::string_view assembly) {
  assembly.remove_suffix(1);
  return assembly.substr(assembly.rfind('"') + 1);
}

// The constraints that have an argument, in the order of the arguments.
SmallVector<std::string_view> argument_constraints(std::string_view assembly) {
  SmallVector<std::string_view> found;
  for (std::string_view rest = constraints_of(assembly); !rest.empty();) {
    const std::string_view constraint = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(constraint.size() + 1, rest.size()));
    if (constraint.starts_with("=*") || constraint.find_first_of("=~!") != 0) found.push_back(constraint);
  }
  return found;
}

// How the parameters of an intrinsic have changed.
enum class SignatureChange : uint8_t {
  kNone,
  kDropSize,       // the first one of a lifetime marker
  kDropAlignment,  // of a memory intrinsic or a masked access; it is now an attribute
  kAppendFalse,    // flags were added at the end
};

SignatureChange signature_change(Intrinsic id, size_t parameter_count) {
  if ((id == Intrinsic::kMaskedLoad || id == Intrinsic::kMaskedStore) && parameter_count == 4)
    return SignatureChange::kDropAlignment;
  if (is_lifetime_marker(id) && parameter_count == 2) return SignatureChange::kDropSize;
  if (is_memory_intrinsic(id) && parameter_count == 5) return SignatureChange::kDropAlignment;
  if ((id == Intrinsic::kCtlz || id == Intrinsic::kCttz) && parameter_count == 1)
    return SignatureChange::kAppendFalse;
  if (id == Intrinsic::kObjectSize && (parameter_count == 2 || parameter_count == 3))
    return SignatureChange::kAppendFalse;
  return SignatureChange::kNone;
}

constexpr int alignment_position(Intrinsic id) {
  return id == Intrinsic::kMaskedLoad ? 1 : id == Intrinsic::kMaskedStore ? 2 : 3;
}

// Applies the change to a list with one item for each parameter.
template <typename List, typename Item>
void change_signature(Intrinsic id, SignatureChange change, List& items, const Item& flag) {
  if (change == SignatureChange::kDropSize) items.erase(items.begin());
  if (change == SignatureChange::kDropAlignment) items.erase(items.begin() + alignment_position(id));
  if (change == SignatureChange::kAppendFalse) items.resize(id == Intrinsic::kObjectSize ? 4 : 2, flag);
}

std::optional<size_t> element_type_position(std::string_view name) {
  // clang-format off
  constexpr auto kPositions = std::to_array<std::pair<std::string_view, size_t>>({
      {"llvm.aarch64.ldxr.", 0}, {"llvm.aarch64.ldaxr.", 0}, {"llvm.aarch64.stxr.", 1}, {"llvm.aarch64.stlxr.", 1},
      {"llvm.arm.ldrex.", 0}, {"llvm.arm.ldaex.", 0}, {"llvm.arm.strex.", 1}, {"llvm.arm.stlex.", 1},
      {"llvm.preserve.array.access.index.", 0}, {"llvm.preserve.struct.access.index.", 0},
      {"llvm.experimental.gc.statepoint.", 2}});
  // clang-format on
  for (const auto& [prefix, position] : kPositions) {
    if (name.starts_with(prefix)) return position;
  }
  return std::nullopt;
}

void add_element_type(Module& module, CallArgument& argument) {
  AttributeSet set = module.attributes[argument.attributes];
  if (!argument.pointee || set.type) return;
  set.add(Attribute::kElementType);
  set.type = argument.pointee;
  argument.attributes = module.attributes.intern(set);
}

}  // namespace

Intrinsic intrinsic_once_named(std::string_view function_name) {
  constexpr auto kRenamed = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"llvm.experimental.vector.reduce.v2.fadd", "llvm.vector.reduce.fadd"},
      {"llvm.experimental.vector.reduce.v2.fmul", "llvm.vector.reduce.fmul"},
      {"llvm.invariant.group.barrier", "llvm.launder.invariant.group"},
  });
  constexpr std::string_view kReduction = "llvm.experimental.vector.reduce.";
  for (const auto& [old, current] : kRenamed) {
    if (function_name.starts_with(old)) return intrinsic_named(current);
  }
  // The first reductions of floats had another meaning.
  if (function_name.starts_with(kReduction) && !function_name.substr(kReduction.size()).starts_with('f'))
    return intrinsic_named("llvm.vector.reduce." + std::string(function_name.substr(kReduction.size())));
  return intrinsic_named(function_name);
}

std::optional<DebugRecord::Kind> record_for_intrinsic(std::string_view name) {
  constexpr std::string_view kPrefix = "llvm.dbg.";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const auto* word = std::ranges::find(kRecordWords, name.substr(kPrefix.size()));
  if (word == kRecordWords.end()) return std::nullopt;
  return DebugRecord::Kind(word - kRecordWords.begin());
}

std::optional<GlobalHeader> replacement_of_intrinsic(Module& module, GlobalHeader& header, bool may_replace) {
  const Intrinsic id = intrinsic_once_named(header.name);
  if (id == Intrinsic::kNone) return std::nullopt;
  const Type& type = module.types[header.value_type];
  // Until LLVM 15 an intrinsic could return a named struct. Such a declaration stays, with its meaning
  // unknown.
  header.is_outdated = module.types[type.element].identified;
  SmallVector<TypeId> parameters(type.members);
  change_signature(id, signature_change(id, parameters.size()), parameters, kI1);
  GlobalHeader current = header;
  current.value_type = module.types.function(type.element, parameters, type.variadic);
  const std::optional<std::string> name = mangled_name(module.types, id, current.value_type);
  if (!name || (*name == header.name && current.value_type == header.value_type)) return std::nullopt;
  header.is_outdated = !may_replace;
  if (!may_replace) return std::nullopt;
  current.name = module.keep(*name);
  return current;
}

CallFate upgrade_arguments(const Function& fn, Intrinsic id, CallArguments& arguments) {
  const SignatureChange change = signature_change(id, arguments.size());
  if (change == SignatureChange::kNone) return CallFate::kKept;
  Module& module = fn.module();
  if (change == SignatureChange::kDropAlignment) {
    const uint64_t bytes =
        module.constants.unsigned_value(arguments[alignment_position(id)].value).value_or(0);
    const bool is_alignment = std::has_single_bit(bytes) && Align::of(bytes).log2 <= Align::kMaxLog2;
    for (size_t i = 0; is_alignment && i < 2; ++i) {
      if (!module.types.is_pointer(arguments[i].type)) continue;
      AttributeSet set = module.attributes[arguments[i].attributes];
      set.set_align(Align::of(bytes));
      arguments[i].attributes = module.attributes.intern(set);
    }
  }
  change_signature(id, change, arguments, CallArgument{kI1, kFalse});
  if (change != SignatureChange::kDropSize) return CallFate::kKept;

  // A marker must now name its alloca directly.
  Value object = fn.resolve(arguments[0].value);
  const auto is_zero = [&](Value index) { return module.constants.is_zero(index); };
  for (unsigned casts = 0; casts < kMaxCastsOfAlloca; ++casts) {
    if (fn.as(Opcode::kBitCast, object) ||
        (fn.as(Opcode::kGetElementPtr, object) &&
         std::ranges::all_of(fn.operands(object.inst()).subspan(1), is_zero)))
      object = fn.operand(object.inst(), 0);
  }
  if (!fn.as(Opcode::kAlloca, object) || fn.type_of(object) != arguments[0].type)
    return id == Intrinsic::kLifetimeStart && object.is_local() ? CallFate::kLostLifetimeStart
                                                                : CallFate::kDropped;
  arguments[0].value = object;
  return CallFate::kKept;
}

void erase_lifetime_markers(Editor& edit) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_lifetime_marker(intrinsic_of(fn, id))) edit.erase(id);
    }
  }
}

void add_element_type_of_intrinsic(Module& module, std::string_view name, CallArguments& arguments) {
  const size_t position = element_type_position(name).value_or(arguments.size());
  if (position < arguments.size()) add_element_type(module, arguments[position]);
}

// Since LLVM 14 an argument for a memory operand of inline assembly says what it points to.
void add_element_types_of_assembly(Module& module, Value assembly, CallArguments& arguments) {
  const auto constraints = argument_constraints(module.constants[assembly].bytes);
  for (size_t i = 0; i < std::min<size_t>(constraints.size(), arguments.size()); ++i) {
    if (constraints[i].starts_with('*') || constraints[i].starts_with("=*"))
      add_element_type(module, arguments[i]);
  }
}

// The destinations came after any addresses that are plain inputs. The constraint of each changes in place,
// since the assembly refers to operands by position.
void upgrade_label_arguments(const Function& fn, std::vector<StringId> labels, Value& assembly,
                             CallArguments& arguments) {
  Module& module = fn.module();
  const std::string_view old = module.constants[assembly].bytes;
  const auto constraints = argument_constraints(old);
  if (constraints_of(old).find('!') != std::string_view::npos || constraints.size() != arguments.size())
    return;
  std::string text(old);
  CallArguments kept;
  for (size_t i = arguments.size(); i-- > 0;) {
    const Value value = arguments[i].value;
    if (!labels.empty() && module.constants.kind(value) == ConstantKind::kBlockAddress &&
        module.constants[value].operands[0] == Value(fn.id()) &&
        StringId(module.constants[value].extra) == labels.back()) {
      text.replace(static_cast<size_t>(constraints[i].data() - old.data()), constraints[i].size(), "!i");
      labels.pop_back();
    } else {
      kept.push_back(arguments[i]);
    }
  }
  if (!labels.empty() || kept.size() == arguments.size()) return;
  arguments.assign(kept.rbegin(), kept.rend());
  assembly = module.constants.intern({.kind = ConstantKind::kInlineAsm, .type = kPtr, .bytes = text});
}

}  // namespace theriac
