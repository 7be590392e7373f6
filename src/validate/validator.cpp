#include "validate/validator.h"

#include <fmt/format.h>

#include "refine/isolation.h"
#include "refine/modules.h"
#include "refine/prove.h"
#include "text/printer.h"
#include "text/reader.h"

namespace theriac {
namespace {

// Reports each change to a function's body or attributes.
class FunctionWatcher : public Observer {
 public:
  using Callback = std::function<void(const Pass&, const FunctionChange&)>;

  explicit FunctionWatcher(Callback on_change) : on_change_(std::move(on_change)) {}

  void after_function_pass(const Pass& pass, const FunctionChange& change) override {
    if (change.has_new_body || change.has_new_attributes()) on_change_(pass, change);
  }

 private:
  Callback on_change_;
};

// Reports each module pass that has changed anything, with the module's text before and after.
class ModuleWatcher : public Observer {
 public:
  using Callback = std::function<void(const Pass&, const std::string& before, const std::string& after)>;

  explicit ModuleWatcher(Callback on_change) : on_change_(std::move(on_change)) {}

  bool watches(GlobalId /*function*/) const override { return false; }
  void before_module_pass(const Pass& /*pass*/, const Module& module) override {
    before_ = print_module(module);
  }
  void after_module_pass(const Pass& pass, const Module& module) override {
    if (const std::string after = print_module(module); after != before_) on_change_(pass, before_, after);
  }

 private:
  Callback on_change_;
  std::string before_;
};

// This pass is meant to change what the program does.
constexpr std::string_view kInstrumentingPass = "count-loops";

std::string undecided_line(const std::string& change, const refine::Verdict& verdict) {
  return change + ": undecided: " + verdict.detail + "\n";
}

// What reading and comparing two modules may take, besides their proofs.
constexpr double kSecondsPerByte = 1e-5;
constexpr double kModuleShare = 0.5;

// The change counts once, with the worst verdict of its parts. The detail is that part's verdict in full, and
// the warnings are the lines for those that are undecided.
refine::Verdict judge_modules(std::string_view pass, const std::string& before, const std::string& after,
                              const refine::Options& options, refine::ProofCache& cache) {
  const SourceFile first(fmt::format("(before {})", pass), before);
  const SourceFile second(fmt::format("(after {})", pass), after);
  Module source;
  Module target;
  read_module(first, source);
  read_module(second, target);
  refine::ModuleComparison comparison(source, target, &cache);
  comparison.skip_identical_functions();
  // The time is that of one change, whose parts may be hundreds. Only a part that fails takes long.
  const double deadline = refine::time_with_jobs() + options.timeout * kModuleShare;
  comparison.give_up_when([&] { return refine::time_with_jobs() > deadline; });
  const std::vector<refine::ModuleComparison::Item> items = comparison.items({&options, 1}, 1);
  refine::Verdict whole;
  bool is_late = false;
  const auto seconds = [&](size_t) {
    is_late = !whole.holds() && refine::time_with_jobs() > deadline;
    return options.timeout;
  };
  const auto prove = [&](size_t i) {
    if (is_late && !items[i].verdict) return refine::Verdict::undecided("timeout");
    return items[i].verdict ? *items[i].verdict
                            : refine::prove_pair({*items[i].source, *items[i].target, comparison.globals()},
                                                 options, &cache);
  };
  const auto report = [&](size_t i, const refine::Verdict& verdict) {
    const std::string part = fmt::format("{} on the module, at {}", pass, items[i].name);
    if (verdict.kind == refine::Verdict::Kind::kUndecided)
      whole.warnings.push_back(undecided_line(part, verdict));
    std::ranges::copy(verdict.assumptions, std::back_inserter(whole.assumptions));
    if (verdict.kind <= whole.kind) return;
    whole.kind = verdict.kind;
    whole.detail = refine::to_text({part, &first, &second}, verdict);
  };
  refine::run_isolated({.count = items.size(), .seconds = seconds, .prove = prove, .report = report});
  return whole;
}

}  // namespace

Validator::Validator(const SourceFile& source, const refine::Options& options, ProgressCallback on_progress,
                     unsigned parallel, std::string cache_folder)
    : source_(source),
      options_(options),
      parallel_(parallel),
      cache_(std::move(cache_folder)),
      queue_(parallel),
      on_progress_(std::move(on_progress)) {
  options_.warns = false;
}

void Validator::note_assumptions(const refine::Verdict& verdict) {
  for (const std::string& assumption : verdict.assumptions) ++assumptions_[assumption];
}

void Validator::submit(std::string_view pass, const refine::Pair& change,
                       std::function<void(Finding)> report) {
  const std::string name =
      fmt::format("{} on {}", pass, print_constant(change.source.module(), change.source.id()));
  on_progress_(tally_, name);
  queue_.add(
      options_.timeout, [&] { return refine::prove_pair(change, options_, &cache_); },
      [this, name, report = std::move(report)](const refine::Verdict& verdict) {
        tally_.add(verdict);
        note_assumptions(verdict);
        if (verdict.kind == refine::Verdict::Kind::kUndecided) open_changes_ += undecided_line(name, verdict);
        on_progress_(tally_, {});
        report({verdict.kind, refine::to_text({name, &source_, &source_}, verdict)});
      });
  if (parallel_ == 1) finish();
}

Validator::Finding Validator::judge(std::string_view pass, const Function& before, const Function& after) {
  Finding result;
  submit(pass, {before, after}, [&](Finding finding) { result = std::move(finding); });
  finish();
  return result;
}

// The two bodies are gone by the time of the verdict, so they are printed now.
void Validator::check(std::string_view pass, const refine::Pair& change) {
  submit(pass, change,
         [bodies = "; before\n" + print_function(change.source) + "; after\n" +
                   print_function(change.target)](const Finding& finding) {
           if (finding.kind == refine::Verdict::Kind::kWrong) throw Miscompile(finding.text + bodies);
         });
}

// It is one job, so that the passes go on meanwhile.
void Validator::check(std::string_view pass, const std::string& before, const std::string& after) {
  const std::string name = fmt::format("{} on the module", pass);
  on_progress_(tally_, name);
  const double seconds =
      options_.timeout + kSecondsPerByte * static_cast<double>(before.size() + after.size());
  queue_.add(
      seconds, [&] { return judge_modules(pass, before, after, options_, cache_); },
      [this, name](const refine::Verdict& verdict) {
        tally_.add(verdict);
        note_assumptions(verdict);
        for (const std::string& line : verdict.warnings) open_changes_ += line;
        if (verdict.kind == refine::Verdict::Kind::kUndecided && verdict.warnings.empty())
          open_changes_ += undecided_line(name, verdict);
        on_progress_(tally_, {});
        if (verdict.kind == refine::Verdict::Kind::kWrong) throw Miscompile(verdict.detail);
      });
  if (parallel_ == 1) finish();
}

void Validator::note_unchecked(std::string_view pass) {
  finish();
  open_changes_ += fmt::format("{} on the module: unchecked\n", pass);
}

void Validator::watch(RunOptions& run) {
  run.observers.push_back(
      std::make_shared<FunctionWatcher>([this](const Pass& pass, const FunctionChange& change) {
        check(pass.name, {change.before, change.after});
      }));
  run.observers.push_back(std::make_shared<ModuleWatcher>(
      [this](const Pass& pass, const std::string& before, const std::string& after) {
        pass.name == kInstrumentingPass ? note_unchecked(pass.name) : check(pass.name, before, after);
      }));
}

void Validator::watch_unchecked(RunOptions& run) {
  run.observers.push_back(
      std::make_shared<FunctionWatcher>([this](const Pass& pass, const FunctionChange& change) {
        if (!change.has_new_body)
          open_changes_ +=
              fmt::format("{} on the attributes of @{}: unchecked\n", pass.name, change.after.global().name);
      }));
  run.observers.push_back(std::make_shared<ModuleWatcher>(
      [this](const Pass& pass, const std::string&, const std::string&) { note_unchecked(pass.name); }));
}

std::string Validator::summary() const {
  std::string text = open_changes_;
  for (const auto& [assumption, count] : assumptions_)
    text += fmt::format("assuming in {} {} that {}\n", count, count == 1 ? "proof" : "proofs", assumption);
  return text + "validated: " + tally_.text() + "\n";
}

}  // namespace theriac
