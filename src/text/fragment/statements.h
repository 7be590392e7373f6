// Groups tokens into statements, and finds out what each one mentions. That takes little grammar, since IR
// writes the type before nearly every value. Whatever is malformed is left for the reader to report.
#pragma once

#include "ir/opcode.h"
#include "text/fragment/tokens.h"

namespace theriac::fragment {

// A type, and the first token of the value that follows it, if one does.
struct Operand {
  Tokens type;
  const Token* value = nullptr;
};

// The operands of an instruction, of a constant expression, or of a call or a `define` in its parentheses.
struct OperandList {
  Opcode op = Opcode::kNone;  // kArgument for the last
  std::vector<Operand> operands;
};

// A mention of a local value or a global.
struct Use {
  const Token* token = nullptr;
  std::string type;
  std::string_view incoming_block;  // in a phi
};

struct Incoming {
  std::string_view block;
  bool is_constant = false;
};

struct Elision {
  size_t position = 0;      // among the tokens
  std::string type;         // if it stands for a value
  bool is_in_list = false;  // of arguments or of cases
};

struct Statement {
  enum class Kind : uint8_t { kInstruction, kLabel, kGap, kDefine, kClose, kEntity, kOther };

  uint32_t offset() const { return tokens.front().offset; }
  uint32_t end() const { return tokens.back().end(); }
  const std::vector<Operand>& operands() const { return lists.front().operands; }
  // Null unless it is a call, or begins a function.
  const OperandList* arguments() const;

  Kind kind = Kind::kOther;
  Tokens tokens;
  const Token* result = nullptr;  // what stands before its `=`
  Opcode op = Opcode::kNone;
  const Token* callee = nullptr;   // the global that it calls, declares or defines as a function
  std::vector<OperandList> lists;  // the statement's own comes first
  std::vector<Use> values;
  std::vector<Use> globals;
  std::vector<const Token*> named_types;
  std::vector<std::string_view> targets;
  std::vector<Incoming> incoming;
  std::vector<Elision> elisions;
};

std::vector<Statement> split_into_statements(Tokens tokens);

// The result in a function type such as `i32 (ptr, ...)` or, as it once was written, `i32 (i8*, ...)*`. Any
// other type is returned as it is.
Tokens result_type(Tokens type);

}  // namespace theriac::fragment
