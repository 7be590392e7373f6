#pragma once

#include <span>
#include <string_view>

#include "cfg/dominators.h"
#include "ir/views.h"

namespace theriac {

// Checks a body against the LangRef, one instruction at a time, and throws InputError at the first fault.
//
// Everything after the verifier takes for granted what it checks: types agree, each definition dominates its
// uses, and each phi has one value for each predecessor. The verifier itself takes for granted only that an
// instruction has as many operands as its opcode needs, which the parser and the Builder ensure. That is
// enough for the views of ir/views.h.
//
// The verifier leaves out the rules that no pass relies on, such as those for debug info, for the nesting of
// funclets, and for intrinsics outside the catalogue.
class FunctionVerifier {
 public:
  FunctionVerifier(const Function& fn, const DominatorTree& dominators)
      : fn_(fn), module_(fn.module()), types_(fn.types()), dominators_(dominators) {}

  void run();
  // Checks the operands, types and attachments of one instruction, but not its place in its block.
  void run_on(InstId id);

 private:
  [[noreturn]] void fail(std::string_view message) const;
  void require(bool condition, const char* message) const {
    if (!condition) [[unlikely]]
      fail(message);
  }
  const Inst& inst() const { return fn_[id_]; }
  bool is_pointer(Value value) const { return types_.is_pointer(fn_.type_of(value)); }
  bool is_integer(Value value) const { return types_.integer_width(fn_.type_of(value)) != 0; }

  // function_verifier.cpp
  void verify_block(BlockId block);
  void verify_operands();
  bool is_metadata_argument(size_t position) const;
  void verify_instruction();
  void verify_pure();
  void verify_phi();
  void verify_repeated_predecessors();
  void verify_terminator();
  void verify_switch();
  void verify_exception_handling();
  void verify_funclet_successors();
  void verify_pad_edges();
  void verify_memory_access(Value address, TypeId type);
  void verify_atomic(TypeId type);
  void verify_attachments();

  // calls.cpp
  void verify_call();
  void verify_intrinsic(const CallRef& call);
  void verify_must_tail(const CallRef& call);
  void verify_inline_asm(Value assembly);

  const Function& fn_;
  Module& module_;
  const TypeTable& types_;
  const DominatorTree& dominators_;
  // The instruction being checked.
  InstId id_;
  std::span<const Value> operands_;
};

}  // namespace theriac
