#pragma once

#include <span>
#include <string_view>

#include "cfg/dominators.h"
#include "ir/call.h"

namespace theriac {

// Checks a body against the LangRef, one instruction at a time.
class FunctionVerifier {
 public:
  FunctionVerifier(const Function& fn, const DominatorTree& dominators)
      : fn_(fn), module_(fn.module()), types_(fn.types()), dominators_(dominators) {}

  void run();

 private:
  [[noreturn]] void fail(std::string_view message) const;
  void require(bool condition, const char* message) const {
    if (!condition) [[unlikely]]
      fail(message);
  }
  const Inst& inst() const { return fn_[id_]; }
  TypeId type_of(size_t operand) const { return fn_.type_of(operands_[operand]); }

  // function_verifier.cpp
  void verify_block(BlockId block);
  void verify_operands();
  void verify_instruction();
  void verify_pure();
  void verify_phi();
  void verify_terminator();
  void verify_switch();
  void verify_exception_handling();
  void verify_pad_edges();
  void verify_memory_access();
  void verify_atomic(TypeId type);
  void verify_attachments();

  // calls.cpp
  void verify_call();
  void verify_intrinsic(const CallRef& call);
  void verify_must_tail(const CallRef& call);
  void verify_inline_asm();

  const Function& fn_;
  Module& module_;
  const TypeTable& types_;
  const DominatorTree& dominators_;
  // The instruction being checked.
  InstId id_;
  std::span<const Value> operands_;
};

}  // namespace theriac
