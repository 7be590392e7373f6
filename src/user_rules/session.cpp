#include "user_rules/session.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/operations.h"
#include "text/printer.h"
#include "user_rules/application.h"

namespace theriac::user_rules {
namespace {

// The rules count and report as part of this pass, like the built-in ones.
constexpr std::string_view kPassName = "instcombine";

// Like "i32 and double".
std::string types_of(const rules::Rule& rule, const rules::Instance& instance) {
  std::vector<std::string> names;
  for (rules::NodeIndex n = 0; n < rule.source_end; ++n) {
    std::string name = rules::type_name(instance.types[n]);
    if (!rule[n].name.empty() && n != rule.edge && std::ranges::count(names, name) == 0)
      names.push_back(std::move(name));
  }
  return fmt::to_string(fmt::join(names, " and "));
}

}  // namespace

Session::Session(std::shared_ptr<const RuleSet> rules)
    : rules_(std::move(rules)), by_head_(size_t{1} << peephole::kHeadBits) {
  for (const UserRule& rule : rules_->rules()) {
    const rules::Node& root = rule.rule[rule.plan.root];
    for (const uint32_t head : std::set{head_to_match(root, false), head_to_match(root, true)})
      by_head_[head].push_back(&rule);
  }
}

void Session::join(PassRegistry& passes) {
  passes.replace("instcombine", [this](PassContext& context) { run_instcombine_with(context, *this); });
  passes.replace("simplify", [this](PassContext& context) { run_simplify_with(context, *this); });
}

ExtraRules::Rewrite Session::rewrite(PassContext& context, peephole::Matcher& matcher, InstId root) {
  for (const UserRule* rule : by_head_[matcher.term(root).head]) {
    const Value result = apply_rule(*rule, matcher, root, [&](const rules::Instance& instance) {
      return may_apply(context, root, *rule, instance);
    });
    if (!result) continue;
    const std::string& name = rule->family.name;
    context.count({kPassName, name});
    if (context.report.wants_remarks) {
      context.remark({.pass = kPassName,
                      .name = "UserRule",
                      .place = Place::of(context.fn, root),
                      .message = fmt::format("applied the rule '{}'", name)});
    }
    return {result, name};
  }
  return {};
}

bool Session::may_apply(PassContext& context, InstId root, const UserRule& rule,
                        const rules::Instance& instance) {
  const Family& family = rule.family;
  if (const std::scoped_lock lock(mutex_); stopped_.contains({context.fn.id().index(), &family}))
    return false;
  const rules::Answer& answer = rules_->answer_at(rule, instance);
  if (answer.kind == rules::Answer::Kind::kHolds) return true;
  const std::string message = fmt::format(
      "the rule '{}' is not applied to {}, where it is {}: {}", family.name, types_of(rule.rule, instance),
      answer.kind == rules::Answer::Kind::kWrong ? "wrong" : "undecided", answer.reason);
  if (context.report.wants_remarks) {
    context.remark({.kind = Remark::Kind::kMissed,
                    .pass = kPassName,
                    .name = "UnprovedRule",
                    .place = Place::of(context.fn, root),
                    .message = message});
  }
  const std::scoped_lock lock(mutex_);
  refusals_.insert(family.file.render(family.offset, "warning", message) + answer.example);
  return false;
}

// A rule that is stopped stays so in that function, or each later sweep could make the code grow again.
bool Session::stop_loop(const Function& fn, std::span<const std::string_view> trail) {
  // A user's rule may have the name of another, but not the same characters in memory.
  const auto repeats = [&](std::string_view name) {
    return std::ranges::count(trail, name.data(), &std::string_view::data) > 1;
  };
  const std::string function = print_constant(fn.module(), fn.id());
  bool has_stopped = false;
  const std::scoped_lock lock(mutex_);
  for (const UserRule& rule : rules_->rules()) {
    const Family& family = rule.family;
    if (!repeats(family.name) || !stopped_.emplace(fn.id().index(), &family).second) continue;
    has_stopped = true;
    std::set<std::string> others;
    for (const std::string_view name : trail) {
      if (name.data() != family.name.data() && repeats(name)) others.insert(fmt::format("'{}'", name));
    }
    const std::string partners = others.empty() ? "" : fmt::format(" with {}", fmt::join(others, " and "));
    std::string& first = loops_.try_emplace({&family, partners}, function).first->second;
    first = std::min(first, function);
  }
  return has_stopped;
}

std::string Session::warnings() const {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> all = refusals_;
  for (const auto& [loop, function] : loops_) {
    const auto& [family, partners] = loop;
    all.insert(
        family->file.render(family->offset, "warning",
                            fmt::format("the rule '{}' loops{}, and is stopped wherever it does, as in {}",
                                        family->name, partners, function)));
  }
  return fmt::to_string(fmt::join(all, ""));
}

}  // namespace theriac::user_rules
