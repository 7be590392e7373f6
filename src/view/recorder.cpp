#include "view/recorder.h"

namespace theriac::view {
namespace {

// How many instructions a page shows: for all functions as they are read, for one function, and for all
// snapshots between passes. Functions from headers have room of their own, since the passes take them first.
constexpr size_t kRoomForInputs = 12'000;
constexpr size_t kMaxFunctionSize = 100'000;
constexpr size_t kRoomForSteps = 60'000;
constexpr size_t kRoomForHeaderInputs = 2'000;
constexpr size_t kRoomForHeaderSteps = 2'000;
constexpr size_t kMaxRemarksPerStep = 200;

// The symbol in "'callee' inlined into 'caller'". Empty for any other remark.
std::string inlined_callee(const Remark& remark) {
  const size_t end = remark.message.find("' inlined into '");
  return remark.name == "Inlined" && end != std::string::npos ? remark.message.substr(1, end - 1) : "";
}

void add_remarks(Step& step, const Function& fn, std::span<const Remark> remarks) {
  for (const Remark& remark : remarks) {
    const Note note{.is_missed = remark.kind == Remark::Kind::kMissed,
                    .pass = std::string(remark.pass),
                    .message = remark.message,
                    .place = place_of(fn.module(), remark.place.location),
                    .line = own_line(fn, remark.place.location),
                    .origin = remark.place.source_offset,
                    .culprit = remark.culprit ? std::optional(remark.culprit->source_offset) : std::nullopt,
                    .inlined_callee = inlined_callee(remark)};
    const auto repeats = [&](const Note& other) {
      return other.origin == note.origin && other.message == note.message;
    };
    if (step.remarks.size() < kMaxRemarksPerStep && std::ranges::none_of(step.remarks, repeats))
      step.remarks.push_back(note);
  }
}

}  // namespace

Recorder::Recorder(const Module& module, std::span<const Function* const> chosen, History::Role others,
                   LocalNumbers numbers, Judge judge)
    : shapes_(module),
      numbers_(numbers),
      judge_(std::move(judge)),
      chosen_room_{kRoomForInputs, kRoomForSteps},
      header_room_{kRoomForHeaderInputs, kRoomForHeaderSteps} {
  const Forecast forecast(module, chosen);
  IdSet<GlobalId> listed;
  for (const Function* fn : chosen) {
    listed.insert(fn->id());
    add_function(*fn, History::Role::kChosen, chosen.size() == 1, &forecast);
  }
  for (const GlobalId id : module.globals()) {
    if (module[id].body && !listed.contains(id)) add_function(*module[id].body, others, false);
    std::string demangled = demangled_name(module[id], module.origin.source);
    if (demangled != module[id].name)
      recording_.demangled.emplace_back(module[id].name, std::move(demangled));
  }
}

void Recorder::add_function(const Function& fn, History::Role role, bool must_fit, const Forecast* forecast) {
  History& history = recording_.functions.emplace_back(History{std::string(fn.global().name), role});
  size_t& room = room_for(role).inputs;
  if (role == History::Role::kNotChosen || (fn.inst_count() > room && !must_fit)) return;
  room -= std::min<size_t>(room, fn.inst_count());
  watched_[fn.id()] = recording_.functions.size() - 1;
  history.source = excerpt_for(fn);
  show_in_full(history.steps.emplace_back(Step{.size = fn.inst_count()}), fn, forecast);
}

void Recorder::show_in_full(Step& step, const Function& fn, const Forecast* forecast) {
  if (fn.inst_count() <= kMaxFunctionSize)
    step.snapshot = take_snapshot(fn, shapes_, inlined_, Detail::kHigh, {forecast, numbers_});
}

Step& Recorder::add_step(const Pass& pass, const Function& fn) {
  History& history = history_of(fn.id());
  Step& step = history.steps.emplace_back(Step{std::string(pass.name), fn.inst_count()});
  if (size_t& room = room_for(history.role).steps; fn.inst_count() <= room) {
    room -= fn.inst_count();
    step.snapshot = take_snapshot(fn, shapes_, inlined_, Detail::kLow, {.numbers = numbers_});
  }
  return step;
}

void Recorder::after_function_pass(const Pass& pass, const FunctionChange& change) {
  History& history = history_of(change.after.id());
  // The remarks of a pass that changed nothing go with the last step that changed the function.
  Step& step = change.has_new_body ? add_step(pass, change.after) : history.steps.back();
  add_remarks(step, change.after, change.report.remarks);
  if (!change.has_new_body) return;
  for (const auto& [statistic, total] : change.report.counts()) {
    if (total != 0) step.counts.emplace_back(statistic.what, total);
  }
  if (!judge_ || history.role != History::Role::kChosen) return;
  step.verdict = judge_(pass.name, change.before, change.after);
  // A wrong change is what the page is for, so there is always room for it.
  if (step.verdict->kind == "wrong") {
    show_in_full(history.steps[history.steps.size() - 2], change.before);
    show_in_full(step, change.after);
  }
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

void Recorder::note_inlining(const Module& module, std::span<const Remark> remarks) {
  HashMap<std::string_view, History*> named;
  for (History& history : recording_.functions) named[history.name] = &history;
  for (const Remark& remark : remarks) {
    const std::string symbol = inlined_callee(remark);
    History* const callee = symbol.empty() ? nullptr : named.get(symbol);
    if (callee == nullptr || callee->steps.empty()) continue;
    // The remarks about one function follow one another.
    const std::string_view caller = module[remark.function].name;
    if (callee->inlined_into.empty() || callee->inlined_into.back() != caller)
      callee->inlined_into.emplace_back(caller);
  }
}

Recording Recorder::finish(const Module& module, std::span<const Remark> remarks) {
  std::vector<History>& histories = recording_.functions;
  std::vector<bool> survives(histories.size());
  for (const GlobalId id : module.globals()) {
    if (!module[id].body || !module[id].is_definition || !watches(id)) continue;
    survives[watched_.get(id)] = true;
    if (std::vector<Step>& steps = history_of(id).steps; steps.size() > 1)
      show_in_full(steps.back(), *module[id].body);
  }
  // A body that nothing needs is dropped before any pass sees it.
  for (size_t i = 0; i < histories.size(); ++i) {
    std::vector<Step>& steps = histories[i].steps;
    if (!survives[i] && !steps.empty() && !steps.back().deletes)
      steps.push_back({.pass = "globaldce", .deletes = true});
  }
  note_inlining(module, remarks);
  inlined_.move_into(recording_);
  return std::move(recording_);
}

}  // namespace theriac::view
