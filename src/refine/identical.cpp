#include "refine/identical.h"

#include <algorithm>

#include "ir/call.h"
#include "refine/encode/features.h"

namespace theriac::refine {
namespace {

// Both functions were read from text, so equal ones number their blocks and instructions alike.
class Comparer {
 public:
  explicit Comparer(const Pair& pair)
      : globals_(pair.globals), a_(pair.source), b_(pair.target), first_(a_.module()), second_(b_.module()) {}

  bool run() {
    const Global& x = a_.global();
    const Global& y = b_.global();
    if (a_.inst_id_limit() != b_.inst_id_limit() || a_.block_id_limit() != b_.block_id_limit() ||
        a_.entry() != b_.entry() || !same_type(x.value_type, y.value_type) ||
        !same_attributes(x.attributes, y.attributes) ||
        !same_text(x.calling_convention, y.calling_convention) ||
        !same_text(x.garbage_collector, y.garbage_collector) ||
        !globals_.are_same(x.personality, y.personality) || !globals_.are_same(x.prologue, y.prologue))
      return false;
    for (const BlockId block : a_.blocks()) {
      const auto same_edge = [](Edge one, Edge other) {
        return one.block == other.block && one.index == other.index;
      };
      if (a_.first(block) != b_.first(block) ||
          !std::ranges::equal(a_.successors(block), b_.successors(block), same_edge))
        return false;
      for (const InstId id : a_.insts(block)) {
        if (a_.next(id) != b_.next(id) || !same_instruction(id)) return false;
      }
    }
    return true;
  }

 private:
  bool same_type(TypeId x, TypeId y) const { return are_same_types(first_.types, x, second_.types, y); }
  bool same_text(StringId x, StringId y) const { return first_.strings[x] == second_.strings[y]; }

  bool same_attributes(AttributeListId x, AttributeListId y) const {
    return std::ranges::equal(first_.attributes[x], second_.attributes[y],
                              [&](AttributeSetId one, AttributeSetId other) {
                                return attributes_in(first_, first_.attributes[one]) ==
                                       attributes_in(second_, second_.attributes[other]);
                              });
  }

  // Distinct nodes of the same structure, such as two alias scopes, must not be confused.
  bool same_node(MetadataId x, MetadataId y) {
    const auto [forward, is_new] = nodes_.try_emplace(x, y);
    if (!is_new) return forward->second == y;
    if (first_.metadata.kind(x) != second_.metadata.kind(y) ||
        (first_.metadata[x].distinct && !distinct_.insert(y)))
      return false;
    if (first_.metadata.kind(x) == MetadataKind::kValue)
      return globals_.are_same(first_.metadata.value(x), second_.metadata.value(y));
    if (first_.metadata.kind(x) == MetadataKind::kString)
      return first_.metadata.text(x) == second_.metadata.text(y);
    return std::ranges::equal(first_.metadata.tuple_operands(x), second_.metadata.tuple_operands(y),
                              [&](MetadataId one, MetadataId other) { return same_node(one, other); });
  }

  bool same_operand(Value x, Value y) {
    if (x.is_local() || y.is_local()) return x == y;
    if (first_.constants.kind(x) == ConstantKind::kMetadata &&
        second_.constants.kind(y) == ConstantKind::kMetadata)
      return same_node(MetadataId(first_.constants[x].extra), MetadataId(second_.constants[y].extra));
    return globals_.are_same(x, y);
  }

  bool same_call(InstId id) const {
    const CallRef x(a_, id);
    const CallRef y(b_, id);
    const auto same_bundle = [&](Bundle one, Bundle other) {
      return same_text(one.tag, other.tag) && one.operand_count == other.operand_count;
    };
    return x.tail() == y.tail() && same_type(x.site().function_type, y.site().function_type) &&
           same_attributes(x.site().attributes, y.site().attributes) &&
           same_text(x.site().calling_convention, y.site().calling_convention) &&
           same_text(first_[x.callee()].calling_convention, second_[y.callee()].calling_convention) &&
           std::ranges::equal(first_.bundles[x.site().bundles], second_.bundles[y.site().bundles],
                              same_bundle);
  }

  bool same_extra(InstId id) const {
    const Inst& x = a_[id];
    const Inst& y = b_[id];
    if (is_call_like(x.op)) return same_call(id);
    if (x.op == Opcode::kGetElementPtr) return same_type(x.source_element_type(), y.source_element_type());
    if (x.op == Opcode::kAlloca) {
      AllocaInfo other = y.allocation();
      // The ids of types differ between modules, so the type is compared apart from the other fields.
      other.type = x.allocation().type;
      return same_type(x.allocation().type, y.allocation().type) && x.extra == other.pack();
    }
    const bool is_access = x.op >= Opcode::kLoad && x.op <= Opcode::kFence;
    if (is_access && first_.sync_scopes[x.access().sync_scope] != second_.sync_scopes[y.access().sync_scope])
      return false;
    return x.op == Opcode::kPhi || x.extra == y.extra;
  }

  bool same_instruction(InstId id) {
    const auto same_attachment = [&](Attachment one, Attachment other) {
      return first_.metadata.name(one.kind) == second_.metadata.name(other.kind) &&
             same_node(one.node, other.node);
    };
    return a_[id].op == b_[id].op && a_[id].flags == b_[id].flags && same_type(a_[id].type, b_[id].type) &&
           same_extra(id) &&
           std::ranges::equal(a_.operands(id), b_.operands(id),
                              [&](Value x, Value y) { return same_operand(x, y); }) &&
           std::ranges::equal(first_.metadata[a_.annotations(id).attachments],
                              second_.metadata[b_.annotations(id).attachments], same_attachment);
  }

  const GlobalMap& globals_;
  const Function& a_;
  const Function& b_;
  const Module& first_;
  const Module& second_;
  OrderedMap<MetadataId, MetadataId> nodes_;
  IdSet<MetadataId> distinct_;  // of the second module
};

}  // namespace

bool are_identical(const Pair& pair) { return Comparer(pair).run(); }

}  // namespace theriac::refine
