#include "rules/question.h"

#include <algorithm>
#include <array>
#include <iomanip>
#include <locale>
#include <sstream>

namespace theriac::rules {
namespace {

constexpr std::array<std::string_view, 4> kAnswerWords = {"holds", "wrong", "undecided", "failed"};

// A program that embeds theriac may have set a locale that groups digits.
std::stringstream plain_stream(const std::string& text = "") {
  std::stringstream stream(text);
  stream.imbue(std::locale::classic());
  return stream;
}

Instance read_instance(std::istream& in) {
  Instance instance;
  Environment& environment = instance.environment;
  unsigned flags = 0;
  in >> flags >> environment.null_is_valid >> std::quoted(environment.denormal_mode) >>
      std::quoted(environment.single_denormal_mode);
  instance.optional_flags = Flags(flags);
  for (std::vector<LaneType>* types : {&instance.types, &instance.pointees}) {
    size_t count = 0;
    in >> count;
    for (unsigned kind = 0, format = 0, width = 0; types->size() < count && in >> kind >> format >> width;)
      types->push_back({LaneType::Kind(kind), FloatFormat(format), width});
  }
  return instance;
}

}  // namespace

std::string encode(const Instance& instance) {
  const Environment& environment = instance.environment;
  std::stringstream out = plain_stream();
  out << static_cast<unsigned>(instance.optional_flags) << ' ' << environment.null_is_valid << ' '
      << std::quoted(environment.denormal_mode) << ' ' << std::quoted(environment.single_denormal_mode);
  for (const std::vector<LaneType>* types : {&instance.types, &instance.pointees}) {
    out << ' ' << types->size();
    for (const LaneType& type : *types)
      out << ' ' << static_cast<unsigned>(type.kind) << ' ' << static_cast<unsigned>(type.format) << ' '
          << type.width;
  }
  return out.str();
}

std::string encode(const Question& question) {
  std::stringstream out = plain_stream();
  out << prover_version() << ' ' << std::quoted(question.file.name()) << ' '
      << std::quoted(question.file.text()) << ' ' << question.first << ' ' << question.count << ' '
      << question.timeout << ' ' << question.instance.has_value() << ' '
      << (question.instance ? encode(*question.instance) : "") << '\n';
  return out.str();
}

std::string encode(const Answer& answer) {
  std::stringstream out = plain_stream();
  out << kAnswerWords[static_cast<size_t>(answer.kind)] << ' ' << std::quoted(answer.reason) << ' '
      << std::quoted(answer.example) << '\n';
  return out.str();
}

std::optional<Question> decode_question(const std::string& text) {
  std::stringstream in = plain_stream(text);
  std::string version;
  std::string name;
  std::string contents;
  in >> version >> std::quoted(name) >> std::quoted(contents);
  Question question{.file = SourceFile(name, contents)};
  bool has_instance = false;
  in >> question.first >> question.count >> question.timeout >> has_instance;
  if (has_instance) question.instance = read_instance(in);
  return in && version == prover_version() ? std::optional(std::move(question)) : std::nullopt;
}

std::optional<Answer> decode_answer(const std::string& text) {
  std::stringstream in = plain_stream(text);
  std::string word;
  Answer answer;
  in >> word >> std::quoted(answer.reason) >> std::quoted(answer.example);
  const auto* const found = std::ranges::find(kAnswerWords, word);
  if (!in || found == kAnswerWords.end()) return std::nullopt;
  answer.kind = Answer::Kind(found - kAnswerWords.begin());
  return answer;
}

}  // namespace theriac::rules
