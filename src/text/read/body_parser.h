// Reads one function body straight into the IR's arrays.
//
// A value that is used before its definition gets a placeholder, which the definition replaces. Phis
// get their operands at the end, when the edges are known.
#pragma once

#include <optional>
#include <vector>

#include "compat/upgrade_calls.h"
#include "ir/editor.h"
#include "ir/phi_connector.h"
#include "text/read/parser.h"

namespace theriac {

class BodyParser : Parser {
 public:
  explicit BodyParser(const ModuleSymbols& symbols) : Parser(symbols) {}

  void read(GlobalId id, Function& function);

 private:
  // What a local name stands for. Values and blocks share their names.
  struct Local {
    InstId value;
    BlockId block;
  };
  struct PendingPhi {
    InstId phi;
    uint32_t first_incoming;
    uint32_t count;
  };
  // What had to be dropped from this body.
  struct Losses {
    bool debug_info = false;
    bool loop_id = false;
    bool lifetime_start = false;
    // The first reference of another kind to a missing node. That is an error, unless the text is an excerpt.
    std::optional<Name> other_attachment;
  };

  // Blocks and names: body_parser.cpp.
  void define_arguments(const BodyText& text);
  Name implicit_label();
  void parse_block();
  // Returns whether it was a terminator.
  bool parse_statement();
  void parse_attachments(Annotations& annotations);
  InstId append_freezing_load(const Operation& written, Annotations annotations);
  Name next_unnamed() const { return {.number = next_number_, .offset = in_.offset()}; }
  void count_number(const Name& name);
  void define_value(const Name& name, InstId id);
  Value parse_value(TypeId type) { return in_.peek() == '%' ? parse_local(type) : parse_constant(type); }
  Value parse_local(TypeId type);
  BlockId parse_block_name();
  // Drops an attachment whose node is cut off.
  void lose(AttachmentKind kind);
  void settle_losses(Function& function);
  void check_all_defined() const;

  void mark_address_taken_blocks();

  // Instructions: parse_instructions.cpp. Each leaves its operands and successors in the members below.
  Operation parse_operation();
  Operation parse_pure(Opcode op, uint32_t start);
  Operation parse_address(Flags flags, uint32_t start);
  Operation parse_terminator(Opcode op);
  Operation parse_exception_handling(Opcode op);
  Operation parse_landing_pad();
  Operation parse_phi();
  Operation parse_alloca();
  Operation parse_load();
  Operation parse_freezing_load();
  Operation parse_store();
  Operation parse_atomic(Opcode op);
  Operation finish_old_exchange(AccessInfo access, Flags flags, TypeId type, uint32_t start);
  void parse_atomicity(AccessInfo& access);
  Ordering parse_ordering();
  std::optional<Align> parse_optional_alignment();
  // Returns its type.
  TypeId parse_operand();
  TypeId parse_next_operand() {
    in_.expect(',');
    return parse_operand();
  }
  void parse_successor();
  void parse_successor_list();
  // Returns whether there is a successor.
  bool parse_unwind_target();
  // Eats a comma, unless it introduces the attachments.
  bool more_follows();

  // Calls and debug records: parse_calls.cpp. A call that has become a record has no opcode.
  Operation parse_call(Opcode op, TailKind tail);
  CallArgument parse_argument();
  bool parse_arguments(CallArguments& arguments);
  BundlesId parse_bundles();
  TypeId type_of_call(uint32_t offset, TypeId written, const CallArguments& arguments, GlobalId callee);
  bool upgrade_call(Opcode op, std::string_view name, GlobalId callee, Value& target, TypeId& written,
                    CallArguments& arguments);
  std::vector<StringId> peek_indirect_labels();
  GlobalId declare_callee(const Name& name, TypeId type, size_t written_count);
  void parse_record();
  void parse_record_fields(DebugRecord& record);
  Value parse_described_value();
  void parse_record_operand(DebugRecord& record);
  void parse_debug_intrinsic(DebugRecord::Kind kind);
  void insert_record(const DebugRecord& record);

  const Function* fn_ = nullptr;
  std::optional<Editor> edit_;
  BlockId block_;
  NameTable<Local> locals_;
  uint32_t next_number_ = 0;
  std::vector<Name> forward_references_;
  Losses losses_;

  std::vector<Value> operands_;
  std::vector<BlockId> successors_;
  std::vector<Attachment> attachments_;
  bool is_freezing_load_ = false;

  std::vector<PendingPhi> phis_;
  std::vector<PhiEntry> incoming_;
  PhiConnector phi_connector_;
};

}  // namespace theriac
