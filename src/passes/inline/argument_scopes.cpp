#include "passes/inline/argument_scopes.h"

#include "analysis/address.h"
#include "cfg/cycles.h"
#include "ir/builder.h"
#include "ir/views.h"

namespace theriac::inlining {
namespace {

constexpr size_t kMaxScopes = 4;
// Scopes pile up as a body is inlined again and again.
constexpr size_t kMaxScopesPerList = 12;
constexpr size_t kMaxChoices = 8;

}  // namespace

void ArgumentScopes::start(Editor& edit, InstId call, const Function& callee) {
  callee_ = &callee;
  scopes_.clear();
  for (uint32_t i = 0; i < callee.argument_count() && scopes_.size() < kMaxScopes && callee.block_count() > 1;
       ++i) {
    const AttributeSet& parameter = callee.attributes(parameter_slot(i));
    // Alias analysis knows as much of a stack slot without help.
    if (parameter.has(Attribute::kNoAlias) && !parameter.has(Attribute::kByVal) &&
        callee[Function::argument(i)].use_count != 0 &&
        edit.function().op_of(CallRef(edit.function(), call).argument(i)) != Opcode::kAlloca)
      scopes_.push_back({Function::argument(i)});
  }
  if (scopes_.empty() || !may_have_cycles(callee)) return scopes_.clear();

  escapes_.build(callee);
  MetadataTable& metadata = edit.module().metadata;
  const std::array domain = {metadata.create_self_referring({})};
  for (Scope& scope : scopes_) {
    scope.node = metadata.create_self_referring(domain);
    const Value list = callee.constants().metadata(metadata.tuple({&scope.node, 1}));
    Builder(edit, call).intrinsic(Intrinsic::kNoAliasScopeDecl, kVoid, {list});
  }
}

// What the pointer is computed from, whichever way phis and selects choose. None if that varies.
Value ArgumentScopes::only_object(Value pointer) const {
  const Function& fn = *callee_;
  SmallVector<Value, kMaxChoices> seen = {underlying_object(fn, pointer)};
  Value found;
  for (size_t i = 0; i < seen.size(); ++i) {
    const Value object = seen[i];
    if (!PhiOrSelectRef::matches(fn, object)) {
      if (found) return {};
      found = object;
      continue;
    }
    for (const Value choice : PhiOrSelectRef(fn, object).alternatives()) {
      if (const Value next = underlying_object(fn, choice); std::ranges::count(seen, next) == 0)
        seen.push_back(next);
      if (seen.size() > kMaxChoices) return {};
    }
  }
  return found;
}

AttachmentsId ArgumentScopes::extended(AttachmentsId attachments, AttachmentKind kind,
                                       std::span<const MetadataId> scopes) const {
  MetadataTable& metadata = callee_->module().metadata;
  SmallVector<MetadataId> list(metadata.tuple_operands(metadata.find(attachments, kind)));
  if (scopes.empty() || list.size() > kMaxScopesPerList) return attachments;
  list.insert(list.end(), scopes.begin(), scopes.end());
  return metadata.with(attachments, kind, metadata.tuple(list));
}

AttachmentsId ArgumentScopes::with_scopes(AttachmentsId attachments, InstId original) const {
  const Function& fn = *callee_;
  const Opcode op = fn[original].op;
  const bool is_access = is_simple_access(fn, original);
  const Intrinsic intrinsic = intrinsic_of(fn, original);
  if (!is_access && (!is_call_like(op) || (intrinsic != Intrinsic::kNone && !is_memory_intrinsic(intrinsic))))
    return attachments;
  const std::span<const Value> pointers =
      is_access ? fn.operands(original).subspan(AccessRef(fn, original).address_position(), 1)
                : fn.operands(original);
  const Value object = is_access ? only_object(pointers[0]) : Value{};
  const bool is_known =
      object.is_global() || fn.op_of(object) == Opcode::kArgument || fn.op_of(object) == Opcode::kAlloca;

  SmallVector<MetadataId, kMaxScopes> inside;
  SmallVector<MetadataId, kMaxScopes> outside;
  for (const Scope& scope : scopes_) {
    const auto is_related = [&](Value pointer) { return escapes_.may_be_related(scope.argument, pointer); };
    if (object == scope.argument) {
      inside.push_back(scope.node);
    } else if (is_known ||
               (!escapes_.escapes(scope.argument) && std::ranges::none_of(pointers, is_related))) {
      outside.push_back(scope.node);
    }
  }
  return extended(extended(attachments, AttachmentKind::kAliasScope, inside), AttachmentKind::kNoAlias,
                  outside);
}

}  // namespace theriac::inlining
