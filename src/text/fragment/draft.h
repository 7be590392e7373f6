// The completed text while it is being made: the user's own, with parts blanked and others inserted. No line
// changes its number.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "text/fragment/tokens.h"

namespace theriac::fragment {

// The things that were assumed in one way, such as all values that have become arguments.
enum class Assumption : uint8_t {
  kWrapped,
  kClosed,
  kOmittedLines,
  kUntouchedSlots,
  kOmittedParts,
  kArguments,
  kComputedValues,
  kEntrances,
  kPaths,
  kExits,
  kUnreached,
  kFunctions,
  kGlobals,
  kTypes,
  kGroups,
  kMetadata,
};

class Draft {
 public:
  struct Insertion {
    uint32_t offset;
    std::string text;
  };

  Draft(std::string_view text, Tokens tokens);

  void blank(Tokens tokens);
  void blank(const Token& token) { blank({&token, 1}); }
  // Insertions at one offset keep their order. The text must have no line break.
  void insert(uint32_t offset, const std::string& text) { insertions_.push_back({offset, " " + text + " "}); }
  void append_entity(const std::string& line) { appendix_ += "\n" + line; }

  // A name, without its sigil, that nothing else in the text has.
  std::string fresh_name(const std::string& stem);
  // An instruction that stands for omitted lines: it gets the slots, may read and write any memory, and
  // returns.
  std::string omitted_lines(std::span<const std::string_view> slots);
  // An instruction that gives the name an unknown value, which may differ from one run of it to the next.
  std::string omitted_value(std::string_view name, const std::string& type);

  void assume(Assumption kind, const std::string& subject = "");
  bool assumes(Assumption kind) const { return subjects_.contains(kind); }
  // A sentence for each kind, without its full stop.
  std::vector<std::string> assumptions() const;
  // "line 7"
  std::string line_at(uint32_t offset) const;

  // Afterwards the insertions are sorted.
  std::string finish();
  const std::vector<Insertion>& insertions() const { return insertions_; }

 private:
  std::string text_;
  std::vector<uint32_t> line_starts_;
  std::vector<Insertion> insertions_;
  std::string appendix_;
  HashMap<std::string, uint32_t> names_;       // with the last suffix that was tried for each
  HashMap<std::string, std::string> callees_;  // by the type of their result
  std::map<Assumption, std::vector<std::string>> subjects_;
  HashMap<std::string, bool> known_subjects_;
};

}  // namespace theriac::fragment
