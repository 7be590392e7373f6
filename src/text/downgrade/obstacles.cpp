#include <vector>

#include "text/downgrade.h"
#include "text/downgrade/steps.h"
#include "text/spellings.h"

namespace theriac {
namespace {

// Whether the result of a `callbr` is used on a path that leaves it by an indirect edge.
bool is_used_on_indirect_path(const Function& fn, InstId call) {
  const BlockId home = fn[call].block;
  IdSet<BlockId> reached;
  std::vector<Edge> pending(fn.successors(home).begin() + 1, fn.successors(home).end());
  while (!pending.empty()) {
    const Edge edge = pending.back();
    pending.pop_back();
    for (const InstId phi : fn.phis(edge.block)) {
      if (fn.operand(phi, edge.index) == Value(call)) return true;
    }
    if (edge.block == home || !reached.insert(edge.block)) continue;
    for (InstId id = fn.first_non_phi(edge.block); id; id = fn.next(id)) {
      if (std::ranges::count(fn.operands(id), Value(call)) != 0) return true;
    }
    pending.insert(pending.end(), fn.successors(edge.block).begin(), fn.successors(edge.block).end());
  }
  return false;
}

class ObstacleFinder {
 public:
  explicit ObstacleFinder(const Module& module) : module_(module) {}

  Obstacle run() {
    look_at_pools();
    for (const GlobalId id : module_.globals()) {
      if (module_[id].erased) continue;
      look_at(module_[id]);
      if (module_[id].body) look_at(*module_[id].body);
    }
    return newest_;
  }

 private:
  void note(LlvmVersion since, uint32_t offset, std::string_view word, std::string_view circumstance = {}) {
    if (since > newest_.since) newest_ = {since, offset, word, circumstance};
  }

  void note_keyword(uint32_t offset, std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of("( "));
    if (!word.empty()) note(first_version_with_keyword(word), offset, word);
  }

  void look_at_pools() {
    for (uint32_t i = kPtr.index(); i < module_.types.size(); ++i) {
      if (module_.types[TypeId(i)].kind == TypeKind::kTarget) note(16, 0, "target(", " as a type");
    }
    for (uint32_t i = 1; i < module_.constants.size(); ++i) {
      const Constant& constant = module_.constants[ConstantId(i)];
      if (constant.kind == ConstantKind::kPtrAuth) note(19, 0, "ptrauth");
      if (constant.op == Opcode::kPtrToAddr) note(22, 0, "ptrtoaddr");
    }
    for (const std::string_view flag : {"-pu", "-pe"}) {
      if (module_.layout().text().find(flag) != std::string::npos) note(22, 0, module_.layout().text());
    }
  }

  void look_at(const Global& global) {
    const uint32_t offset = global.source_offset;
    note_keyword(offset, module_.strings[global.calling_convention]);
    if (module_.strings[global.other_properties].find("code_model") != std::string_view::npos)
      note_keyword(offset, "code_model");
    if (!global.is_function()) return;
    if (module_.attributes.find(module_.attributes.function(global.attributes), "hybrid_patchable"))
      note_keyword(offset, "hybrid_patchable");
    if (global.is_implicit) note(kImplicitIntrinsicsSince, offset, global.name, " without a declaration");
    if (global.name.starts_with("llvm.ptrmask.v")) note(18, offset, global.name);
    if (global.name.starts_with("llvm.x86.mmx.")) note(kMmxIsVectorSince, offset, global.name);
    const NewIntrinsic* entry =
        find_new_intrinsic(global.name, module_.types[global.value_type].members.size());
    if (entry != nullptr && !has_older_form(module_, global, *entry)) note(entry->since, offset, global.name);
  }

  void look_at(const Function& fn) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        const Inst& inst = fn[id];
        const auto offset = [&] { return fn.annotations(id).source_offset; };
        if (inst.op == Opcode::kAtomicRmw)
          note_keyword(offset(), spelling(kRmwWords, inst.access().operation));
        if (inst.op == Opcode::kPtrToAddr) note(22, offset(), "ptrtoaddr");
        if (inst.op == Opcode::kCallBr && inst.use_count != 0 && is_used_on_indirect_path(fn, id))
          note(17, offset(), "callbr", " with a result that is used after a jump");
        if (is_call_like(inst.op))
          note_keyword(offset(), module_.strings[module_.call_sites[inst.call().site].calling_convention]);
      }
    }
  }

  const Module& module_;
  Obstacle newest_;
};

}  // namespace

Obstacle find_obstacle(const Module& module) { return ObstacleFinder(module).run(); }

}  // namespace theriac
