#include "view/recorder.h"

#include "view/excerpt.h"

namespace theriac::view {
namespace {

// How many instructions a page shows: for all functions as they are read, for one function, and for all
// snapshots between passes.
constexpr size_t kRoomForInputs = 12'000;
constexpr size_t kMaxFunctionSize = 100'000;
constexpr size_t kRoomForSteps = 60'000;
constexpr size_t kMaxRemarksPerStep = 200;

void add_remarks(Step& step, const Function& fn, std::span<const Remark> remarks) {
  for (const Remark& remark : remarks) {
    const Note note{remark.kind == Remark::Kind::kMissed, std::string(remark.pass), remark.message,
                    place_of(fn.module(), remark.place.location)};
    const auto repeats = [&](const Note& other) {
      return other.message == note.message && other.place.text() == note.place.text();
    };
    if (step.remarks.size() < kMaxRemarksPerStep && std::ranges::none_of(step.remarks, repeats))
      step.remarks.push_back(note);
  }
}

}  // namespace

Recorder::Recorder(const Module& module, std::span<const Function* const> functions, Judge judge)
    : source_(module.origin.source), shapes_(module), judge_(std::move(judge)), room_(kRoomForSteps) {
  size_t used = 0;
  for (const Function* fn : functions) {
    History& history =
        histories_.emplace_back(History{std::string(fn->global().name), demangled_name(*fn, source_)});
    if (functions.size() > 1 && used + fn->inst_count() > kRoomForInputs) continue;
    used += fn->inst_count();
    watched_[fn->id()] = histories_.size() - 1;
    history.source = excerpt_for(*fn);
    Step& input = history.steps.emplace_back(Step{.size = fn->inst_count()});
    if (fn->inst_count() <= kMaxFunctionSize)
      input.snapshot = take_snapshot(*fn, shapes_, source_, Detail::kHigh);
  }
}

Step& Recorder::add_step(const Pass& pass, const Function& fn) {
  Step& step = history_of(fn.id()).steps.emplace_back(Step{std::string(pass.name), fn.inst_count()});
  if (fn.inst_count() <= room_) {
    room_ -= fn.inst_count();
    step.snapshot = take_snapshot(fn, shapes_, source_, Detail::kLow);
  }
  return step;
}

void Recorder::after_function_pass(const Pass& pass, const FunctionChange& change) {
  // The remarks of a pass that changed nothing go with the last step that changed the function.
  Step& step =
      change.has_new_body ? add_step(pass, change.after) : history_of(change.after.id()).steps.back();
  add_remarks(step, change.after, change.report.remarks);
  if (!change.has_new_body) return;
  for (const auto& [statistic, total] : change.report.counts()) {
    if (total != 0) step.counts.emplace_back(statistic.what, total);
  }
  if (judge_) step.verdict = judge_(pass.name, change.before, change.after);
}

void Recorder::before_module_pass(const Pass& /*pass*/, const Module& module) {
  versions_.clear();
  for (const GlobalId id : module.globals()) {
    if (module[id].body && watches(id)) versions_.emplace_back(id, module[id].body->versions().body);
  }
}

void Recorder::after_module_pass(const Pass& pass, const Module& module) {
  for (const auto& [id, version] : versions_) {
    if (module[id].erased || !module[id].is_definition) {
      history_of(id).steps.push_back({.pass = std::string(pass.name), .deletes = true});
    } else if (module[id].body->versions().body != version) {
      add_step(pass, *module[id].body);
    }
  }
}

std::vector<History> Recorder::finish(const Module& module) {
  std::vector<bool> survives(histories_.size());
  for (const GlobalId id : module.globals()) {
    if (!module[id].body || !module[id].is_definition || !watches(id)) continue;
    survives[watched_.get(id)] = true;
    std::vector<Step>& steps = history_of(id).steps;
    if (steps.size() > 1 && module[id].body->inst_count() <= kMaxFunctionSize)
      steps.back().snapshot = take_snapshot(*module[id].body, shapes_, source_, Detail::kHigh);
  }
  // A body that nothing needs is dropped before any pass sees it.
  for (size_t i = 0; i < histories_.size(); ++i) {
    std::vector<Step>& steps = histories_[i].steps;
    if (!survives[i] && !steps.empty() && !steps.back().deletes)
      steps.push_back({.pass = "globaldce", .deletes = true});
  }
  return std::move(histories_);
}

}  // namespace theriac::view
