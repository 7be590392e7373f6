// Turns a function into the register code of code.h, once, when it is first called.
#include <algorithm>
#include <unordered_map>

#include "interp/constants.h"
#include "interp/contracts.h"
#include "interp/promises/access_terms.h"
#include "ir/address.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

constexpr Shortcut after(Shortcut first, unsigned distance) {
  return Shortcut(static_cast<unsigned>(first) + distance);
}
constexpr unsigned distance(Opcode first, Opcode op) {
  return static_cast<unsigned>(op) - static_cast<unsigned>(first);
}

static_assert(after(Shortcut::kAdd, distance(Opcode::kAdd, Opcode::kXor)) == Shortcut::kXor);

// Whether the general path cannot do this shortcut's work.
constexpr bool is_only_path(Shortcut shortcut) {
  using enum Shortcut;
  return shortcut == kJump || shortcut == kBranch || shortcut == kCall || shortcut == kReturn;
}

class Decoder {
 public:
  Decoder(const Function& fn, Layouts& layouts, Constants& constants, Contracts& contracts,
          AccessTermsReader& accesses, bool use_shortcuts)
      : fn_(fn),
        types_(fn.types()),
        layouts_(layouts),
        constants_(constants),
        contracts_(contracts),
        accesses_(accesses),
        use_shortcuts_(use_shortcuts) {}

  Code run() {
    code_.fn = &fn_;
    code_.contract = &contracts_.of(fn_.attribute_list());
    assign_registers();
    IdVector<BlockId, uint32_t> starts(fn_.block_id_limit());
    for (const BlockId block : fn_.blocks()) {
      starts[block] = next_op();
      for (const InstId id : fn_.insts(block)) {
        if (fn_[id].op != Opcode::kPhi || has_any(fn_[id].flags, Flags::kPoisonGenerating)) emit(id);
      }
      emit_edges(block);
    }
    for (const auto& [position, block] : block_targets_) code_.lists[position] = starts[block];
    for (Op& op : code_.ops) {
      if (op.shortcut == Shortcut::kJump) op.b = code_.lists[op.list];
      if (op.shortcut != Shortcut::kBranch) continue;
      const uint32_t* targets = &code_.lists[op.list + BranchRef::kCondition + 1];
      op.b = targets[0];
      op.c = targets[1];
    }
    code_.registers = std::move(registers_);
    return std::move(code_);
  }

 private:
  uint32_t next_op() const { return static_cast<uint32_t>(code_.ops.size()); }
  uint32_t next_entry() const { return static_cast<uint32_t>(code_.lists.size()); }
  uint32_t cells(TypeId type) { return layouts_.cells(type); }
  // Zero unless it is an integer or pointer in one cell.
  uint32_t width(TypeId type) const {
    const Type& info = types_[type];
    return (info.is_integer() || info.is_pointer()) && info.bits <= kCellBits
               ? static_cast<uint32_t>(info.bits)
               : 0;
  }

  void assign_registers() {
    registers_.resize(fn_.inst_id_limit());
    uint32_t& next = code_.first_constant;
    const auto assign = [&](InstId id) {
      registers_[id] = next;
      // A phi has a second set of registers; see `emit_phis`.
      next += cells(fn_[id].type) * (fn_[id].op == Opcode::kPhi ? 2 : 1);
    };
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) assign(Function::argument(i));
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) {
        assign(id);
        const std::optional<LifetimeRef> marker = as<LifetimeRef>(fn_, id);
        if (marker && marker->is_start() && marker->object().is_local())
          start_dead_.insert(marker->object().inst());
      }
    }
  }

  uint32_t register_of(Value value, InstId user) {
    if (value.is_local()) return registers_[value.inst()];
    const auto next = static_cast<uint32_t>(code_.register_count());
    // Each use of `poison` has its own origin.
    if (!fn_.constants().is_poison(value)) {
      const auto [entry, is_new] = constant_registers_.emplace(value.bits(), next);
      if (!is_new) return entry->second;
    }
    const std::vector<Cell> value_cells = constants_.evaluate(value, {&fn_, user});
    if (constants_.depends_on_thread(value)) code_.thread_constants.emplace_back(next, value);
    code_.constants.insert(code_.constants.end(), value_cells.begin(), value_cells.end());
    return next;
  }

  void emit_move(uint32_t to, uint32_t from, TypeId type) {
    for (uint32_t i = 0; i < cells(type); ++i)
      code_.ops.push_back({.shortcut = Shortcut::kMove, .result = to + i, .a = from + i});
  }

  // Appends the targets of the successors to the list of the terminator, which was emitted last.
  void emit_edges(BlockId block) {
    const std::span<const Edge> edges = fn_.successors(block);
    uint32_t position = next_entry();
    code_.lists.resize(position + edges.size());
    for (const Edge edge : edges) {
      if (fn_.has_phis(edge.block)) {
        code_.lists[position++] = next_op();
        emit_phis(edge);
      } else {
        block_targets_.emplace_back(position++, edge.block);
      }
    }
  }

  // The phis of a block take their values at the same time. So one that reads another phi of that block first
  // saves the value in its second set of registers, before any phi is overwritten.
  void emit_phis(Edge edge) {
    const auto must_wait = [&](InstId phi) {
      const Value incoming = fn_.operand(phi, edge.index);
      return fn_.op_of(incoming) == Opcode::kPhi && fn_.block_of(incoming) == edge.block;
    };
    const auto waiting_place = [&](InstId phi) { return registers_[phi] + cells(fn_[phi].type); };
    const auto source = [&](InstId phi) { return register_of(fn_.operand(phi, edge.index), phi); };
    for (const InstId phi : fn_.phis(edge.block)) {
      if (must_wait(phi)) emit_move(waiting_place(phi), source(phi), fn_[phi].type);
    }
    for (const InstId phi : fn_.phis(edge.block))
      emit_move(registers_[phi], must_wait(phi) ? waiting_place(phi) : source(phi), fn_[phi].type);
    code_.ops.push_back({.shortcut = Shortcut::kJump, .list = next_entry()});
    block_targets_.emplace_back(next_entry(), edge.block);
    code_.lists.push_back(0);
  }

  void emit(InstId id) {
    const std::span<const Value> in = fn_.operands(id);
    Op op{.flags = fn_[id].flags, .result = registers_[id], .list = next_entry(), .inst = id};
    for (const Value value : in) code_.lists.push_back(register_of(value, id));
    if (!in.empty()) {
      op.a = code_.lists[op.list];
      op.spare_bits = (kCellBits - width(fn_.type_of(in[0]))) % kCellBits;
    }
    if (in.size() > 1) op.b = code_.lists[op.list + 1];
    if (in.size() > 2) op.c = code_.lists[op.list + 2];
    op.shortcut = choose(op, in);
    if (!use_shortcuts_ && !is_only_path(op.shortcut)) op.shortcut = Shortcut::kGeneral;
    code_.ops.push_back(op);
  }

  // The `choose` functions also set the fields of the op that code.h lists for its shortcut.
  Shortcut choose(Op& op, std::span<const Value> in) {
    using enum Shortcut;
    const Inst& inst = fn_[op.inst];
    const TypeId first = in.empty() ? kVoid : fn_.type_of(in[0]);
    const bool is_small = width(first) != 0;
    if (is_integer_binary(inst.op)) return is_small ? after(kAdd, distance(Opcode::kAdd, inst.op)) : kGeneral;
    if (is_cast(inst.op) && is_small && width(inst.type) != 0) {
      op.number = low_mask(width(inst.type));
      if (inst.op == Opcode::kBitCast || inst.op == Opcode::kAddrSpaceCast) return kMove;
      if (inst.op >= Opcode::kPtrToInt) return kGeneral;
      return inst.op == Opcode::kSExt ? kSExt : inst.op == Opcode::kZExt ? kZExt : kTrunc;
    }
    switch (inst.op) {
      case Opcode::kRet: op.number = cells(first); return kReturn;
      case Opcode::kBr: return in.empty() ? kJump : kBranch;
      case Opcode::kSwitch: op.number = in.size(); return is_small ? kSwitch : kGeneral;
      case Opcode::kCall:
      case Opcode::kInvoke: return choose_call(op);
      case Opcode::kICmp:
        if (!is_small) return kGeneral;
        op.number = static_cast<uint64_t>(choose_comparison(op, inst.predicate()));
        return types_.is_pointer(first) ? kComparePointers : Shortcut(op.number);
      case Opcode::kSelect:
        return first == kI1 && cells(inst.type) == 1 && op.flags == Flags::kNone ? kSelect : kGeneral;
      case Opcode::kGetElementPtr: return inst.type == kPtr ? choose_address(op) : kGeneral;
      case Opcode::kCmpXchg:
      case Opcode::kAtomicRmw: op.c = add_terms(op.inst); return kGeneral;
      case Opcode::kLoad: return choose_access(op, inst.type, kLoad1);
      case Opcode::kStore: return choose_access(op, first, kStore1);
      case Opcode::kAlloca:
        op.c = (start_dead_.contains(op.inst) ? kStartsDead : 0U) |
               (accesses_.is_private(op.inst) ? kPrivateSlot : 0U);
        op.number = allocated_size(fn_, op.inst).value_or(0);
        return op.number != 0 ? kAlloca : kGeneral;
      default: return choose_float(op, inst.op, first);
    }
  }

  Shortcut choose_float(Op& op, Opcode opcode, TypeId type) const {
    const bool is_plain = (opcode >= Opcode::kFAdd && opcode <= Opcode::kFDiv) || opcode == Opcode::kFCmp ||
                          opcode == Opcode::kCall;
    if (!is_plain || has_any(op.flags, Flags::kPoisonGenerating)) return Shortcut::kGeneral;
    op.number = static_cast<uint64_t>(opcode);
    if (opcode == Opcode::kFCmp) op.c = static_cast<uint32_t>(fn_[op.inst].predicate());
    return type == kFloat ? Shortcut::kFloat : type == kDouble ? Shortcut::kDouble : Shortcut::kGeneral;
  }

  static Shortcut choose_comparison(Op& op, Predicate p) {
    using enum Predicate;
    if (p == kUgt || p == kUge || p == kSgt || p == kSge) {
      std::swap(op.a, op.b);
      p = swapped(p);
    }
    if (is_equality(p)) return p == kEq ? Shortcut::kEq : Shortcut::kNe;
    if (is_unsigned(p)) return p == kUlt ? Shortcut::kUlt : Shortcut::kUle;
    return p == kSlt ? Shortcut::kSlt : Shortcut::kSle;
  }

  // Gives their index in Code::accesses.
  uint32_t add_terms(InstId id) {
    std::optional<AccessTerms> terms = accesses_.read(id);
    if (!terms) return 0;
    code_.accesses.push_back(std::move(*terms));
    return static_cast<uint32_t>(code_.accesses.size() - 1);
  }

  // `first` is the shortcut for one byte, which those for 2, 4 and 8 follow.
  Shortcut choose_access(Op& op, TypeId type, Shortcut first) {
    op.c = add_terms(op.inst);
    const AccessTerms& terms = code_.accesses[op.c];
    op.type_key = terms.type_key;
    if (first == Shortcut::kStore1) op.result = terms.store_probe;
    if (terms.is_atomic() || terms.has_scopes() || terms.is_invariant || terms.captures != Captures::kAll ||
        terms.loaded.says_more_than_noundef())
      return Shortcut::kGeneral;
    const uint32_t bits =
        type == kFloat || type == kDouble ? static_cast<uint32_t>(types_[type].bits) : width(type);
    if (bits < 8 || !std::has_single_bit(bits)) return Shortcut::kGeneral;
    op.number = fn_[op.inst].access().align.bytes() - 1;
    if (first == Shortcut::kLoad1 && type == kPtr) return Shortcut::kLoadPointer;
    return after(first, std::countr_zero(bits / 8));
  }

  bool enters_vector(const GepRef& gep) const {
    TypeId type = gep.source_element_type();
    for (size_t i = 1; i < gep.indices().size(); ++i) {
      if (types_[type].is_vector()) return true;
      const Value index = fn_.constants().unsplat(gep.indices()[i]);
      type = types_[type].element_at(types_[type].is_struct() ? *fn_.constants().unsigned_value(index) : 0);
    }
    return false;
  }

  // There are shortcuts for constant indices, and for one variable index among zeros. In both the address
  // moves one way only, so it stays within its object all the way if it does at both ends.
  Shortcut choose_address(Op& op) const {
    const GepRef gep(fn_, op.inst);
    const std::span<const Value> indices = gep.indices();
    if (enters_vector(gep)) return Shortcut::kGeneral;
    const auto moves = [&](Value index) { return !fn_.constants().is_zero(index); };
    const auto goes_forward = [](Value index) { return index.is_small() && index.small_number() >= 0; };
    if (std::ranges::all_of(indices, goes_forward)) {
      const std::optional<int64_t> offset = constant_offset(fn_, op.inst);
      op.number = offset.value_or(0);
      return offset ? Shortcut::kOffset : Shortcut::kGeneral;
    }
    if (std::ranges::count_if(indices, moves) != 1) return Shortcut::kGeneral;
    TypeId type = gep.source_element_type();
    uint32_t moving = 0;
    for (; !moves(indices[moving]); ++moving) {
      if (types_[type].is_struct() && moves(indices[moving + 1])) return Shortcut::kGeneral;
      type = types_[type].element_at(0);
    }
    const uint32_t index_width = width(fn_.type_of(indices[moving]));
    if (index_width == 0) return Shortcut::kGeneral;
    op.b = code_.lists[op.list + GepRef::kBase + 1 + moving];
    op.spare_bits = kCellBits - index_width;
    op.number = types_[type].alloc_size();
    return Shortcut::kIndex;
  }

  Shortcut choose_call(Op& op) {
    const CallRef call(fn_, op.inst);
    const auto register_of_argument = [&](uint32_t index) {
      return code_.lists[op.list + argument_position(index)];
    };
    Site site{.result_cells = cells(fn_[op.inst].type),
              .function_type = call.site().function_type,
              .contract = &contracts_.of(call.site().attributes),
              .fn = &fn_,
              .inst = op.inst,
              .access = add_terms(op.inst)};
    for (uint32_t i = 0, count = call.argument_count(); i < count; ++i) {
      const TypeId type = fn_.type_of(call.argument(i));
      site.add_argument(register_of_argument(i), cells(type), type);
    }
    op.c = static_cast<uint32_t>(code_.sites.size());
    code_.sites.push_back(std::move(site));

    const Contract& contract = *code_.sites.back().contract;
    if (intrinsic_of(fn_, op.inst) == Intrinsic::kFMulAdd && contract.parameters.empty() &&
        contract.result.set == nullptr) {
      op.a = register_of_argument(0);
      op.b = register_of_argument(1);
      return choose_float(op, Opcode::kCall, fn_[op.inst].type);
    }
    if (const std::optional<LifetimeRef> marker = as<LifetimeRef>(fn_, op.inst))
      return marker->is_start() ? Shortcut::kLifetimeStart : Shortcut::kLifetimeEnd;
    return fn_.module()[call.callee()].is_intrinsic() || call.is_inline_asm() ? Shortcut::kGeneral
                                                                              : Shortcut::kCall;
  }

  const Function& fn_;
  const TypeTable& types_;
  Layouts& layouts_;
  Constants& constants_;
  Contracts& contracts_;
  AccessTermsReader& accesses_;
  bool use_shortcuts_;
  Code code_;
  IdVector<InstId, uint32_t> registers_;
  IdSet<InstId> start_dead_;                                   // the allocas that have a `lifetime.start`
  std::unordered_map<uint32_t, uint32_t> constant_registers_;  // by the bits of the Value
  std::vector<std::pair<uint32_t, BlockId>> block_targets_;    // entries of Code::lists to fill in
};

}  // namespace

Code decode(const Function& fn, Layouts& layouts, Constants& constants, Contracts& contracts,
            AccessTermsReader& accesses, bool use_shortcuts) {
  return Decoder(fn, layouts, constants, contracts, accesses, use_shortcuts).run();
}

}  // namespace theriac::interp
