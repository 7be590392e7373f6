// A function does not keep the numbers of its values, but each instruction and block knows its place in the
// input. If the numbers there are not those that the printer would give, a copy of the function gets them as
// names, behind a mark that is then taken out of the printed text.
#include "explain/report_printer.h"

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <set>
#include <variant>

#include "ir/editor.h"

namespace theriac {
namespace {

constexpr uint32_t kMaxMentionedOperands = 100;
constexpr std::string_view kNumberMark = "as.written.";

std::optional<uint64_t> leading_number(std::string_view text) {
  uint64_t number = 0;
  const bool is_number = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return is_number ? std::optional(number) : std::nullopt;
}

class WrittenNumbers {
 public:
  struct Unnamed {
    std::variant<InstId, BlockId> local;
    std::optional<uint64_t> number;
    bool is_implicit = false;  // the text has it without a number, so it has the one after the last
  };

  explicit WrittenNumbers(const Function& fn)
      : fn_(fn), text_(fn.module().origin.source.text()), start_(fn.global().source_offset) {
    text_ = text_.substr(0, text_.find("\n}", start_));
    add_arguments();
    for (const BlockId block : fn.blocks()) {
      if (fn.name(block).empty()) add(block);
      for (const InstId id : fn.insts(block)) {
        if (fn[id].type != kVoid && fn.name(id).empty()) add(id);
      }
    }
    fill_gaps();
  }

  std::span<const Unnamed> all() const { return unnamed_; }

 private:
  // Empty unless the offset lies in this function, which that of inlined code does not.
  std::string_view text_at(uint32_t offset) const {
    return offset > start_ && offset < text_.size() ? text_.substr(offset) : "";
  }

  std::optional<uint64_t> claim(std::optional<uint64_t> number) {
    return number && taken_.insert(*number).second ? number : std::nullopt;
  }

  // The name of an argument is followed by a comma, or by the parenthesis that ends the list.
  void add_arguments() {
    const std::string_view header = text_.substr(std::min<size_t>(start_, text_.size()));
    std::vector<std::optional<uint64_t>> numbers(1);
    size_t depth = 0;
    bool is_quoted = false;
    for (size_t i = header.find('@'); i < header.size() && !(depth == 1 && !is_quoted && header[i] == ')');
         ++i) {
      is_quoted ^= header[i] == '"';
      if (is_quoted) continue;
      if (std::string_view("([{<").find(header[i]) != std::string_view::npos) ++depth;
      if (std::string_view(")]}>").find(header[i]) != std::string_view::npos) --depth;
      if (depth == 1 && header[i] == ',') numbers.emplace_back();
      if (depth == 1 && header[i] == '%') numbers.back() = leading_number(header.substr(i + 1));
    }
    numbers.resize(fn_.argument_count());
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
      if (fn_.name(Function::argument(i)).empty())
        unnamed_.push_back({Function::argument(i), claim(numbers[i]), !numbers[i]});
    }
  }

  void add(BlockId block) {
    const std::string_view label = text_at(fn_.source_offset(block));
    const std::optional<uint64_t> number = leading_number(label);
    unnamed_.push_back({block, claim(number), !number && !label.empty()});
  }

  // An instruction that a pass has made has the place of the one that it stems from, and not its opcode.
  void add(InstId id) {
    std::string_view line = text_at(fn_.annotations(id).source_offset);
    line = line.substr(0, line.find('\n'));
    const bool is_its_own = line.find(opcode_name(fn_[id].op)) != std::string_view::npos;
    const bool is_numbered = is_its_own && line.starts_with('%');
    unnamed_.push_back(
        {id, claim(is_numbered ? leading_number(line.substr(1)) : std::nullopt), is_its_own && !is_numbered});
  }

  void fill_gaps() {
    uint64_t next = 0;
    for (Unnamed& each : unnamed_) {
      if (each.is_implicit) each.number = claim(next);
      if (each.number) next = *each.number + 1;
    }
    // What is new must not have the number of something that a pass has removed.
    uint64_t unused = taken_.empty() ? 0 : *taken_.rbegin() + 1;
    for (size_t at = start_; (at = text_.find('%', at)) != std::string_view::npos;)
      unused = std::max(unused, leading_number(text_.substr(++at)).value_or(0) + 1);
    for (Unnamed& each : unnamed_) {
      if (!each.number) each.number = unused++;
    }
  }

  const Function& fn_;
  std::string_view text_;  // up to the end of the function
  uint32_t start_;
  std::vector<Unnamed> unnamed_;  // in the order in which the printer numbers them
  std::set<uint64_t> taken_;
};

std::unique_ptr<Function> with_written_numbers(const Function& fn) {
  if (fn.module().origin.source.is_binary()) return nullptr;
  const WrittenNumbers numbers(fn);
  uint64_t position = 0;
  if (std::ranges::all_of(numbers.all(), [&](const auto& each) { return each.number == position++; }))
    return nullptr;
  auto copy = std::make_unique<Function>(fn);
  Editor edit(*copy);
  for (const WrittenNumbers::Unnamed& each : numbers.all()) {
    const std::string_view name = fn.module().keep(std::string(kNumberMark) + std::to_string(*each.number));
    std::visit([&](auto local) { edit.set_name(local, name); }, each.local);
  }
  return copy;
}

}  // namespace

ReportPrinter::ReportPrinter(const Function& fn, LocalNumbers numbers)
    : fn_(fn),
      numbered_(numbers == LocalNumbers::kAsWritten ? with_written_numbers(fn) : nullptr),
      printer_(numbered_ ? *numbered_ : fn) {}

std::string ReportPrinter::unmarked(std::string text) const {
  if (numbered_) boost::replace_all(text, "%" + std::string(kNumberMark), "%");
  return text;
}

Mention ReportPrinter::mention(InstId id) {
  // The phi of an interpreter's loop has an operand for each case, and each case may mention it.
  const uint32_t count = fn_.operand_count(id);
  const bool is_cut = fn_[id].op == Opcode::kPhi && count > kMaxMentionedOperands;
  return {
      .instruction = is_cut ? value(id) + " = phi of " + std::to_string(count) + " values" : instruction(id),
      .block = block(fn_[id].block),
      .place = place_of(fn_.module(), fn_.location(id)),
      .id = id};
}

}  // namespace theriac
