// What the optimizer asks the prover about a user's rule. The two may be in different processes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"
#include "rules/typing.h"

namespace theriac::rules {

// Changes with any source file on which a proof of a rule rests.
std::string_view prover_version();

struct Question {
  SourceFile file;
  // The rules that it is about, as positions in what `parse_rules` makes of the file.
  size_t first = 0;
  size_t count = 1;
  // If given, the question is whether the one rule holds at these types, as a matcher applies it. Otherwise
  // it is whether the family is fit for use: proved at its narrow widths, and not refuted by tests at the
  // others.
  std::optional<Instance> instance;
  double timeout = 0;  // in seconds, for each rule
};

struct Answer {
  enum class Kind : uint8_t {
    kHolds,
    kWrong,
    kUndecided,
    kFailed,  // the prover has not finished its work, and may do better another time
  };

  Kind kind = Kind::kFailed;
  std::string reason;   // one line, which names no file. For a rule that holds it is a warning, or empty.
  std::string example;  // whole lines, for a rule that is wrong
};

std::string encode(const Instance& instance);
std::string encode(const Question& question);
std::string encode(const Answer& answer);
// Nothing unless the text comes from `encode`, and for a question from the same version of the prover.
std::optional<Question> decode_question(const std::string& text);
std::optional<Answer> decode_answer(const std::string& text);

}  // namespace theriac::rules
