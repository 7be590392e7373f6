#include "text/fragment/body.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/fragment/flow.h"
#include "text/fragment/outside_values.h"

namespace theriac::fragment {
namespace {

constexpr size_t kMaxOpenSlots = 64;

class BodyCompleter {
 public:
  BodyCompleter(const Body& body, Draft& draft) : body_(body), draft_(draft), code_(find_blocks(body)) {}

  void run() {
    entry_ = complete_flow(blocks_, body_.define != nullptr, draft_);
    drop_foreign_lifetimes();
    find_slots();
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
  // A lifetime marker is valid only for a slot that is shown, and without one the analyses just know less.
  void drop_foreign_lifetimes() {
    for (Statement* statement : body_.statements) {
      if (statement->callee == nullptr || !statement->callee->name.starts_with("llvm.lifetime.") ||
          statement->values.empty() || code_.values.contains(std::string(statement->values[0].token->name)))
        continue;
      draft_.blank(statement->tokens);
      statement->values.clear();
    }
  }

  // Omitted code could change a stack slot although the slot's address goes nowhere. That is ruled out only
  // if all paths are shown, and some slot is stored to again, so that the variables' updates seem to be shown
  // too.
  void find_slots() {
    HashMap<std::string_view, size_t> stores;
    for (const Statement* statement : body_.statements) {
      if (statement->op == Opcode::kStore && !statement->values.empty())
        ++stores[statement->values.back().token->name];
    }
    std::vector<const Statement*> slots;
    std::ranges::copy_if(body_.statements, std::back_inserter(slots), [](const Statement* each) {
      return each->op == Opcode::kAlloca && each->result != nullptr &&
             each->kind == Statement::Kind::kInstruction;
    });
    const bool omits_paths = std::ranges::any_of(blocks_, [](const Block& block) {
      return (block.is_open || (!block.is_shown() && block.predecessor_count != 0)) &&
             !block.successors.empty();
    });
    if (!omits_paths && !body_.has_gaps()) return;
    const bool shows_updates =
        std::ranges::any_of(slots, [&](const Statement* slot) { return stores.get(slot->result->name) > 1; });
    for (const Statement* slot : slots) {
      const bool can_pass =
          entry_ == 0 && slot->offset() < blocks_[0].statements.back()->end() &&
          open_slots_.size() < kMaxOpenSlots &&
          std::ranges::none_of(slot->tokens, [](const Token& token) { return token.is("addrspace"); });
      if (can_pass && (omits_paths || !shows_updates)) {
        open_slots_.push_back(slot);
      } else {
        draft_.assume(Assumption::kUntouchedSlots, std::string(slot->result->text));
      }
    }
  }

  std::string omitted_lines(uint32_t offset) {
    std::vector<std::string_view> slots;
    for (const Statement* slot : open_slots_) {
      if (slot->end() <= offset) slots.push_back(slot->result->text);
    }
    return draft_.omitted_lines(slots);
  }

  void write_header() {
    std::vector<std::string> parameters;
    for (const OutsideValue& value : find_outside_values(code_, entry_)) {
      draft_.assume(value.home ? Assumption::kComputedValues : Assumption::kArguments,
                    fmt::format("%{}", value.name));
      if (value.home) {
        computed_[*value.home] += " " + draft_.omitted_value(value.name, value.type);
      } else {
        parameters.push_back(fmt::format("{} %{}", value.type, value.name));
      }
    }
    const std::string list = fmt::format("{}", fmt::join(parameters, ", "));
    if (body_.define != nullptr) return extend_header(list);
    const std::string name = draft_.fresh_name("fragment");
    draft_.assume(Assumption::kWrapped, "@" + name);
    std::string header = fmt::format("define {} @{}({}) ", code_.result_type, name, list);
    if (code_.needs_personality) {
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
      draft_.insert(
          std::max(earliest, statement->offset()),
          (may_touch_memory ? omitted_lines(statement->offset()) : "") + computed_[{at, statement}]);
    }
    if (!block.is_open) return;
    const Statement& last = *block.statements.back();
    draft_.insert(last.end(), (last.kind == Statement::Kind::kGap ? "" : omitted_lines(last.end())) + " " +
                                  terminator(block));
  }

  std::string stub(size_t at) {
    const Block& block = blocks_[at];
    std::string text = block.name + ": ";
    if (block.is_pad)
      text += fmt::format("%{} = landingpad {{ ptr, i32 }} cleanup ", draft_.fresh_name("omitted"));
    if (block.predecessor_count != 0 && !block.successors.empty()) text += omitted_lines(UINT32_MAX);
    return text + computed_[{at}] + " " + terminator(block);
  }

  std::string terminator(const Block& block) {
    const auto label = [&](size_t i) { return "label %" + blocks_[block.successors[i]].name; };
    const size_t count = block.successors.size();
    if (count == 1) return "br " + label(0);
    if (count == 0 && code_.result_type == "void") return "ret void";
    const std::string value = draft_.fresh_name("omitted");
    if (count == 0) return fmt::format("%{0} = freeze {1} poison ret {1} %{0}", value, code_.result_type);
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
  ShownCode code_;
  std::vector<Block>& blocks_ = code_.blocks;
  size_t shown_ = blocks_.size();
  size_t entry_ = 0;
  std::vector<const Statement*> open_slots_;  // those that omitted code gets
  std::map<Hole, std::string> computed_;      // the instructions that define values there
};

}  // namespace

void complete_body(const Body& body, Draft& draft) {
  // The reader reports a function without any code.
  if (!body.statements.empty()) BodyCompleter(body, draft).run();
}

}  // namespace theriac::fragment
