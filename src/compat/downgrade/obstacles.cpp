#include <array>
#include <vector>

#include "compat/downgrade.h"
#include "compat/downgrade/steps.h"
#include "ir/call.h"
#include "ir/named_callee.h"
#include "ir/spellings.h"

namespace theriac {
namespace {

// Of `llvm.memcpy.inline` and `llvm.memset.inline`.
constexpr uint32_t kSizeArgument = 2;

// Intrinsics that once took only scalars.
constexpr auto kVectorForms =
    std::to_array<std::pair<std::string_view, LlvmVersion>>({{"llvm.ptrmask.v", 18},
                                                             {"llvm.ptrmask.nxv", 18},
                                                             {"llvm.lrint.v", 18},
                                                             {"llvm.lrint.nxv", 18},
                                                             {"llvm.llrint.v", 18},
                                                             {"llvm.llrint.nxv", 18},
                                                             {"llvm.lround.v", 20},
                                                             {"llvm.lround.nxv", 20},
                                                             {"llvm.llround.v", 20},
                                                             {"llvm.llround.nxv", 20}});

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
    if (const std::optional<Obstacle> found = find_byte_obstacle(module_))
      note(found->since, found->source_offset, found->word, found->circumstance);
    for (const GlobalId id : module_.globals()) {
      if (module_[id].erased) continue;
      look_at(module_[id]);
      if (module_[id].body) look_at(*module_[id].body);
    }
    return newest_;
  }

 private:
  void note(LlvmVersion since, uint32_t offset, std::string_view word, std::string_view circumstance = {}) {
    if (since > newest_.since) newest_ = {since, offset, std::string(word), circumstance};
  }

  void note_keyword(uint32_t offset, std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of("( "));
    if (!word.empty()) note(first_version_with_keyword(word), offset, word);
  }

  void look_at_pools() {
    for (uint32_t i = kPtr.index(); i < module_.types.size(); ++i) {
      const Type& type = module_.types[TypeId(i)];
      if (type.kind == TypeKind::kTarget) note(16, 0, "target(", " as a type");
      if (type.kind == TypeKind::kTarget && type.name == "riscv.vector.tuple") note(20, 0, type.name);
      if (type.kind == TypeKind::kTarget && type.name.starts_with("wasm.")) note(23, 0, type.name);
      if (type.is_array() && module_.types[type.element].scalable) note(18, 0, "vscale", " in an array");
    }
    for (uint32_t i = 1; i < module_.constants.size(); ++i) {
      const Constant& constant = module_.constants[ConstantId(i)];
      if (constant.kind == ConstantKind::kPtrAuth) note(19, 0, "ptrauth");
      if (constant.op == Opcode::kPtrToAddr) note(22, 0, "ptrtoaddr");
    }
    note(first_version_with_layout(module_.layout().text()), 0, module_.layout().text());
  }

  void look_at(const Global& global) {
    const uint32_t offset = global.source_offset;
    note_keyword(offset, module_.strings[global.calling_convention]);
    if (module_.strings[global.other_properties].find("code_model") != std::string_view::npos)
      note_keyword(offset, "code_model");
    if (!global.is_function()) return;
    if (module_.attributes.find(module_.attributes.function(global.attributes), "hybrid_patchable"))
      note_keyword(offset, "hybrid_patchable");
    if (masked_division_named(global.name) != Opcode::kNone) return;
    if (global.is_implicit) note(kImplicitIntrinsicsSince, offset, global.name, " without a declaration");
    if (global.name.starts_with("llvm.")) look_at_intrinsic(global);
  }

  void look_at_intrinsic(const Global& global) {
    const uint32_t offset = global.source_offset;
    for (const auto& [prefix, since] : kVectorForms) {
      if (global.name.starts_with(prefix)) note(since, offset, global.name);
    }

    const NewIntrinsic* entry =
        find_new_intrinsic(global.name, module_.types[global.value_type].members.size());
    if (entry == nullptr) {
      note(first_version_with_intrinsic(global.name), offset, global.name);
      note(first_version_with_signature(global.name, module_.types, global.value_type), offset, global.name,
           " with these types");
    } else if (!has_older_form(module_, global, *entry)) {
      note(entry->since, offset, global.name);
    } else if (entry->older_form == OlderForm::kExperimental) {
      note(first_version_with_intrinsic("llvm.experimental." + std::string(entry->name)), offset,
           global.name);
    }
  }

  void look_at_access(const Function& fn, InstId id, TypeId accessed) {
    const Type& type = module_.types[accessed];
    const uint32_t offset = fn.annotations(id).source_offset;
    const Opcode op = fn[id].op;
    if (type.is_struct() && type.scalable) note(17, offset, "vscale", " in a struct in memory");
    if (op != Opcode::kAlloca && type.is_vector() && fn[id].access().ordering != Ordering::kNotAtomic)
      note(op == Opcode::kAtomicRmw ? 19 : 22, offset, op == Opcode::kAtomicRmw ? "atomicrmw" : "atomic",
           " on a vector");
    if (op != Opcode::kAtomicRmw) return;
    if (fn[id].access().elementwise) note_keyword(offset, "elementwise");
    if (type.is_vector() && module_.types[type.element].is_integer())
      note(23, offset, "atomicrmw", " on a vector of integers");
  }

  void look_at_call(const Function& fn, InstId id) {
    const CallRef call(fn, id);
    const uint32_t offset = fn.annotations(id).source_offset;
    note_keyword(offset, module_.strings[call.site().calling_convention]);
    if (fn[id].op == Opcode::kCallBr && fn[id].use_count != 0 && is_used_on_indirect_path(fn, id))
      note(17, offset, "callbr", " with a result that is used after a jump");
    const std::string_view callee = named_callee(fn, id).name;
    if (fn[id].op == Opcode::kCallBr && call.callee()) note(22, offset, "callbr", " of an intrinsic");
    if (masked_division_named(callee) != Opcode::kNone && !fits_masked_division(fn, id))
      note(first_version_with_intrinsic(callee), offset, callee, " in this form");
    if ((callee.starts_with("llvm.memcpy.inline") || callee.starts_with("llvm.memset.inline")) &&
        call.argument_count() > kSizeArgument &&
        !module_.constants.integer_value(call.argument(kSizeArgument)))
      note(19, offset, callee, " with a size that is not constant");
    // The bundles of an assumption are only promises, and `downgrade` drops the newer ones.
    if (call.intrinsic() == Intrinsic::kAssume) return;
    for (const Bundle bundle : module_.bundles[call.site().bundles])
      note_keyword(offset, module_.strings[bundle.tag]);
  }

  void look_at(const Function& fn) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        const Inst& inst = fn[id];
        const auto offset = [&] { return fn.annotations(id).source_offset; };
        if (inst.op == Opcode::kAtomicRmw)
          note_keyword(offset(), spelling(kRmwWords, inst.access().operation));
        if (inst.op == Opcode::kPtrToAddr) note(22, offset(), "ptrtoaddr");
        if (inst.op == Opcode::kPhi && fn.operand_count(id) == 0)
          note(16, offset(), "phi", " without operands");
        if (inst.op == Opcode::kAlloca) look_at_access(fn, id, inst.allocation().type);
        if (inst.op == Opcode::kLoad || inst.op == Opcode::kAtomicRmw) look_at_access(fn, id, inst.type);
        if (inst.op == Opcode::kStore) look_at_access(fn, id, fn.type_of(fn.operand(id, 0)));
        if (is_call_like(inst.op)) look_at_call(fn, id);
      }
    }
  }

  const Module& module_;
  Obstacle newest_;
};

}  // namespace

Obstacle find_obstacle(const Module& module) { return ObstacleFinder(module).run(); }

}  // namespace theriac
