#include "text/fragment/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace theriac::fragment {
namespace {

constexpr size_t kMaxSubjectsShown = 10;

// In the order of the enumeration. The subjects follow after a colon.
constexpr auto kSentences = std::to_array<std::string_view>({
    "the code outside of any 'define' is the body of a function",
    "the function ends where its text does",
    "omitted lines may read and write any memory, but then go on",
    "omitted lines do not name these stack slots",
    "what is omitted within a line, or outside of the functions, does not matter",
    "values that are not defined are arguments, so they never change",
    "values that are not defined are computed by the omitted code",
    "the code is entered at",
    "omitted code leads",
    "labels that are not defined are exits",
    "no path leads to",
    "functions that are not declared have the types of their calls, and no attributes",
    "globals that are not declared are variables of unknown size",
    "types that are not defined have the least layout that fits their uses, so their sizes and offsets are "
    "made up",
    "attribute groups that are not defined are empty",
    "metadata that is not defined in full promises nothing",
});

}  // namespace

Draft::Draft(std::string_view text, Tokens tokens) : text_(text), line_starts_{0} {
  for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;)
    line_starts_.push_back(static_cast<uint32_t>(++at));
  for (const Token& token : tokens) {
    if (!token.name.empty()) names_.insert(std::string(token.name), 0);
  }
}

void Draft::blank(Tokens tokens) {
  for (const Token& token : tokens) std::fill_n(text_.begin() + token.offset, token.text.size(), ' ');
}

std::string Draft::fresh_name(const std::string& stem) {
  std::string name = stem;
  while (!names_.insert(name, 0).second) name = fmt::format("{}.{}", stem, ++names_[stem]);
  return name;
}

std::string Draft::omitted_lines(std::span<const std::string_view> slots) {
  const std::string_view parameters = slots.empty() ? "()" : "(...)";
  std::string& callee = callees_["void" + std::string(parameters)];
  if (callee.empty()) {
    callee = fresh_name("omitted.lines");
    append_entity(fmt::format("declare void @{}{} nounwind willreturn", callee, parameters));
  }
  return fmt::format("call void {} @{}({}{})", parameters, callee, slots.empty() ? "" : "ptr ",
                     fmt::join(slots, ", ptr "));
}

std::string Draft::omitted_value(std::string_view name, const std::string& type) {
  std::string& callee = callees_[type];
  if (callee.empty()) {
    callee = fresh_name("omitted.value");
    append_entity(
        fmt::format("declare {} @{}() nounwind willreturn memory(inaccessiblemem: readwrite)", type, callee));
  }
  return fmt::format("%{} = call {} @{}()", name, type, callee);
}

void Draft::assume(Assumption kind, const std::string& subject) {
  std::vector<std::string>& subjects = subjects_[kind];
  if (!subject.empty() && known_subjects_.insert(static_cast<char>(kind) + subject, true).second)
    subjects.push_back(subject);
}

std::vector<std::string> Draft::assumptions() const {
  std::vector<std::string> sentences;
  for (const auto& [kind, subjects] : subjects_) {
    std::string& sentence = sentences.emplace_back(kSentences[static_cast<size_t>(kind)]);
    const std::span shown = std::span(subjects).first(std::min(subjects.size(), kMaxSubjectsShown));
    if (!shown.empty()) sentence += fmt::format(": {}", fmt::join(shown, ", "));
    if (shown.size() < subjects.size())
      sentence += fmt::format(" and {} more", subjects.size() - shown.size());
  }
  return sentences;
}

std::string Draft::line_at(uint32_t offset) const {
  return fmt::format("line {}", std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string Draft::finish() {
  std::ranges::stable_sort(insertions_, {}, &Insertion::offset);
  std::string result;
  uint32_t copied = 0;
  for (const auto& [offset, text] : insertions_) {
    result.append(text_, copied, offset - copied).append(text);
    copied = offset;
  }
  return result.append(text_, copied).append(appendix_);
}

}  // namespace theriac::fragment
