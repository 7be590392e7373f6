// The rules for everything outside of function bodies.
#include <algorithm>
#include <string>

#include "base/error.h"
#include "verify/attributes.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

void require(const Global& global, bool condition, const char* message) {
  if (!condition) throw InputError(global.source_offset, message);
}

void verify_linkage(const Global& global) {
  const bool is_external = global.linkage == Linkage::kExternal || global.linkage == Linkage::kExternWeak;
  require(global, global.is_definition || is_external, "a declaration must be 'external' or 'extern_weak'");
  require(global, !global.is_definition || global.linkage != Linkage::kExternWeak,
          "a definition cannot be 'extern_weak'");
  require(global, !global.comdat || (global.is_definition && global.linkage != Linkage::kAvailableExternally),
          "a declaration cannot be in a comdat");
  require(global, !global.has_local_linkage() || global.visibility == Visibility::kDefault,
          "a private or internal global must have default visibility");
  require(
      global,
      global.is_variable() || (global.linkage != Linkage::kCommon && global.linkage != Linkage::kAppending),
      "only a variable can have this linkage");
}

void verify_variable(const Module& module, const Global& global) {
  const Type& type = module.types[global.value_type];
  require(global, global.value_type != kTokenType && global.value_type != kX86AmxType,
          "a variable cannot have this type");
  require(global, !type.is_vector() || !type.scalable, "a variable cannot hold a scalable vector");
  require(global, global.linkage != Linkage::kAppending || type.is_array(),
          "an appending variable must be an array");
  if (!global.initializer) return;
  if (global.initializer.is_global()) {
    const Global& target = module[global.initializer.global()];
    require(global, !target.is_intrinsic(), "an intrinsic can only be called");
  }
  require(global, type.sized, "a variable with an initializer needs a type with a size");
  require(global, module.type_of_constant(global.initializer) == global.value_type,
          "the initializer must have the type of the variable");
  require(global,
          global.linkage != Linkage::kCommon ||
              (module.constants.is_zero(global.initializer) && !global.is_constant),
          "a common variable must start as zero, and cannot be constant");
}

// The global that an alias's target is an offset or a cast of.
GlobalId aliased_global(const Module& module, const Global& alias) {
  Value target = alias.initializer;
  while (module.constants.kind(target) == ConstantKind::kExpression)
    target = module.constants[target].operands[0];
  return target.is_global() ? target.global() : GlobalId{};
}

// `visited_from` tells, for each alias, which alias first led to it.
void verify_alias(const Module& module, GlobalId id, IdVector<GlobalId, GlobalId>& visited_from) {
  const Global& alias = module[id];
  require(
      alias,
      alias.initializer.is_global() || module.constants.kind(alias.initializer) == ConstantKind::kExpression,
      "the target must be a global or a constant expression");
  const GlobalId target = aliased_global(module, alias);
  require(alias, !target || module[target].is_definition, "the target must be a definition");
  for (GlobalId link = id; link && module[link].kind == GlobalKind::kAlias;
       link = aliased_global(module, module[link])) {
    require(alias, visited_from[link] != id, "aliases cannot form a cycle");
    // The rest of the chain was checked when another alias led to it.
    if (visited_from[link]) break;
    visited_from[link] = id;
  }
}

// Counts the aliases and expressions on the longest way down from a constant, and refuses too many, because
// other code walks that way by recursion. `above` counts those between the root and the constant.
uint32_t alias_depth(const Module& module, const Global& root, Value value, uint32_t above,
                     IdVector<GlobalId, uint32_t>& known) {
  constexpr uint32_t kMaxDepth = 1024;
  const bool is_alias = value.is_global() && module[value.global()].kind == GlobalKind::kAlias;
  uint32_t depth = is_alias ? known[value.global()] : 0;
  require(root, above + depth <= kMaxDepth,
          "this alias is defined through itself, or through more than 1024 steps");
  if (is_alias && depth == 0) {
    depth = 1 + alias_depth(module, root, module[value.global()].initializer, above + 1, known);
    known[value.global()] = depth;
  } else if (value.is_pooled() && module.constants.mentions_global(value)) {
    for (const Value operand : module.constants[value].operands)
      depth = std::max(depth, 1 + alias_depth(module, root, operand, above + 1, known));
  }
  return depth;
}

void verify_signature(const Module& module, const Global& global) {
  const Type& type = module.types[global.value_type];
  if (global.is_intrinsic()) {
    require(global, !global.is_definition, "an intrinsic cannot have a body");
    // They would mean nothing, and be lost when the intrinsic is declared afresh for another version.
    require(global, !global.prefix && !global.prologue && !global.personality,
            "an intrinsic cannot have a prefix, a prologue or a personality");
    return;
  }
  verify_attributes(module, global.source_offset, global.attributes, type.element, type.members);
  const auto is_special = [](TypeId id) {
    return id == kTokenType || id == kMetadataType || id == kX86AmxType;
  };
  require(global, !is_special(type.element) && std::ranges::none_of(type.members, is_special),
          "only an intrinsic can take or return 'token', 'metadata' or 'x86_amx'");
  require(global, global.is_definition || !global.personality, "a declaration cannot have a personality");
}

}  // namespace

void verify_globals(const Module& module) {
  IdVector<GlobalId, GlobalId> visited_from(module.global_id_limit());
  IdVector<GlobalId, uint32_t> alias_depths(module.global_id_limit());
  for (const GlobalId id : module.globals()) {
    const Global& global = module[id];
    if (global.erased) continue;
    verify_linkage(global);
    if (global.is_variable()) {
      verify_variable(module, global);
    } else if (global.is_function()) {
      verify_signature(module, global);
    } else {
      verify_alias(module, id, visited_from);
      alias_depth(module, global, id, 0, alias_depths);
    }
  }
}

void verify_module(const Module& module, VerifyLevel level) {
  verify_globals(module);
  DominatorTree dominators;
  for (const GlobalId id : module.globals()) {
    if (module[id].body) verify_function(*module[id].body, dominators, level);
  }
}

}  // namespace theriac
