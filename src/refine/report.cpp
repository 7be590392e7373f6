#include "refine/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace theriac::refine {
namespace {

using fmt::format;
using Json = nlohmann::ordered_json;

// The text shows only the end of a long run, and the start of much memory. JSON has more of both.
constexpr size_t kMaxShownSteps = 40;
constexpr size_t kMaxShownMemory = 24;
constexpr size_t kMaxShownValue = 200;
constexpr size_t kMaxAlignedWidth = 56;

const SourceFile& file_of(const Subject& subject, const Place& place) {
  return *(place.is_in_target ? subject.target : subject.source);
}

std::string place_line(const Subject& subject, std::string_view heading, const Place& place) {
  const SourceFile& file = file_of(subject, place);
  const std::string position = file.is_binary()
                                   ? file.position(place.offset)
                                   : format("{}:{}", file.name(), file.locate(place.offset).line);
  return format("  {} {}{}{}\n", heading, position, place.text.empty() ? "" : ": ", place.text);
}

std::string shortened(const std::string& list) {
  const size_t comma = list.find(", ", kMaxShownValue);
  return comma == std::string::npos ? list : list.substr(0, comma) + ", ...";
}

std::string lines_of(std::span<const Binding> bindings) {
  size_t width = 0;
  for (const Binding& binding : bindings) {
    if (!binding.value.empty()) width = std::max(width, std::min(binding.what.size(), kMaxAlignedWidth));
  }
  std::string text;
  for (const Binding& binding : bindings) {
    text += binding.value.empty()
                ? format("    {}\n", binding.what)
                : format("    {:{}}  ; {}\n", binding.what, width, shortened(binding.value));
  }
  return text;
}

std::string section(std::string_view heading, std::span<const Binding> bindings, size_t limit = SIZE_MAX) {
  if (bindings.empty()) return "";
  const size_t shown = std::min(bindings.size(), limit);
  return format("  {}:\n{}{}", heading, lines_of(bindings.first(shown)),
                shown < bindings.size() ? "    (and more)\n" : "");
}

std::string steps_section(std::string_view heading, std::span<const Binding> steps, size_t earlier) {
  if (steps.empty()) return "";
  const size_t shown = std::min(steps.size(), kMaxShownSteps);
  earlier += steps.size() - shown;
  return format("  {}:\n{}{}", heading, earlier == 0 ? "" : format("    ({} earlier steps)\n", earlier),
                lines_of(steps.last(shown)));
}

Json json_of(const std::vector<Binding>& bindings) {
  Json list = Json::array();
  for (const Binding& binding : bindings) list.push_back({{"text", binding.what}, {"value", binding.value}});
  return list;
}

std::vector<Binding> bindings_of(const Json& list) {
  std::vector<Binding> bindings;
  for (const Json& item : list) bindings.push_back({item["text"], item["value"]});
  return bindings;
}

// Without a subject, places keep their offsets.
Json json_of(const Verdict& verdict, const Subject* subject) {
  const auto place = [&](const std::optional<Place>& at) -> Json {
    if (!at) return nullptr;
    if (subject == nullptr) return {at->is_in_target, at->offset, at->text};
    const SourceFile& file = file_of(*subject, *at);
    return {{"side", at->is_in_target ? "target" : "source"},
            {"file", file.name()},
            {"line", file.locate(at->offset).line},
            {"text", at->text}};
  };
  Json json = {{"name", subject != nullptr ? subject->name : ""},
               {"verdict", kind_name(verdict.kind)},
               {"detail", verdict.detail},
               {"place", place(verdict.place)},
               {"warnings", verdict.warnings},
               {"assumptions", verdict.assumptions},
               {"counterexample", nullptr}};
  if (const std::optional<Counterexample>& example = verdict.counterexample) {
    json["counterexample"] = {{"inputs", json_of(example->inputs)},
                              {"source", json_of(example->source)},
                              {"target", json_of(example->target)},
                              {"poison_origin", place(example->poison_origin)},
                              {"replay", example->replay},
                              {"replayed", example->is_replayed},
                              {"memory", json_of(example->memory)},
                              {"calls", json_of(example->calls)},
                              {"earlier_steps", example->earlier_steps}};
  }
  return json;
}

// Names in IR need not be UTF-8.
std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

std::string_view kind_name(Verdict::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"proved", "bounded", "undecided", "wrong"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view harm_name(Harm harm) {
  constexpr std::array<std::string_view, 4> kNames = {"more poison", "a different value", "new UB",
                                                      "another effect"};
  return kNames[static_cast<size_t>(harm)];
}

std::string to_text(const Subject& subject, const Verdict& verdict) {
  std::string text = subject.name + ": ";
  if (verdict.holds()) {
    text += verdict.kind == Verdict::Kind::kProved ? "proved" : "holds";
    text += verdict.detail.empty() ? "\n" : " " + verdict.detail + "\n";
  } else {
    text += format("{}: {}\n", kind_name(verdict.kind), verdict.detail);
  }
  for (const std::string& warning : verdict.warnings) text += format("  warning: {}\n", warning);
  for (const std::string& assumption : verdict.assumptions)
    text += format("  assuming that {}\n", assumption);
  if (verdict.place) text += place_line(subject, "at", *verdict.place);
  if (const std::optional<Counterexample>& example = verdict.counterexample) {
    if (example->poison_origin) text += place_line(subject, "poison begins at", *example->poison_origin);
    text += section("inputs", example->inputs) + section("memory", example->memory, kMaxShownMemory) +
            section("calls", example->calls, kMaxShownMemory) +
            steps_section("source", example->source, example->earlier_steps[0]) +
            steps_section("target", example->target, example->earlier_steps[1]);
    if (!example->replay.empty())
      text += format("  {}: {}\n", example->is_replayed ? "replayed by the interpreter" : "not replayed",
                     example->replay);
  }
  return text;
}

std::string to_json(const Subject& subject, const Verdict& verdict,
                    std::optional<semantics::Semantics> semantics) {
  Json json = json_of(verdict, &subject);
  if (semantics) {
    json["semantics"] = semantics->name();
    json["harm"] = verdict.counterexample ? Json(harm_name(verdict.counterexample->harm)) : Json();
  }
  return dump(json) + "\n";
}

std::string serialize(const Verdict& verdict) {
  Json json = json_of(verdict, nullptr);
  if (verdict.counterexample) json["harm"] = verdict.counterexample->harm;
  return dump(json);
}

std::optional<Verdict> deserialize(std::string_view bytes) {
  const Json json = Json::parse(bytes, nullptr, false);
  if (!json.is_object()) return std::nullopt;
  const auto place = [](const Json& at) {
    return at.is_null() ? std::nullopt : std::optional(Place{at[0], at[1], at[2]});
  };
  Verdict verdict{.detail = json["detail"],
                  .place = place(json["place"]),
                  .warnings = json["warnings"],
                  .assumptions = json["assumptions"]};
  while (kind_name(verdict.kind) != json["verdict"].get<std::string>())
    verdict.kind = Verdict::Kind(static_cast<int>(verdict.kind) + 1);
  if (const Json& example = json["counterexample"]; !example.is_null()) {
    verdict.counterexample = {.inputs = bindings_of(example["inputs"]),
                              .source = bindings_of(example["source"]),
                              .target = bindings_of(example["target"]),
                              .poison_origin = place(example["poison_origin"]),
                              .replay = example["replay"],
                              .is_replayed = example["replayed"],
                              .harm = json["harm"],
                              .memory = bindings_of(example["memory"]),
                              .calls = bindings_of(example["calls"]),
                              .earlier_steps = example["earlier_steps"]};
  }
  return verdict;
}

std::string Tally::text() const {
  using enum Verdict::Kind;
  return format("{} proved, {} up to a bound, {} wrong, {} undecided", (*this)[kProved], (*this)[kBounded],
                (*this)[kWrong], (*this)[kUndecided]);
}

}  // namespace theriac::refine
