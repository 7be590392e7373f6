#include "text/read/upgrade.h"

#include <algorithm>
#include <array>
#include <vector>

#include "text/spellings.h"

namespace theriac {
namespace {

struct Target {
  std::string_view architecture;  // how the triple begins
  std::string_view system;        // what else it contains
  std::string_view layout;
};

// The first match counts.
constexpr auto kTargets = std::to_array<Target>({
    {"x86_64", "x32", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"x86_64", "", "e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"i686", "win32", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
    {"i686", "windows", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
    {"i386", "apple", "e-p:32:32-i128:128-f64:32:64-f80:128-n8:16:32-S128"},
    {"i686", "apple", "e-p:32:32-i128:128-f64:32:64-f80:128-n8:16:32-S128"},
    {"i386", "", "e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {"i686", "", "e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {"aarch64_be", "", "E-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {"aarch64", "apple", "e-i64:64-i128:128-n32:64-S128"},
    {"aarch64", "", "e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {"arm64_32", "", "e-p:32:32-i64:64-i128:128-n32:64-S128"},
    {"arm64", "", "e-i64:64-i128:128-n32:64-S128"},
    {"armeb", "", "E-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {"arm", "apple", "e-p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"},
    {"thumb", "apple", "e-p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"},
    {"arm", "", "e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {"thumb", "", "e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {"riscv32", "", "e-p:32:32-i64:64-n32-S128"},
    {"riscv64", "", "e-i64:64-i128:128-n32:64-S128"},
    {"loongarch64", "", "e-i64:64-i128:128-n32:64-S128"},
    {"powerpc64le", "", "e-i64:64-i128:128-n32:64-S128"},
    {"powerpc64", "", "E-i64:64-i128:128-n32:64-S128"},
    {"powerpc-", "", "E-p:32:32-i64:64-n32"},
    {"s390x", "", "E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
    {"wasm32", "", "e-p:32:32-i64:64-i128:128-n32:64-S128"},
    {"wasm64", "", "e-i64:64-i128:128-n32:64-S128"},
    {"nvptx64", "", "e-p6:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"},
    {"amdgcn", "", "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-i64:64-v96:128-n32:64-S32-A5-G1-ni:7:8:9"},
});

}  // namespace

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

std::optional<DebugRecord::Kind> record_for_intrinsic(std::string_view name) {
  constexpr std::string_view kPrefix = "llvm.dbg.";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const auto* word = std::ranges::find(kRecordWords, name.substr(kPrefix.size()));
  if (word == kRecordWords.end()) return std::nullopt;
  return DebugRecord::Kind(word - kRecordWords.begin());
}

void upgrade_structor_list(Module& module, Global& global) {
  if (global.name != "llvm.global_ctors" && global.name != "llvm.global_dtors") return;
  const Type& entry = module.types[module.types[global.value_type].element];
  if (!entry.is_struct() || entry.members.size() != 2 ||
      module.constants.kind(global.initializer) != ConstantKind::kAggregate)
    return;
  const TypeId wider = module.types.structure(std::array{entry.members[0], entry.members[1], kPtr});
  ConstantPool& constants = module.constants;
  std::vector<Value> entries;
  for (const Value old : constants[global.initializer].operands)
    entries.push_back(constants.aggregate(
        wider, std::array{constants.element(old, 0), constants.element(old, 1), constants.zero(kPtr)}));
  global.value_type = module.types.array(wider, entries.size());
  global.initializer = constants.aggregate(global.value_type, entries);
}

std::string_view layout_of_target(std::string_view triple) {
  for (const Target& target : kTargets) {
    if (triple.starts_with(target.architecture) && triple.find(target.system) != std::string_view::npos)
      return target.layout;
  }
  return {};
}

}  // namespace theriac
