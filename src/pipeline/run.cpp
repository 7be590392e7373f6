#include "pipeline/run.h"

#include <deque>
#include <map>
#include <mutex>

#include "analysis/live_globals.h"
#include "ir/targets.h"
#include "pipeline/bottom_up.h"
#include "pipeline/worker.h"

namespace theriac {
namespace {

using Steps = std::span<const Step>;

// Takes the leading steps for which `belongs` holds.
Steps take_while(Steps& steps, FunctionRef<bool(const Pass*)> belongs) {
  const Steps taken(steps.begin(), std::ranges::find_if_not(steps, belongs, &Step::pass));
  steps = steps.subspan(taken.size());
  return taken;
}

constexpr auto kSharesRound = [](const Pass* pass) { return pass->on_function && !pass->after_own_round; };

class Run {
 public:
  Run(Module& module, const Pipeline& pipeline, const RunOptions& options, TaskPool& pool)
      : module_(module), pipeline_(pipeline), options_(options), pool_(pool) {
    for (unsigned i = 0; i < pool.size(); ++i) workers_.emplace_back(module, options, pipeline.level);
  }

  RunResult execute() {
    module_.settle_globals();
    if (pipeline_.size_level > 0) mark_for_size();
    std::vector<Step> steps = pipeline_.steps;
    if (!has_known_layout(module_))
      std::erase_if(steps, [](const Step& step) { return !step.pass->is_required; });
    Steps rest = steps;
    run_first_round(
        take_while(rest, [](const Pass* pass) { return kSharesRound(pass) && !pass->is_bottom_up; }));
    while (!rest.empty()) {
      const Steps round = take_while(rest, kSharesRound);
      const auto is_needed = [&](const Step& step) {
        return step.is_needed == nullptr || step.is_needed(module_, bodies_);
      };
      bodies_.make_room();
      if (std::ranges::any_of(round, is_needed)) run_round(round);
      for (; !rest.empty() && rest[0].pass->after_own_round; rest = rest.subspan(1)) run_own_round(rest[0]);
      for (const Step& step : take_while(rest, [](const Pass* pass) { return pass->on_module != nullptr; })) {
        workers_[0].run_on_module(step, bodies_);
        publish(take_output(workers_[0]));
      }
    }
    summarize();
    return std::move(result_);
  }

 private:
  struct Output {
    std::string text;
    std::vector<Remark> remarks;
  };

  std::vector<GlobalId> defined_functions() const {
    std::vector<GlobalId> functions;
    for (const GlobalId id : module_.globals()) {
      if (module_[id].is_function() && module_[id].is_definition) functions.push_back(id);
    }
    return functions;
  }

  void mark_for_size() {
    AttributePool& pool = module_.attributes;
    for (const GlobalId id : defined_functions()) {
      AttributeSet set = pool.function(module_[id].attributes);
      // LLVM rejects `optsize` and `minsize` together with these attributes.
      if (set.has(Attribute::kOptNone) || pool.find(set, "optdebug")) continue;
      set.add(Attribute::kOptSize);
      if (pipeline_.size_level > 1) set.add(Attribute::kMinSize);
      module_[id].attributes = pool.with(module_[id].attributes, kFunctionSlot, set);
    }
  }

  void run_first_round(Steps steps) {
    if (pipeline_.skips_unused_bodies) {
      run_on_needed_functions(steps);
    } else if (!steps.empty() || module_.unread_bodies) {
      run_on_each(defined_functions(), steps);
    }
    for (Worker& worker : workers_) worker.stop_reading();
    module_.finish_reading();
    end_round();
  }

  // In waves: each takes the functions that the optimized bodies of the last one still refer to.
  void run_on_needed_functions(Steps steps) {
    LiveGlobals live(module_);
    for (std::vector<GlobalId> wave = live.take_functions(); !wave.empty(); wave = live.take_functions()) {
      sort_largest_first(wave);
      run_on_each(wave, steps);
      for (const GlobalId id : wave) live.mark(bodies_[id].references);
    }
    for (const GlobalId id : module_.globals()) {
      if (!live.is_live(id)) module_.erase_global(id);
    }
  }

  // Starting with the large functions lets the threads finish at about the same time.
  void sort_largest_first(std::vector<GlobalId>& functions) const {
    std::ranges::stable_sort(functions, std::greater(), [&](GlobalId id) {
      return module_[id].body ? module_[id].body->inst_count() : module_.unread_bodies->body_size(id);
    });
  }

  // The threads of a round share these tables, which must not grow under them.
  void make_room() {
    bodies_.make_room();
    tidiness_.resize(module_.global_id_limit());
  }

  void run_on_each(const std::vector<GlobalId>& functions, Steps steps) {
    make_room();
    pool_.for_each(functions.size(), [&](size_t index, unsigned worker) {
      run_on_function(functions[index], workers_[worker], steps, nullptr);
    });
  }

  void run_round(Steps steps) {
    if (std::ranges::any_of(steps, &Pass::is_bottom_up, &Step::pass)) {
      make_room();
      const CallGraph graph(module_, bodies_);
      run_bottom_up(module_, graph, pool_, [&](GlobalId id, unsigned worker) {
        run_on_function(id, workers_[worker], steps, &graph);
      });
    } else {
      std::vector<GlobalId> functions = defined_functions();
      sort_largest_first(functions);
      run_on_each(functions, steps);
    }
    end_round();
  }

  void run_own_round(const Step& step) {
    make_room();
    for (const GlobalId id : defined_functions()) run_on_function(id, workers_[0], {&step, 1}, nullptr);
    end_round();
    step.pass->after_own_round(module_);
  }

  void run_on_function(GlobalId id, Worker& worker, Steps steps, const CallGraph* graph) {
    tidiness_[id] = worker.run(id, steps, graph, tidiness_[id]);
    // Module passes need the references of each body. Finding them now is cheaper, since the body is in the
    // cache and this runs in parallel.
    if (pipeline_.skips_unused_bodies) bodies_.refresh(id);
    if (worker.report().text.empty() && worker.report().remarks.empty()) return;
    const std::scoped_lock lock(outputs_mutex_);
    outputs_[id] = take_output(worker);
  }

  static Output take_output(Worker& worker) {
    return {std::exchange(worker.report().text, {}), std::exchange(worker.report().remarks, {})};
  }

  void publish(const Output& output) {
    if (!output.text.empty()) options_.log(output.text);
    result_.remarks.insert(result_.remarks.end(), output.remarks.begin(), output.remarks.end());
  }

  void end_round() {
    for (const GlobalId id : module_.globals()) {
      if (const Output* output = outputs_.find(id)) publish(*output);
    }
    outputs_.clear();
    module_.settle_globals();
  }

  void summarize() {
    std::map<std::pair<std::string_view, std::string_view>, uint64_t> counts;
    std::map<std::string_view, std::chrono::nanoseconds> times;
    IdSet<GlobalId> skipped;
    for (Worker& worker : workers_) {
      for (const auto& [statistic, total] : worker.report().counts())
        counts[{statistic.pass, statistic.what}] += total;
      for (const auto& [name, total] : worker.times()) times[name] += total;
      for (const GlobalId id : worker.skipped_for_optnone()) skipped.insert(id);
    }
    for (const auto& [key, total] : counts) result_.counts.push_back({{key.first, key.second}, total});
    for (const auto& [name, total] : times) result_.times.push_back({name, total});
    std::ranges::stable_sort(result_.times, std::greater(), &PassTime::total);
    for (const GlobalId id : defined_functions()) {
      if (skipped.contains(id)) result_.skipped_for_optnone.push_back(id);
      if (module_.attributes.function(module_[id].attributes).has(Attribute::kPresplitCoroutine))
        result_.unsplit_coroutines.push_back(id);
    }
  }

  Module& module_;
  const Pipeline& pipeline_;
  const RunOptions& options_;
  TaskPool& pool_;
  BodyReferences bodies_{module_};
  IdVector<GlobalId, Tidiness> tidiness_;
  std::deque<Worker> workers_;
  std::mutex outputs_mutex_;
  HashMap<GlobalId, Output> outputs_;
  RunResult result_;
};

}  // namespace

RunResult run_pipeline(Module& module, const Pipeline& pipeline, const RunOptions& options, TaskPool& pool) {
  module.may_gain_byte_types = options.output_version.value_or(own_version(module)) >= kByteTypeSince;
  TaskPool one_thread(1);
  const bool is_serial = !options.observers.empty() || options.bisect_limit;
  return Run(module, pipeline, options, is_serial ? one_thread : pool).execute();
}

}  // namespace theriac
