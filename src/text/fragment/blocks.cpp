#include "text/fragment/blocks.h"

#include <algorithm>

namespace theriac::fragment {
namespace {

bool is_bare_gap(const Statement* statement) {
  return statement->kind == Statement::Kind::kGap && statement->op == Opcode::kNone &&
         statement->result == nullptr;
}

std::vector<Incoming> commented_sources(const Statement& label) {
  std::vector<Incoming> sources;
  for (const Token& token : tokenize(label.tokens[0].predecessors).tokens) {
    if (token.kind == Token::Kind::kLocal) sources.push_back({token.name});
  }
  return sources;
}

void append(Statement& statement, Block& block) {
  block.statements.push_back(&statement);
  if (is_terminator(statement.op)) {
    block.targets = statement.targets;
    block.is_open = block.is_before_gap = statement.kind == Statement::Kind::kGap;
  }
  if (statement.kind != Statement::Kind::kInstruction) return;
  if (statement.op == Opcode::kPhi && !std::exchange(block.has_phis, true))
    block.sources = statement.incoming;
  block.is_pad |= is_exception_pad(statement.op);
}

Block part_of(std::span<Statement* const> statements, Block block) {
  for (Statement* statement : statements) append(*statement, block);
  return block;
}

// Follows the numbers that unnamed values and blocks take, as the reader does.
class BlockGatherer {
 public:
  explicit BlockGatherer(const Body& body) : body_(body) {}

  ShownCode run() {
    if (body_.define != nullptr) read_parameters();
    gather_blocks();
    return std::move(code_);
  }

 private:
  void count(std::string_view name) {
    if (const std::optional<uint64_t> number = number_in(name)) next_number_ = *number + 1;
  }

  void read_parameters() {
    const OperandList* parameters = body_.define->arguments();
    for (const Operand& parameter :
         parameters != nullptr ? std::span(parameters->operands) : std::span<const Operand>()) {
      const bool is_named = parameter.value != nullptr && parameter.value->kind == Token::Kind::kLocal;
      const std::string name = is_named ? std::string(parameter.value->name) : std::to_string(next_number_);
      code_.values[name] = true;
      count(name);
    }
    if (!body_.define->operands().empty()) code_.result_type = joined(body_.define->operands()[0].type);
  }

  void start_block(Statement* label, bool is_after_gap) {
    Block& block = code_.blocks.emplace_back();
    block.is_open = true;
    if (label != nullptr) {
      block.name = label->tokens[0].name;
      block.sources = commented_sources(*label);
    } else if (code_.blocks.size() == 1 ? body_.define != nullptr && !body_.has_gaps() : !is_after_gap) {
      block.name = std::to_string(next_number_);
    }
    count(block.name);
  }

  void gather_blocks() {
    for (Statement* statement : body_.statements) {
      const bool is_after_end =
          code_.blocks.empty() || !code_.blocks.back().is_open ||
          (code_.blocks.back().is_before_gap && is_terminator(code_.blocks.back().statements.back()->op));
      if (is_bare_gap(statement) && is_after_end && !code_.blocks.empty()) {
        code_.blocks.back().is_before_gap = true;
        continue;
      }
      if (statement->kind == Statement::Kind::kLabel || is_after_end)
        start_block(statement->kind == Statement::Kind::kLabel ? statement : nullptr,
                    !code_.blocks.empty() && code_.blocks.back().is_before_gap);
      append(*statement, code_.blocks.back());
      note_definitions(*statement);
    }
    if (body_.close == nullptr || body_.define == nullptr) code_.blocks.back().is_before_gap = true;
  }

  void note_definitions(const Statement& statement) {
    if (statement.result != nullptr) count(statement.result->name);
    if (statement.kind != Statement::Kind::kInstruction) return;
    const std::vector<Operand>& operands = statement.operands();
    const bool has_value = !operands.empty() && !result_type(operands[0].type)[0].is("void");
    if (statement.result != nullptr) code_.values[std::string(statement.result->name)] = true;
    if (statement.result == nullptr && is_call_like(statement.op) && has_value)
      code_.values[std::to_string(next_number_++)] = true;
    if (statement.op == Opcode::kRet && has_value && body_.define == nullptr)
      code_.result_type = joined(operands[0].type);
    code_.needs_personality |=
        is_exception_pad(statement.op) || statement.op == Opcode::kInvoke || statement.op == Opcode::kResume;
  }

  const Body& body_;
  ShownCode code_;
  uint64_t next_number_ = 0;
};

bool begins_other_block(std::span<Statement* const> before, const Statement& next) {
  if (next.op != Opcode::kPhi && !is_exception_pad(next.op)) return false;
  return std::ranges::any_of(before, [&](const Statement* earlier) {
    if (earlier->kind != Statement::Kind::kInstruction) return false;
    return earlier->op != Opcode::kPhi ||
           (next.op == Opcode::kPhi && !std::ranges::is_permutation(earlier->incoming, next.incoming, {},
                                                                    &Incoming::block, &Incoming::block));
  });
}

// A gap may hide the end of one block and the label of another. That shows where the code after it does not
// fit the block: it has phis, or a terminator that disagrees with the predecessors that others name.
std::vector<Block> split_at_hidden_labels(const std::vector<Block>& blocks) {
  HashMap<std::string_view, std::vector<std::string_view>> named_by;
  HashMap<std::string_view, bool> names_sources;
  for (const Block& block : blocks) {
    names_sources[block.name] = !block.sources.empty();
    for (const Incoming& source : block.sources) named_by[source.block].push_back(block.name);
  }
  const auto has_foreign_terminator = [&](const Block& block) {
    const std::vector<std::string_view>& claims = named_by[block.name];
    const auto is_missed = [&](std::string_view claim) {
      return std::ranges::count(block.targets, claim) == 0;
    };
    const auto disowns = [&](std::string_view target) {
      return names_sources.get(target) && std::ranges::count(claims, target) == 0;
    };
    return !block.name.empty() && !block.is_open &&
           (std::ranges::any_of(claims, is_missed) || std::ranges::any_of(block.targets, disowns));
  };
  std::vector<Block> result;
  for (const Block& block : blocks) {
    const auto gap = std::find_if(block.statements.rbegin(), block.statements.rend(), is_bare_gap);
    const std::span<Statement* const> before(block.statements.begin(), gap.base());
    const std::span<Statement* const> after(gap.base(), block.statements.end());
    if (before.size() < 2 || after.empty() ||
        !(begins_other_block(before, *after[0]) || has_foreign_terminator(block))) {
      result.push_back(block);
      continue;
    }
    result.push_back(part_of(before, {.name = block.name,
                                      .is_open = true,
                                      .is_before_gap = true,
                                      .sources = commented_sources(*before[0])}));
    result.push_back(part_of(after, {.is_open = true}));
    result.back().is_before_gap = block.is_before_gap;
  }
  return result;
}

}  // namespace

bool Body::has_gaps() const {
  return std::ranges::any_of(statements,
                             [](const Statement* each) { return each->kind == Statement::Kind::kGap; });
}

ShownCode find_blocks(const Body& body) {
  ShownCode code = BlockGatherer(body).run();
  code.blocks = split_at_hidden_labels(code.blocks);
  return code;
}

}  // namespace theriac::fragment
