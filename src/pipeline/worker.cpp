#include "pipeline/worker.h"

#include "analysis/call_graph.h"
#include "base/check.h"
#include "cfg/loops.h"
#include "text/printer.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

// In instructions. A larger function will hardly shrink enough to be inlined at several calls.
constexpr uint32_t kMaxSmallCallee = 200;
// A wrapper is simplified before it is inlined, while the attributes of its parameters still apply.
constexpr uint32_t kMaxWrapper = 60;
// Inlining stops at some size, so a chain of single-use functions is simplified now and then.
constexpr uint32_t kMaxUnsimplified = 2000;

// Windows exception handling, whose pads no pass understands.
bool has_funclets(const Function& fn) {
  if (!fn.global().personality) return false;
  for (const BlockId block : fn.blocks()) {
    const Opcode op = fn[fn.first_non_phi(block)].op;
    if (op != Opcode::kLandingPad && is_exception_pad(op)) return true;
  }
  return false;
}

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

Worker::Worker(Module& module, const ModuleReader& reader, const RunOptions& options, unsigned level)
    : module_(module), options_(options), reader_(reader), settled_at_(all_passes().size()) {
  report_.wants_counts = options.count;
  report_.wants_remarks = options.remark;
  context_.level = level;
}

void Worker::read(GlobalId id) {
  {
    const Timer timer(*this, "(reading bodies)");
    reader_.read(id, body_);
  }
  const Timer timer(*this, "(verifying)");
  verify_function(body_, dominators_);
}

void Worker::load(GlobalId id) {
  const Timer timer(*this, "(copying bodies)");
  compactor_.copy(*module_[id].body, body_);
  loaded_version_ = body_.versions().body;
}

void Worker::store() {
  if (std::exchange(loaded_version_, 0) == body_.versions().body) return;
  const Timer timer(*this, "(copying bodies)");
  std::unique_ptr<Function>& stored = module_[body_.id()].body;
  if (!stored) stored = std::make_unique<Function>();
  compactor_.copy(body_, *stored);
}

bool Worker::may_optimize() {
  if (body_.attributes().has(Attribute::kOptNone)) {
    skipped_for_optnone_.push_back(body_.id());
    return false;
  }
  return !body_.attributes().has_any({Attribute::kNaked, Attribute::kPresplitCoroutine}) &&
         !has_funclets(body_);
}

bool Worker::is_worthwhile(When when, uint32_t first_version) {
  if (when == When::kAlways || when == When::kIfLastChanged) return true;
  if (when == When::kIfLocal) return body_.global().has_local_linkage();
  if (when == When::kIfLoops) return !context_.analyses.loops().empty();
  // The first round has done all that can be done to a function into which nothing was inlined.
  if (body_.versions().body == first_version &&
      (when == When::kIfSharedAndChanged || body_.block_count() == 1))
    return false;
  const bool is_single_use = context_.call_graph->has_only_one_caller(body_.id());
  if (body_.inst_count() <= kMaxSmallCallee && !is_single_use &&
      context_.call_graph->call_count(body_.id()) > 0)
    return true;
  return when == When::kIfSharedAndChanged &&
         (!is_single_use || context_.may_know_more_callees || body_.inst_count() <= kMaxWrapper ||
          body_.inst_count() > kMaxUnsimplified);
}

void Worker::run(std::span<const Step> steps, const CallGraph* call_graph) {
  context_.call_graph = call_graph;
  context_.may_know_more_callees = false;
  const uint32_t first_version = body_.versions().body;
  const bool optimizes = !std::ranges::all_of(steps, &Pass::is_required, &Step::pass) && may_optimize();
  const bool is_watched = options_.observer != nullptr && options_.observer->watches(body_.global());
  uint32_t version_before_last = first_version;
  for (const auto [pass, when] : steps) {
    const bool has_changed =
        std::exchange(version_before_last, body_.versions().body) != body_.versions().body;
    if (when == When::kIfLastChanged && !has_changed) continue;
    if (pass->is_required ||
        (optimizes && is_worthwhile(when, first_version) && passes_bisection(*pass, body_.global().name)))
      is_watched ? run_watched(*pass) : run_one(*pass);
  }
}

void Worker::run_watched(const Pass& pass) {
  const uint32_t version = body_.versions().body;
  compactor_.copy(body_, before_);
  Report own;
  own.wants_counts = own.wants_remarks = true;
  std::swap(own, report_);
  run_one(pass);
  std::swap(own, report_);
  report_.text += own.text;
  options_.observer->after_function_pass(pass, body_.versions().body != version ? &before_ : nullptr, body_,
                                         own);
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

void Worker::run_one(const Pass& pass) {
  const CrashContext crash_context(pass.name, body_.global().name);
  const uint32_t version = body_.versions().body;
  uint32_t& settled_at = settled_at_[static_cast<size_t>(&pass - all_passes().data())];
  if (pass.is_required || settled_at != version) {
    if (options_.on_change) compactor_.copy(body_, before_);
    const Timer timer(*this, pass.name);
    pass.on_function(context_);
    context_.edit.erase_dead();
    settled_at = body_.versions().body;
  }
  const bool has_changed = body_.versions().body != version;
  if (wants_dump(pass, has_changed))
    report_.text += dump_heading(pass, body_.global().name) + print_function(body_);
  if (!has_changed) return;
  if (options_.verify_each)
    blame_pass_for([&] { verify_function(body_, dominators_, Scrutiny::kInternals); });
  if (options_.on_change) options_.on_change(pass, before_, body_);
}

void Worker::run_on_module(const Pass& pass, BodyReferences& bodies) {
  constexpr std::string_view kSubject = "[module]";
  if (!pass.is_required && !passes_bisection(pass, kSubject)) return;
  const CrashContext crash_context(pass.name, kSubject);
  const std::string before = options_.print_changed ? print_module(module_) : "";
  if (options_.observer != nullptr) options_.observer->before_module_pass(module_);
  {
    const Timer timer(*this, pass.name);
    ModuleContext context{module_, report_, bodies, options_.loop_hook};
    pass.on_module(context);
    module_.settle_globals();
  }
  if (options_.observer != nullptr) options_.observer->after_module_pass(pass, module_);
  if (wants_dump(pass, options_.print_changed && print_module(module_) != before))
    report_.text += dump_heading(pass, kSubject) + print_module(module_);
  if (options_.verify_each) blame_pass_for([&] { verify_module(module_, Scrutiny::kInternals); });
}

}  // namespace theriac
