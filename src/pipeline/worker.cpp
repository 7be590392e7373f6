// A function's visit to a worker has three parts. The body is read from the input, or copied from the module.
// The steps of the round run on that copy, with the dumps, checks and observers that the options ask for. And
// the copy is compacted back into the module, unless nothing has changed.
//
// So a body in the module is never half edited, even if a pass throws.
#include "pipeline/worker.h"

#include "analysis/call_sites.h"
#include "base/check.h"
#include "compat/newer.h"
#include "text/printer.h"
#include "verify/function_verifier.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

template <typename Check>
void blame_pass_for(const Check& check) {
  try {
    check();
  } catch (const InputError& error) {
    internal_error(std::string("the pass broke the IR: ") + error.what());
  }
}

std::string dump_heading(const Pass& pass, std::string_view subject) {
  return "; *** IR Dump After " + std::string(pass.name) + " on " + std::string(subject) + " ***\n";
}

}  // namespace

class Worker::Timer {
 public:
  Timer(Worker& worker, std::string_view name) : worker_(worker), name_(name) {
    if (worker.options_.time_passes) start_ = std::chrono::steady_clock::now();
  }
  ~Timer() {
    if (!worker_.options_.time_passes) return;
    const auto elapsed = std::chrono::steady_clock::now() - start_;
    std::vector<PassTime>& times = worker_.times_;
    const auto found = std::ranges::find(times, name_, &PassTime::name);
    (found == times.end() ? times.emplace_back(PassTime{name_}) : *found).total += elapsed;
  }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

 private:
  Worker& worker_;
  std::string_view name_;
  std::chrono::steady_clock::time_point start_;
};

Worker::Worker(Module& module, const RunOptions& options, unsigned level)
    : module_(module), options_(options) {
  if (module.unread_bodies) reader_ = module.unread_bodies->new_reader();
  report_.wants_counts = options.count;
  report_.wants_remarks = options.remark;
  context_.level = level;
}

Tidiness Worker::run(GlobalId id, std::span<const Step> steps, const CallGraph* call_graph, Tidiness before) {
  const bool is_unread = !module_[id].body;
  is_unread ? read(id) : load(id);
  // A module pass edits a body in place. Reading past its forwarders writes to it, so threads cannot share it
  // until it is stored again.
  const bool has_erased_parts = !is_unread && module_[id].body->inst_id_limit() != body_.inst_id_limit();
  context_.call_graph = call_graph;
  context_.version_at_start = body_.versions().body;
  if (before == Tidiness::kTidy) tidy_version_ = body_.versions().body;
  run_steps(steps);
  if (has_erased_parts || body_.versions().body != context_.version_at_start) {
    store_body(RedundantRecords::kDrop);
  } else if (is_unread) {
    store_body(RedundantRecords::kKeep);
  } else {
    Editor(*module_[id].body).set_attributes(body_.attribute_list());
  }
  return is_tidy() ? Tidiness::kTidy : Tidiness::kUntidy;
}

void Worker::read(GlobalId id) try {
  {
    const Timer timer(*this, "(reading bodies)");
    reader_->read(id, body_);
  }
  const Timer timer(*this, "(verifying)");
  // The first passes need the same tree.
  FunctionVerifier(body_, context_.analyses.dominators()).run();
} catch (const InputError& error) {
  throw blaming_newer_producer(error, module_.origin.source);
}

void Worker::load(GlobalId id) {
  const Timer timer(*this, "(copying bodies)");
  compactor_.copy_for_editing(*module_[id].body, body_);
}

void Worker::store_body(RedundantRecords redundant) {
  std::unique_ptr<Function>& stored = module_[body_.id()].body;
  const Timer timer(*this, "(copying bodies)");
  if (!stored) stored = std::make_unique<Function>();
  compactor_.copy(body_, *stored, redundant);
}

bool Worker::may_optimize() {
  if (body_.attributes().has(Attribute::kOptNone)) skipped_for_optnone_.push_back(body_.id());
  return !is_off_limits(body_);
}

void Worker::run_steps(std::span<const Step> steps) {
  bool optimizes = !std::ranges::all_of(steps, &Pass::is_required, &Step::pass) && may_optimize();
  const bool is_watched = std::ranges::any_of(
      options_.observers,
      [&](const std::shared_ptr<Observer>& observer) { return observer->watches(body_.id()); });
  LastStep last = LastStep::kSkipped;
  for (const Step& step : steps) {
    const Pass& pass = *step.pass;
    const bool is_wanted = (pass.is_required || optimizes) && !(step.skips_tidy && is_tidy()) &&
                           (step.condition == nullptr || step.condition(context_, last));
    last = LastStep::kSkipped;
    if (!is_wanted || (!pass.is_required && !passes_bisection(pass, body_.global().name))) continue;
    const uint32_t version = body_.versions().body;
    const uint32_t id_limit = body_.inst_id_limit();
    is_watched ? run_watched(step) : run_one(step);
    last = body_.versions().body == version    ? LastStep::kChangedNothing
           : body_.inst_id_limit() == id_limit ? LastStep::kChanged
                                               : LastStep::kMadeInstructions;
    if (step.tidies) tidy_version_ = body_.versions().body;
    // An inlined body may have brought in what the optimizing passes do not understand.
    if (pass.is_bottom_up && last >= LastStep::kChanged) optimizes = optimizes && !is_off_limits(body_);
  }
}

void Worker::run_watched(const Step& step) {
  const uint32_t version = body_.versions().body;
  compactor_.copy(body_, before_);
  Report own;
  own.wants_counts = own.wants_remarks = true;
  std::swap(own, report_);
  run_one(step);
  std::swap(own, report_);
  report_.text += own.text;
  for (const auto& [statistic, total] : own.counts()) report_.count(statistic, total);
  if (report_.wants_remarks) std::ranges::copy(own.remarks, std::back_inserter(report_.remarks));
  const FunctionChange change{before_, body_, body_.versions().body != version, own};
  for (const std::shared_ptr<Observer>& observer : options_.observers) {
    if (observer->watches(body_.id())) observer->after_function_pass(*step.pass, change);
  }
}

bool Worker::passes_bisection(const Pass& pass, std::string_view subject) {
  if (!options_.bisect_limit) return true;
  const bool runs = ++optimizations_ <= *options_.bisect_limit;
  options_.log(std::string(runs ? "BISECT: running" : "BISECT: NOT running") + " pass (" +
               std::to_string(optimizations_) + ") " + std::string(pass.name) + " on " +
               std::string(subject) + "\n");
  return runs;
}

bool Worker::wants_dump(const Pass& pass, bool has_changed) const {
  return (options_.print_changed && has_changed) || std::ranges::count(options_.print_after, &pass) != 0;
}

void Worker::run_one(const Step& step) {
  const Pass& pass = *step.pass;
  const CrashContext crash_context(pass.name, body_.global().name);
  const uint32_t version = body_.versions().body;
  uint32_t& version_left = version_left_by_[&pass];
  const bool may_skip =
      step.options.empty() && (pass.is_idempotent || (step.skips_repeat && !pass.is_required));
  if (!may_skip || version_left != version) {
    const Timer timer(*this, pass.name);
    context_.options = step.options;
    pass.on_function(context_);
    context_.edit.erase_dead();
    version_left = step.options.empty() ? body_.versions().body : 0;
  }
  const bool has_changed = body_.versions().body != version;
  if (wants_dump(pass, has_changed))
    report_.text += dump_heading(pass, body_.global().name) + print_function(body_);
  if (has_changed && options_.verify_each)
    blame_pass_for([&] { verify_function(body_, dominators_, VerifyLevel::kInternals); });
}

void Worker::run_on_module(const Step& step, BodyReferences& bodies) {
  constexpr std::string_view kSubject = "[module]";
  const Pass& pass = *step.pass;
  if (!pass.is_required && !passes_bisection(pass, kSubject)) return;
  const CrashContext crash_context(pass.name, kSubject);
  const std::string before = options_.print_changed ? print_module(module_) : "";
  for (const std::shared_ptr<Observer>& observer : options_.observers)
    observer->before_module_pass(pass, module_);
  {
    const Timer timer(*this, pass.name);
    ModuleContext context{module_, ModuleEditor(module_), report_, bodies, step.options};
    pass.on_module(context);
    module_.settle_globals();
  }
  if (wants_dump(pass, options_.print_changed && print_module(module_) != before))
    report_.text += dump_heading(pass, kSubject) + print_module(module_);
  if (options_.verify_each) blame_pass_for([&] { verify_module(module_, VerifyLevel::kInternals); });
  for (const std::shared_ptr<Observer>& observer : options_.observers)
    observer->after_module_pass(pass, module_);
}

}  // namespace theriac
