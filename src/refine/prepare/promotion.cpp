// SSA construction by looking back from each load (Braun et al., 2013).
#include <map>
#include <set>

#include "cfg/dominators.h"
#include "ir/views.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine {
namespace {

bool has_only_type_tag(const Function& fn, InstId id) {
  return std::ranges::all_of(fn.module().metadata[fn.annotations(id).attachments],
                             [](Attachment one) { return one.kind == AttachmentKind::kTbaa; });
}

class Promoter {
 public:
  Promoter(Editor& edit, const DominatorTree& dominators, InstId slot, std::span<const InstId> users)
      : edit_(edit),
        fn_(edit.function()),
        dominators_(dominators),
        slot_(slot),
        type_(AllocaRef(fn_, slot).element_type()),
        users_(users) {}

  bool is_promotable() const {
    const Type& type = fn_.types()[type_];
    const AllocaInfo info = fn_[slot_].allocation();
    if (type.is_aggregate() || type.is_vector() || type.is_byte() || !type.has_fixed_size() ||
        info.in_alloca || info.swift_error ||
        fn_.constants().unsigned_value(AllocaRef(fn_, slot_).count()) != 1 || fn_[slot_].type != kPtr)
      return false;
    return std::ranges::all_of(users_, [&](InstId id) {
      const std::optional<AccessRef> access = as<AccessRef>(fn_, id);
      return access ? access->is_simple() && access->type() == type_ && access->value() != slot_
                    : is_lifetime_marker(intrinsic_of(fn_, id));
    });
  }

  // Whether no access can be undefined or give poison.
  bool is_surely_defined() const {
    MetadataId tag;
    for (const InstId id : users_) {
      const std::optional<AccessRef> access = as<AccessRef>(fn_, id);
      const MetadataId own = fn_.attachment(id, AttachmentKind::kTbaa);
      if (!has_only_type_tag(fn_, id) || (own && tag && own != tag) ||
          fn_.module().metadata.tuple_operands(own).size() > 3)
        return false;
      if (access ? access->align() > AllocaRef(fn_, slot_).align() : has_promises(CallRef(fn_, id)))
        return false;
      tag = own ? own : tag;
    }
    return !is_accessed_when_dead();
  }

  void run() {
    for (const InstId id : users_) {
      if (fn_[id].op != Opcode::kLoad) last_writes_[fn_[id].block.index()] = id;
    }
    std::vector<std::pair<InstId, Value>> loads;
    InstId write;
    for (const InstId id : users_) {
      if (fn_[id].op != Opcode::kLoad) {
        write = id;
      } else {
        loads.emplace_back(
            id, write && fn_[write].block == fn_[id].block ? written_by(write) : at_start(fn_[id].block));
      }
    }
    for (size_t i = 0; i < phis_.size(); ++i) {
      const BlockId block = fn_[phis_[i]].block;
      for (uint32_t k = 0; k < fn_.predecessors(block).size(); ++k) {
        const Value incoming = at_end(fn_.predecessors(block)[k].block);
        edit_.set_operand(phis_[i], k, incoming);
      }
    }
    for (const auto& [load, value] : loads)
      edit_.replace(load, fn_.resolve(value) == load ? undef() : fn_.resolve(value));
    for (const InstId id : users_) {
      if (!fn_.is_erased(id) && fn_[id].op != Opcode::kForward) edit_.erase(id);
    }
    edit_.erase(slot_);
    remove_trivial_phis();
  }

 private:
  bool has_promises(const CallRef& marker) const {
    AttributeSet parameter = marker.site_attributes(parameter_slot(0));
    parameter.remove(Attribute::kNonNull);
    AttributeSet function = marker.site_attributes(kFunctionSlot);
    function.remove(Attribute::kNoUnwind);
    return parameter != AttributeSet() || function != AttributeSet() || marker.has_bundles() ||
           marker.site().calling_convention != fn_.module()[marker.callee()].calling_convention;
  }

  bool is_accessed_when_dead() const {
    std::map<uint32_t, std::vector<InstId>> by_block;
    for (const InstId id : users_) by_block[fn_[id].block.index()].push_back(id);
    const auto is_start = [&](InstId id) { return intrinsic_of(fn_, id) == Intrinsic::kLifetimeStart; };
    std::set<std::pair<uint32_t, bool>> seen;
    for (std::vector<std::pair<BlockId, bool>> open = {{fn_.entry(), std::ranges::any_of(users_, is_start)}};
         !open.empty();) {
      auto [block, is_dead] = open.back();
      open.pop_back();
      if (!seen.emplace(block.index(), is_dead).second) continue;
      for (const InstId id : by_block[block.index()]) {
        if (fn_[id].op != Opcode::kCall && is_dead) return true;
        if (fn_[id].op == Opcode::kCall) is_dead = !is_start(id);
      }
      for (const Edge edge : fn_.successors(block)) open.emplace_back(edge.block, is_dead);
    }
    return false;
  }

  Value undef() const { return fn_.constants().undef(type_); }
  Value written_by(InstId id) const {
    return fn_[id].op == Opcode::kStore ? StoreRef(fn_, id).value() : undef();
  }

  Value at_end(BlockId block) {
    const auto write = last_writes_.find(block.index());
    return write != last_writes_.end() ? written_by(write->second) : at_start(block);
  }

  // The operands of a new phi are filled in later, so a loop ends the search.
  Value at_start(BlockId block) {
    for (; dominators_.is_reachable(block) && fn_.single_predecessor(block);
         block = fn_.single_predecessor(block)) {
      if (last_writes_.contains(fn_.single_predecessor(block).index()))
        return at_end(fn_.single_predecessor(block));
    }
    if (!dominators_.is_reachable(block) || block == fn_.entry()) return undef();
    InstId& phi = phi_of_[block.index()];
    if (!phi) phis_.push_back(phi = edit_.create_phi(block, type_, fn_.name(slot_)));
    return phi;
  }

  void remove_trivial_phis() {
    const auto remove_if_trivial = [&](InstId phi) {
      Value only;
      for (uint32_t k = 0; k < fn_.operand_count(phi); ++k) {
        const Value operand = fn_.operand(phi, k);
        if (operand == phi || !dominators_.is_reachable(fn_.predecessors(fn_[phi].block)[k].block)) continue;
        if (only && operand != only) return false;
        only = operand;
      }
      edit_.replace(phi, only ? only : undef());
      return true;
    };
    while (std::erase_if(phis_, remove_if_trivial) != 0) {
    }
  }

  Editor& edit_;
  const Function& fn_;
  const DominatorTree& dominators_;
  InstId slot_;
  TypeId type_;
  std::span<const InstId> users_;  // in the order of the text
  std::map<uint32_t, InstId> last_writes_;
  std::map<uint32_t, InstId> phi_of_;
  std::vector<InstId> phis_;
};

}  // namespace

// Promoting one slot can free another, whose address the first has held.
void promote_slots(Editor& edit, Side side) {
  const Function& fn = edit.function();
  const DominatorTree dominators(fn);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    std::map<uint32_t, std::vector<InstId>> users;
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (fn[id].op == Opcode::kAlloca && block == fn.entry()) users.try_emplace(id.index());
        for (const Value operand : fn.operands(id)) {
          if (fn.op_of(operand) == Opcode::kAlloca && fn.block_of(operand) == fn.entry())
            users[operand.inst().index()].push_back(id);
        }
      }
    }
    for (const auto& [slot, own] : users) {
      // An earlier promotion may have erased a user, or made new ones.
      if (own.size() != fn[InstId(slot)].use_count ||
          std::ranges::any_of(own, [&](InstId id) { return fn.is_erased(id); }))
        continue;
      Promoter promoter(edit, dominators, InstId(slot), own);
      if (!promoter.is_promotable() || (side == Side::kTarget && !promoter.is_surely_defined())) continue;
      promoter.run();
      has_changed = true;
    }
  }
}

}  // namespace theriac::refine
