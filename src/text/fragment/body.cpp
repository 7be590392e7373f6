#include "text/fragment/body.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "text/characters.h"
#include "text/fragment/flow.h"

namespace theriac::fragment {
namespace {

std::optional<uint64_t> number_in(std::string_view name) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc() && end == name.data() + name.size() ? std::optional(number) : std::nullopt;
}

// Whether only an alignment, attributes or attachments can be missing after the operands that are shown.
bool has_all_operands(const Statement& instruction) {
  const std::vector<Operand>& operands = instruction.operands();
  const Tokens tokens = instruction.tokens;
  if (is_call_like(instruction.op))
    return instruction.op == Opcode::kCall && instruction.arguments() != nullptr;
  if (instruction.op == Opcode::kBr) return instruction.targets.size() == (operands.size() == 1 ? 1U : 2U);
  if (instruction.op == Opcode::kAlloca) return !operands.empty();
  const bool is_counted = instruction.op == Opcode::kLoad || instruction.op == Opcode::kStore ||
                          is_binary(instruction.op) || is_compare(instruction.op);
  return is_counted && operands.size() == 2 &&
         (instruction.elisions.back().type.empty() || !tokens[tokens.size() - 2].is(","));
}

class BodyCompleter {
 public:
  BodyCompleter(const Body& body, Draft& draft) : body_(body), draft_(draft) {}

  void run() {
    if (body_.define != nullptr) read_parameters();
    gather_blocks();
    shown_ = blocks_.size();
    entry_ = complete_flow(blocks_, body_.define != nullptr, draft_);
    for (size_t at = 0; at < blocks_.size(); ++at) positions_[blocks_[at].name] = at;
    find_outside_values();
    write_header();
    for (size_t at = 0; at < shown_; ++at) write_shown(at);
    const uint32_t end = body_.statements.back()->end();
    for (size_t at = shown_; at < blocks_.size(); ++at) {
      if (at != entry_ && blocks_[at].is_needed) draft_.insert(end, stub(at));
    }
    if (body_.close == nullptr) draft_.insert(end, "}");
    if (body_.close == nullptr && body_.define != nullptr) draft_.assume(Assumption::kClosed);
  }

 private:
  // Code that is not shown: a gap in a block, or a whole stub.
  struct Hole {
    size_t block = 0;
    const Statement* gap = nullptr;

    friend auto operator<=>(const Hole&, const Hole&) = default;
  };

  struct OutsideValue {
    std::string_view name;
    std::string type;
    std::optional<Hole> home;  // where it could be computed, such that all uses come after that
    bool is_computed = false;  // whether something suggests that it is
    bool is_result = false;    // of an instruction that has become a gap
  };

  void count(std::string_view name) {
    if (const std::optional<uint64_t> number = number_in(name)) next_number_ = *number + 1;
  }

  void read_parameters() {
    const OperandList* parameters = body_.define->arguments();
    for (const Operand& parameter :
         parameters != nullptr ? std::span(parameters->operands) : std::span<const Operand>()) {
      const bool is_named = parameter.value != nullptr && parameter.value->kind == Token::Kind::kLocal;
      const std::string name = is_named ? std::string(parameter.value->name) : std::to_string(next_number_);
      defined_[name] = true;
      count(name);
    }
    if (!body_.define->operands().empty()) result_ = joined(body_.define->operands()[0].type);
  }

  void start_block(Statement* label, bool is_after_gap) {
    Block& block = blocks_.emplace_back();
    block.is_open = true;
    if (label != nullptr) {
      block.name = label->tokens[0].name;
      for (const Token& token : tokenize(label->tokens[0].predecessors).tokens) {
        if (token.kind == Token::Kind::kLocal) block.sources.push_back({token.name});
      }
    } else if (blocks_.size() == 1 ? body_.define != nullptr && !has_gaps() : !is_after_gap) {
      block.name = std::to_string(next_number_);
    }
    count(block.name);
  }

  bool has_gaps() const {
    return std::ranges::any_of(body_.statements,
                               [](const Statement* each) { return each->kind == Statement::Kind::kGap; });
  }

  void gather_blocks() {
    for (Statement* statement : body_.statements) {
      const bool is_after_end =
          blocks_.empty() || !blocks_.back().is_open ||
          (blocks_.back().is_before_gap && is_terminator(blocks_.back().statements.back()->op));
      const bool is_bare_gap = statement->kind == Statement::Kind::kGap && statement->op == Opcode::kNone &&
                               statement->result == nullptr;
      if (is_bare_gap && is_after_end && !blocks_.empty()) {
        blocks_.back().is_before_gap = true;
        continue;
      }
      if (statement->kind == Statement::Kind::kLabel || is_after_end)
        start_block(statement->kind == Statement::Kind::kLabel ? statement : nullptr,
                    !blocks_.empty() && blocks_.back().is_before_gap);
      add_to_block(*statement, blocks_.back());
    }
    if (body_.close == nullptr || body_.define == nullptr) blocks_.back().is_before_gap = true;
  }

  void add_to_block(Statement& statement, Block& block) {
    block.statements.push_back(&statement);
    if (statement.result != nullptr) count(statement.result->name);
    if (is_terminator(statement.op)) {
      block.targets = statement.targets;
      block.is_open = block.is_before_gap = statement.kind == Statement::Kind::kGap;
    }
    if (statement.kind != Statement::Kind::kInstruction) return;
    const std::vector<Operand>& operands = statement.operands();
    const bool has_value = !operands.empty() && !result_type(operands[0].type)[0].is("void");
    if (statement.result != nullptr) defined_[std::string(statement.result->name)] = true;
    if (statement.result == nullptr && is_call_like(statement.op) && has_value)
      defined_[std::to_string(next_number_++)] = true;
    if (statement.op == Opcode::kRet && has_value && body_.define == nullptr)
      result_ = joined(operands[0].type);
    if (statement.op == Opcode::kPhi && !std::exchange(block.has_phis, true))
      block.sources = statement.incoming;
    block.is_pad |= is_exception_pad(statement.op);
    needs_personality_ |=
        is_exception_pad(statement.op) || statement.op == Opcode::kInvoke || statement.op == Opcode::kResume;
  }

  void find_outside_values() {
    std::vector<const Statement*> last_gaps(blocks_.size());
    HashMap<std::string_view, Hole> results;
    for (size_t at = 0; at < shown_; ++at) {
      for (const Statement* statement : blocks_[at].statements) {
        if (statement->kind != Statement::Kind::kGap) continue;
        last_gaps[at] = statement;
        if (statement->result != nullptr) results[statement->result->name] = {at, statement};
      }
    }
    std::optional<uint64_t> highest;
    for (size_t at = 0; at < shown_; ++at) {
      const Statement* gap = nullptr;
      std::optional<uint64_t> highest_at_gap;
      for (const Statement* statement : blocks_[at].statements) {
        if (statement->kind == Statement::Kind::kGap)
          std::tie(gap, highest_at_gap) = std::pair(statement, highest);
        for (const Use& use : statement->kind == Statement::Kind::kInstruction ? std::span(statement->values)
                                                                               : std::span<const Use>()) {
          const std::string_view name = use.token->name;
          if (defined_.contains(std::string(name))) continue;
          const size_t from = use.incoming_block.empty() ? at : positions_.get(use.incoming_block);
          const Hole hole{from, use.incoming_block.empty() ? gap : last_gaps[from]};
          const bool is_hole = hole.gap != nullptr || (from >= shown_ && from != entry_);
          const bool is_in_gap = highest_at_gap && number_in(name) > highest_at_gap;
          note_use(use, is_hole ? std::optional(hole) : std::nullopt,
                   is_in_gap || !use.incoming_block.empty() || statement->op == Opcode::kBr,
                   results.find(name));
        }
        const Token* named =
            statement->kind == Statement::Kind::kLabel ? statement->tokens.data() : statement->result;
        if (named != nullptr && number_in(named->name)) highest = number_in(named->name);
      }
    }
  }

  void note_use(const Use& use, std::optional<Hole> hole, bool suggests_computing, const Hole* own_gap) {
    const auto [position, is_new] = outside_positions_.insert(use.token->name, outside_.size());
    if (is_new)
      outside_.push_back(
          {use.token->name, use.type, own_gap != nullptr ? *own_gap : hole, false, own_gap != nullptr});
    OutsideValue& value = outside_[*position];
    value.is_computed |= suggests_computing || value.is_result;
    if (value.is_result || !value.home) return;
    if (!hole || hole->block != value.home->block) {
      value.home.reset();
    } else {
      value.home = std::min(*value.home, *hole);
    }
  }

  void write_header() {
    std::vector<std::string> parameters;
    for (const OutsideValue& value : outside_) {
      const bool is_computed = value.home && value.is_computed;
      draft_.assume(is_computed ? Assumption::kComputedValues : Assumption::kArguments,
                    fmt::format("%{}", value.name));
      if (is_computed) {
        computed_[*value.home] += " " + draft_.omitted_value(value.name, value.type);
      } else {
        parameters.push_back(fmt::format("{} %{}", value.type, value.name));
      }
    }
    const std::string list = fmt::format("{}", fmt::join(parameters, ", "));
    if (body_.define != nullptr) return extend_header(list);
    const std::string name = draft_.fresh_name("fragment");
    draft_.assume(Assumption::kWrapped, "@" + name);
    std::string header = fmt::format("define {} @{}({}) ", result_, name, list);
    if (needs_personality_) {
      const std::string personality = draft_.fresh_name("omitted.personality");
      draft_.append_entity(fmt::format("declare i32 @{}(...)", personality));
      header += "personality ptr @" + personality;
    }
    draft_.insert(body_.statements[0]->offset(), header + " { " + (entry_ >= shown_ ? stub(entry_) : ""));
  }

  void extend_header(const std::string& parameters) {
    const Statement& define = *body_.define;
    const Tokens tokens = define.tokens;
    if (!parameters.empty() && define.callee != nullptr) {
      const size_t open = define.callee - tokens.data() + 1;
      const size_t close = skip_brackets(tokens, open) - 1;
      if (tokens[close - 1].is("...")) {
        draft_.insert(tokens[close - 1].offset, parameters + ",");
      } else {
        draft_.insert(tokens[close].offset, (close == open + 1 ? "" : ", ") + parameters);
      }
    }
    if (!tokens.back().is("{")) draft_.insert(define.end(), "{");
  }

  void write_shown(size_t at) {
    const Block& block = blocks_[at];
    const Statement& first = *block.statements[0];
    if (first.kind != Statement::Kind::kLabel || first.tokens[0].text[0] == ';') {
      if (first.kind == Statement::Kind::kLabel) draft_.blank(first.tokens);
      draft_.insert(first.offset(), block.name + ":");
    }
    // Nothing but a phi may come before a phi or a pad.
    uint32_t earliest = 0;
    for (const Statement* statement : block.statements) {
      if (statement->kind == Statement::Kind::kInstruction &&
          (statement->op == Opcode::kPhi || is_exception_pad(statement->op)))
        earliest = statement->end();
    }
    for (const Statement* statement : block.statements) {
      if (statement->kind != Statement::Kind::kGap) continue;
      const bool may_touch_memory = statement->offset() >= earliest && !is_pure(statement->op) &&
                                    statement->op != Opcode::kPhi &&
                                    !(is_terminator(statement->op) && !is_call_like(statement->op));
      draft_.insert(std::max(earliest, statement->offset()),
                    (may_touch_memory ? draft_.omitted_lines() : "") + computed_[{at, statement}]);
    }
    if (!block.is_open) return;
    const Statement& last = *block.statements.back();
    draft_.insert(last.end(), (last.kind == Statement::Kind::kGap ? "" : draft_.omitted_lines()) + " " +
                                  terminator(block));
  }

  std::string stub(size_t at) {
    const Block& block = blocks_[at];
    std::string text = block.name + ": ";
    if (block.is_pad)
      text += fmt::format("%{} = landingpad {{ ptr, i32 }} cleanup ", draft_.fresh_name("omitted"));
    if (block.predecessor_count != 0 && !block.successors.empty()) text += draft_.omitted_lines();
    return text + computed_[{at}] + " " + terminator(block);
  }

  std::string terminator(const Block& block) {
    const auto label = [&](size_t i) { return "label %" + blocks_[block.successors[i]].name; };
    const size_t count = block.successors.size();
    if (count == 1) return "br " + label(0);
    if (count == 0 && result_ == "void") return "ret void";
    const std::string value = draft_.fresh_name("omitted");
    if (count == 0) return fmt::format("%{0} = freeze {1} poison ret {1} %{0}", value, result_);
    if (count == 2)
      return fmt::format("{} br i1 %{}, {}, {}", draft_.omitted_value(value, "i1"), value, label(0),
                         label(1));
    std::string text =
        fmt::format("{} switch i32 %{}, {} [", draft_.omitted_value(value, "i32"), value, label(0));
    for (size_t i = 1; i < count; ++i) text += fmt::format(" i32 {}, {}", i, label(i));
    return text + " ]";
  }

  const Body& body_;
  Draft& draft_;
  std::string result_ = "void";
  uint64_t next_number_ = 0;
  bool needs_personality_ = false;
  HashMap<std::string, bool> defined_;
  std::vector<Block> blocks_;
  size_t shown_ = 0;
  size_t entry_ = 0;
  HashMap<std::string_view, size_t> positions_;  // of the blocks
  std::vector<OutsideValue> outside_;
  HashMap<std::string_view, size_t> outside_positions_;
  std::map<Hole, std::string> computed_;  // the instructions that define values there
};

}  // namespace

void settle_elisions(Statement& instruction, Draft& draft) {
  const Tokens tokens = instruction.tokens;
  if (instruction.elisions.empty() ||
      std::ranges::any_of(tokens.first(3 < tokens.size() ? 3 : 0),
                          [](const Token& token) { return token.is("musttail"); }))
    return;
  const std::string line = fmt::format("line {}", draft.line_of(instruction.offset()));
  const bool is_intrinsic = instruction.callee != nullptr && instruction.callee->name.starts_with("llvm.");
  const auto is_dispensable = [&](const Elision& elision) {
    if (elision.position + 1 == tokens.size()) return has_all_operands(instruction);
    return elision.is_in_list && elision.type.empty() && !is_intrinsic;
  };
  if (!std::ranges::all_of(instruction.elisions, is_dispensable)) {
    instruction.kind = Statement::Kind::kGap;
    draft.blank(tokens);
    return draft.assume(Assumption::kOmittedLines, line);
  }
  draft.assume(Assumption::kOmittedParts, line);
  for (const Elision& elision : instruction.elisions) {
    const size_t at = elision.position;
    draft.blank(tokens[at]);
    if (tokens[at - 1].is(",") && instruction.op != Opcode::kSwitch) {
      draft.blank(tokens[at - 1]);
    } else if (at + 1 < tokens.size() && tokens[at + 1].is(",")) {
      draft.blank(tokens[at + 1]);
    }
    if (!elision.is_in_list || !is_call_like(instruction.op) || instruction.operands().empty()) continue;
    // The arguments that are left need not fit the type of the function.
    Tokens& type = instruction.lists[0].operands[0].type;
    draft.blank(type.subspan(result_type(type).size()));
    type = result_type(type);
  }
}

void complete_body(const Body& body, Draft& draft) {
  // The reader reports a function without any code.
  if (!body.statements.empty()) BodyCompleter(body, draft).run();
}

}  // namespace theriac::fragment
