#include "text/fragment/outside_values.h"

namespace theriac::fragment {
namespace {

class OutsideValueFinder {
 public:
  OutsideValueFinder(const ShownCode& code, size_t entry)
      : code_(code), entry_(entry), last_gaps_(code.blocks.size()) {
    for (size_t at = 0; at < code.blocks.size(); ++at) {
      blocks_[code.blocks[at].name] = at;
      for (const Statement* statement : code.blocks[at].statements) {
        if (statement->kind != Statement::Kind::kGap) continue;
        last_gaps_[at] = statement;
        if (statement->result != nullptr) results_[statement->result->name] = {at, statement};
      }
    }
  }

  std::vector<OutsideValue> run() {
    for (size_t at = 0; at < code_.blocks.size(); ++at) visit(at);
    for (OutsideValue& value : values_) {
      if (!seems_computed_.contains(value.name)) value.home.reset();
      if (const Hole* own = results_.find(value.name)) value.home = *own;
    }
    return std::move(values_);
  }

 private:
  void visit(size_t block) {
    const Statement* gap = nullptr;
    std::optional<uint64_t> number_before_gap;
    for (const Statement* statement : code_.blocks[block].statements) {
      if (statement->kind == Statement::Kind::kGap) {
        gap = statement;
        number_before_gap = last_number_;
      }
      for (const Use& use : statement->values) {
        const std::string_view name = use.token->name;
        if (statement == gap || code_.values.contains(std::string(name))) continue;
        const bool is_in_phi = !use.incoming_block.empty();
        const size_t from = is_in_phi ? blocks_.get(use.incoming_block) : block;
        note(use, {from, is_in_phi ? last_gaps_[from] : gap});
        if (is_in_phi || statement->op == Opcode::kBr ||
            (number_before_gap && number_in(name) > number_before_gap))
          seems_computed_[name] = true;
      }
      const Token* named =
          statement->kind == Statement::Kind::kLabel ? statement->tokens.data() : statement->result;
      if (named != nullptr && number_in(named->name)) last_number_ = number_in(named->name);
    }
  }

  // The hole is the last one before the use in its block, and has no gap if there is none.
  void note(const Use& use, Hole hole) {
    const auto [position, is_new] = positions_.insert(use.token->name, values_.size());
    if (is_new) values_.push_back({use.token->name, use.type, hole});
    std::optional<Hole>& home = values_[*position].home;
    const bool is_omitted =
        hole.gap != nullptr || (!code_.blocks[hole.block].is_shown() && hole.block != entry_);
    home =
        is_omitted && home && home->block == hole.block ? std::optional(std::min(*home, hole)) : std::nullopt;
  }

  const ShownCode& code_;
  size_t entry_;
  HashMap<std::string_view, size_t> blocks_;
  std::vector<const Statement*> last_gaps_;
  HashMap<std::string_view, Hole> results_;  // of the instructions that have become gaps
  std::optional<uint64_t> last_number_;
  std::vector<OutsideValue> values_;
  HashMap<std::string_view, size_t> positions_;
  HashMap<std::string_view, bool> seems_computed_;
};

}  // namespace

std::vector<OutsideValue> find_outside_values(const ShownCode& code, size_t entry) {
  return OutsideValueFinder(code, entry).run();
}

}  // namespace theriac::fragment
