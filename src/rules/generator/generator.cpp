#include "rules/generator/generator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/function_ref.h"
#include "rules/generator/decision_tree.h"
#include "rules/match_plan.h"
#include "rules/parser.h"

namespace theriac::rules {
namespace {

using fmt::format;

constexpr std::string_view kPrologue =
    "// Generated from rules/*.opt. Do not edit.\n#include \"passes/peephole/matcher.h\"\n\nnamespace "
    "theriac::peephole {\n";
constexpr std::string_view kEpilogue = "}  // namespace theriac::peephole\n";

// cmake/Rules.cmake lists the same names.
constexpr auto kParts = std::to_array<std::string_view>({"binary", "compare", "other"});

std::string_view part_of(Opcode root) { return kParts[is_binary(root) ? 0 : is_compare(root) ? 1 : 2]; }

// Replaces each `@7;` and `$7;` of a snippet.
std::string fill(std::string_view code, FunctionRef<std::string(char, NodeIndex)> replacement) {
  std::string result;
  for (size_t at = 0; (at = code.find_first_of("@$")) != std::string_view::npos;) {
    const size_t end = code.find(';', at);
    result += code.substr(0, at);
    result += replacement(code[at],
                          static_cast<NodeIndex>(std::stoul(std::string(code.substr(at + 1, end - at - 1)))));
    code.remove_prefix(end + 1);
  }
  return result.append(code);
}

std::string in_terms_of_paths(const Snippet& condition, const Pattern& pattern) {
  std::vector<Path> paths;
  const std::string shape = fill(condition.code, [&](char sigil, NodeIndex n) {
    paths.push_back(pattern.paths.at(n));
    return std::string(1, sigil);
  });
  if (condition.is_symmetric) std::ranges::sort(paths);
  return format("{} {}", shape, fmt::join(paths, " "));
}

// The parameters of one generated function, named in the order of their first use so that equal
// functions of different rules have equal text.
class Parameters {
 public:
  std::string name(NodeIndex n) {
    if (std::ranges::count(nodes_, n) == 0) nodes_.push_back(n);
    return format("a{}", std::ranges::find(nodes_, n) - nodes_.begin());
  }
  const std::vector<NodeIndex>& nodes() const { return nodes_; }
  std::string declaration() const {
    std::string text = "[[maybe_unused]] Matcher& m";
    for (size_t i = 0; i < nodes_.size(); ++i) text += format(", Value a{}", i);
    return text;
  }

 private:
  std::vector<NodeIndex> nodes_;
};

}  // namespace

// Writes the functions of one file, sharing those that come out the same.
class Generator::FileWriter {
 public:
  explicit FileWriter(const Generator& generator) : generator_(generator) {}

  void write_root(const std::string& name, const std::vector<Candidate>& candidates) {
    std::vector<std::vector<Row>> tiers(static_cast<size_t>(Tier::kAddFlags) + 1);
    for (const Candidate& candidate : candidates) {
      if (candidate.is_shadowed) continue;
      const Compiled& compiled = generator_.compiled_[candidate.compiled];
      Parameters parameters;
      Row row{.tests = candidate.pattern.tests, .attempt = rule_function(compiled, parameters) + "(m"};
      for (const NodeIndex n : parameters.nodes()) {
        row.uses.push_back(candidate.pattern.paths.at(n));
        row.attempt += ", " + row.uses.back() + ".value";
      }
      row.attempt += ")";
      tiers[static_cast<size_t>(compiled.action.tier)].push_back(std::move(row));
    }
    roots_ += format("bool {}(Matcher& m, [[maybe_unused]] Term t) {{\n{}}}\n\n", name, decision_tree(tiers));
  }

  std::string text() const {
    return format("{}namespace {{\n\n{}}}  // namespace\n\n{}{}", kPrologue, functions_, roots_, kEpilogue);
  }

 private:
  std::string define(std::string_view type, std::string_view stem, const Parameters& parameters,
                     const std::string& body) {
    const std::string rest = format("({}) {{\n{}}}\n\n", parameters.declaration(), body);
    const auto [entry, is_new] = names_.try_emplace(rest, format("{}_{}", stem, names_.size()));
    if (is_new) functions_ += format("[[gnu::noinline]] {} {}{}", type, entry->second, rest);
    return entry->second;
  }

  // Code with WideInt is slow to compile, so each distinct piece of it gets one function.
  std::string expression(const Snippet& snippet, std::string_view type, Parameters& outer) {
    if (snippet.code.find('$') == std::string::npos && snippet.code.find("WideInt") == std::string::npos) {
      return fill(snippet.code, [&](char, NodeIndex n) { return outer.name(n); });
    }
    Parameters inner;
    std::set<std::string> numbers;
    const std::string code = fill(snippet.code, [&](char sigil, NodeIndex n) {
      return sigil == '@' ? inner.name(n) : "n" + *numbers.insert(inner.name(n)).first;
    });
    std::string body;
    for (const std::string& name : numbers) body += format("  const WideInt n{0} = m.number({0});\n", name);
    std::string call =
        define(type, type == "bool" ? "condition" : "constant", inner, body + "  return " + code + ";\n") +
        "(m";
    for (const NodeIndex n : inner.nodes()) call += ", " + outer.name(n);
    return call + ")";
  }

  std::string rule_function(const Compiled& compiled, Parameters& parameters) {
    const Action& action = compiled.action;
    const auto plain = [&](const Snippet& snippet) {
      return fill(snippet.code, [&](char, NodeIndex n) { return parameters.name(n); });
    };
    std::string body;
    for (const Snippet& condition : action.conditions)
      body += format("  if (!({})) return false;\n", expression(condition, "bool", parameters));
    for (size_t i = 0; i < action.constants.size(); ++i) {
      body += format("  const Value k{} = {};\n", i, expression(action.constants[i], "Value", parameters));
    }
    for (const Snippet& step : action.steps) body += "  " + plain(step) + "\n";
    body += format("  return m.finish({}, {});\n", compiled.counter, plain(action.result));
    return define("bool", compiled.rule.name, parameters, body);
  }

  const Generator& generator_;
  std::map<std::string, std::string> names_;  // by the text of the function
  std::string functions_;
  std::string roots_;
};

void Generator::add(std::string_view text) {
  const size_t first_new = compiled_.size();
  for (Rule& rule : parse_rules(text)) {
    if (compiled_.size() == first_new || compiled_.back().rule.offset != rule.offset) {
      if (rule.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") != std::string::npos ||
          rule.name[0] <= '9') {
        throw InputError(rule.offset, "a rule of the matcher needs a name in snake_case");
      }
      if (std::ranges::count(names_, rule.name) != 0)
        throw InputError(rule.offset, "another rule has this name");
      names_.push_back(rule.name);
    }
    if (rule.edge) add_rule(mirrored(rule));
    add_rule(std::move(rule));
  }
  reject_shadowed_rules(first_new);
}

void Generator::add_rule(Rule rule) {
  const Typing typing = infer_types(rule);
  Action action = action_of(rule, typing);
  std::vector<Pattern> patterns = patterns_of(rule, typing);
  compiled_.push_back({std::move(rule), std::move(action), names_.size() - 1});
  for (Pattern& pattern : patterns) {
    Candidate candidate{.compiled = compiled_.size() - 1, .pattern = std::move(pattern)};
    for (const Snippet& condition : compiled_.back().action.conditions) {
      candidate.conditions.insert(in_terms_of_paths(condition, candidate.pattern));
    }
    std::vector<Candidate>& rivals = candidates_[candidate.pattern.root_label];
    for (Candidate& rival : rivals) {
      if (shadows(rival, candidate)) {
        candidate.is_shadowed = true;
      } else if (compiled_.back().action.tier < compiled_[rival.compiled].action.tier &&
                 shadows(candidate, rival)) {
        rival.is_shadowed = true;
      }
    }
    rivals.push_back(std::move(candidate));
  }
}

// Whether `a`, which was added first if the tiers are equal, is tried before `b` and applies whenever `b`
// does.
bool Generator::shadows(const Candidate& a, const Candidate& b) const {
  const Tier tier_a = compiled_[a.compiled].action.tier;
  const Tier tier_b = compiled_[b.compiled].action.tier;
  if (tier_a > tier_b || (tier_a == tier_b && a.pattern.tests.size() != b.pattern.tests.size())) return false;
  return std::ranges::includes(b.pattern.tests, a.pattern.tests) &&
         std::ranges::includes(b.conditions, a.conditions);
}

void Generator::reject_shadowed_rules(size_t first_new) const {
  std::vector<bool> can_fire(names_.size());
  for (const auto& [label, candidates] : candidates_) {
    for (const Candidate& candidate : candidates) {
      if (!candidate.is_shadowed) can_fire[compiled_[candidate.compiled].counter] = true;
    }
  }
  for (size_t i = 0; i < compiled_.size(); ++i) {
    if (can_fire[compiled_[i].counter]) continue;
    throw InputError(
        i < first_new ? 0 : compiled_[i].rule.offset,
        format("'{}' can never fire: another rule always applies first", compiled_[i].rule.name));
  }
}

std::map<std::string, std::string> Generator::files() const {
  std::map<std::string, std::string> files;
  std::string declarations;
  std::string cases;
  size_t count = 0;
  for (const std::string_view part : kParts) {
    FileWriter writer(*this);
    for (const auto& [label, candidates] : candidates_) {
      const Rule& first = compiled_[candidates[0].compiled].rule;
      if (part_of(first[first.source.back()].op) != part) continue;
      const std::string name = format("match_{}", count++);
      writer.write_root(name, candidates);
      declarations += format("bool {}(Matcher& m, Term t);\n", name);
      cases += format("    case {}: return {}(m, t);\n", label, name);
    }
    files[format("match_{}.cpp", part)] = writer.text();
  }
  files["match.cpp"] = format(
      "{}\n{}\nbool match(Matcher& m, Term t) {{\n  switch (t.head) {{\n{}    default: return false;\n  "
      "}}\n}}\n\n"
      "std::span<const std::string_view> rule_names() {{\n  static constexpr std::string_view kNames[] = {{\n"
      "      \"{}\"}};\n  return kNames;\n}}\n\n{}",
      kPrologue, declarations, cases, fmt::join(names_, "\",\n      \""), kEpilogue);
  return files;
}

}  // namespace theriac::rules
