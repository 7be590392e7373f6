// Edits of the control flow. Splitting cannot make a function invalid. A new terminator can do so anywhere,
// since it changes what dominates what, and so the whole function is verified after it.
#include "base/strings.h"
#include "capi/edit_checks.h"
#include "cfg/edit.h"
#include "ir/builder.h"
#include "verify/verifier.h"

namespace theriac::capi {
namespace {

std::string_view kept_name(const Entry& at, const char* name) {
  return name != nullptr ? at.module().keep(name) : "";
}

void give_block(const Entry& at, BlockId block, theriac_block* output) {
  if (output != nullptr) *output = at.body().handle(block);
}

bool is_plain_terminator(Opcode op) {
  return op == Opcode::kBr || op == Opcode::kSwitch || op == Opcode::kRet || op == Opcode::kUnreachable;
}

// The verifier takes the number of operands for granted.
Opcode checked_terminator(std::string_view name, size_t operands, size_t successors) {
  const std::optional<Opcode> op = opcode_named(name);
  if (!op || !is_plain_terminator(*op))
    misuse("the terminator must be 'br', 'switch', 'ret' or 'unreachable', not " + quoted(name));
  const bool fits = op == Opcode::kBr       ? operands <= 1 && successors == operands + 1
                    : op == Opcode::kSwitch ? operands >= 1 && successors == operands
                                            : operands <= (op == Opcode::kRet ? 1 : 0) && successors == 0;
  if (!fits) misuse("the numbers of operands and successors do not fit " + quoted(name));
  return *op;
}

void replace_terminator(Editor& edit, BlockId block, Opcode op, std::span<const Value> operands,
                        std::span<const BlockId> successors) {
  const Function& fn = edit.function();
  HashMap<InstId, Value> phi_operands;
  for (const Edge edge : fn.successors(block)) {
    for (const InstId phi : fn.phis(edge.block)) phi_operands[phi] = fn.operand(phi, edge.index);
  }
  for (auto count = static_cast<uint32_t>(fn.successors(block).size()); count > 0; --count)
    edit.remove_edge(block, count - 1);
  const InstId old = fn.terminator(block);
  Builder(edit, old).insert({op, kVoid}, operands);
  edit.erase(old);
  for (const BlockId successor : successors) {
    const uint32_t position = edit.add_edge(block, successor);
    for (const InstId phi : fn.phis(successor)) {
      if (const Value* kept = phi_operands.find(phi)) edit.set_operand(phi, position, *kept);
    }
  }
}

// LLVM rejects a phi without operands, which is what a block has once its last predecessor is gone.
void erase_empty_phis(Editor& edit, std::span<const Edge> former_successors) {
  const Function& fn = edit.function();
  for (const Edge edge : former_successors) {
    while (fn.predecessors(edge.block).empty() && fn.has_phis(edge.block)) edit.erase(fn.first(edge.block));
  }
}

}  // namespace

extern "C" {

theriac_status theriac_add_block(theriac_block after, const char* name, theriac_block* block) {
  return guarded([&] {
    clear_if_given(block);
    const AtBlock at(after);
    Editor& edit = at.editor();
    const BlockId added = edit.create_block_after(at.block, kept_name(at, name));
    Builder(edit, added, at.fn().terminator(at.block)).unreachable();
    give_block(at, added, block);
  });
}

theriac_status theriac_split_block(theriac_value first, const char* name, theriac_block* block) {
  return guarded([&] {
    clear_if_given(block);
    const AtInstruction at(first);
    check_place(at, at.id);
    give_block(at, at.editor().split_before(at.id, kept_name(at, name)), block);
  });
}

theriac_status theriac_split_edge(theriac_block from, size_t position, const char* name,
                                  theriac_block* block) {
  return guarded([&] {
    clear_if_given(block);
    const AtBlock at(from);
    if (position >= at.fn().successors(at.block).size())
      misuse("the block has no successor " + std::to_string(position) + "; they count from 0");
    const auto successor = static_cast<uint32_t>(position);
    if (!can_redirect_edge(at.fn(), at.block, successor))
      at.refuse(at.fn().terminator(at.block), "this edge cannot be split");
    give_block(at, split_edge(at.editor(), at.block, successor, kept_name(at, name)), block);
  });
}

theriac_status theriac_set_terminator(theriac_block block, const char* opcode, const theriac_value* operands,
                                      size_t operand_count, const theriac_block* successors,
                                      size_t successor_count) {
  return guarded([&] {
    const AtBlock at(block);
    const Function& fn = at.fn();
    const InstId old = fn.terminator(at.block);
    const Opcode op = checked_terminator(required_text(opcode, "the opcode"), operand_count, successor_count);
    if (!is_plain_terminator(fn[old].op))
      at.refuse(old, quoted(opcode_name(fn[old].op)) + " cannot be replaced");
    check_place(at, old);
    const std::vector<Value> values = at.values_of(operands, operand_count);
    for (const Value value : values) check_usable(at, old, value);
    if (successors == nullptr && successor_count != 0) misuse("the list of successors is NULL");
    std::vector<BlockId> targets;
    for (theriac_block successor : std::span(successors, successor_count))
      targets.push_back(at.block_of(successor));

    Editor& edit = at.editor();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the editor changes the original
    const Function before = fn;
    replace_terminator(edit, at.block, op, values, targets);
    erase_empty_phis(edit, before.successors(at.block));
    at.body().forget_users();
    try {
      verify_function(fn);
    } catch (const InputError& error) {
      at.body().restore(before);
      const std::string message =
          "in @" + std::string(fn.global().name) + ": with the new " + quoted(opcode) + ", " + error.what();
      throw Failure(THERIAC_INVALID_EDIT, at.module().origin.source, InputError(error.offset(), message));
    }
    at.session().note_new_effects(at.body(), fn.terminator(at.block));
  });
}

theriac_status theriac_remove_unreachable_blocks(theriac_value function) {
  return guarded([&] {
    const AtFunction at(function);
    at.require_body();
    UnreachableBlockRemover().run(at.editor());
  });
}
}

}  // namespace theriac::capi
