#include "pipeline/run.h"

#include <deque>
#include <map>
#include <mutex>

#include "analysis/live_globals.h"
#include "pipeline/bottom_up.h"
#include "pipeline/worker.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

using Steps = std::span<const Step>;

// Takes the leading steps for which `belongs` holds.
Steps take_while(Steps& steps, FunctionRef<bool(const Pass*)> belongs) {
  const Steps taken(steps.begin(), std::ranges::find_if_not(steps, belongs, &Step::pass));
  steps = steps.subspan(taken.size());
  return taken;
}

class Run {
 public:
  Run(const SourceFile& source, Module& module, const Pipeline& pipeline, const RunOptions& options,
      TaskPool& pool)
      : module_(module),
        pipeline_(pipeline),
        options_(options),
        pool_(pool),
        reader_(source, module, options.old_intrinsics) {
    verify_globals(module);
    if (pipeline.size_level > 0) mark_for_size();
    for (unsigned i = 0; i < pool.size(); ++i)
      workers_.emplace_back(module, reader_, options, pipeline.level);
  }

  RunResult execute() {
    Steps rest = pipeline_.steps;
    read_bodies(take_while(rest, [](const Pass* pass) { return pass->on_function && !pass->is_bottom_up; }));
    while (!rest.empty()) {
      const Steps round = take_while(rest, [](const Pass* pass) { return pass->on_function != nullptr; });
      if (!round.empty()) run_round(round);
      for (const Step step : take_while(rest, [](const Pass* pass) { return pass->on_module != nullptr; })) {
        workers_[0].run_on_module(*step.pass, bodies_);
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
      // Neither may be combined with the marks.
      if (set.has(Attribute::kOptNone) || pool.find(set, "optdebug")) continue;
      set.add(Attribute::kOptSize);
      if (pipeline_.size_level > 1) set.add(Attribute::kMinSize);
      module_[id].attributes = pool.with(module_[id].attributes, kFunctionSlot, set);
    }
  }

  void read_bodies(Steps steps) {
    if (pipeline_.skips_unused_bodies) {
      read_needed_bodies(steps);
    } else {
      const std::vector<GlobalId> functions = defined_functions();
      pool_.for_each(functions.size(), [&](size_t index, unsigned worker) {
        workers_[worker].read(functions[index]);
        finish_function(functions[index], workers_[worker], steps, nullptr);
      });
    }
    end_round();
  }

  // In waves: each reads what the optimized bodies of the last one still refer to.
  void read_needed_bodies(Steps steps) {
    LiveGlobals live(module_);
    for (std::vector<GlobalId> wave = live.take_functions(); !wave.empty(); wave = live.take_functions()) {
      // The largest first, so that the threads finish together.
      std::ranges::stable_sort(wave, std::greater(), [&](GlobalId id) { return reader_.body_size(id); });
      pool_.for_each(wave.size(), [&](size_t index, unsigned worker) {
        workers_[worker].read(wave[index]);
        finish_function(wave[index], workers_[worker], steps, nullptr);
      });
      for (const GlobalId id : wave) live.mark(bodies_[id].references);
    }
    for (const GlobalId id : module_.globals()) {
      if (!live.is_live(id)) module_.erase_global(id);
    }
  }

  void run_round(Steps steps) {
    std::optional<CallGraph> graph;
    const auto task = [&](GlobalId id, unsigned worker) {
      workers_[worker].load(id);
      finish_function(id, workers_[worker], steps, graph ? &*graph : nullptr);
    };
    if (std::ranges::any_of(steps, &Pass::is_bottom_up, &Step::pass)) {
      run_bottom_up(module_, graph.emplace(module_, bodies_), pool_, task);
    } else {
      std::vector<GlobalId> functions = defined_functions();
      std::ranges::stable_sort(functions, std::greater(),
                               [&](GlobalId id) { return module_[id].body->inst_count(); });
      pool_.for_each(functions.size(),
                     [&](size_t index, unsigned worker) { task(functions[index], worker); });
    }
    end_round();
  }

  void finish_function(GlobalId id, Worker& worker, Steps steps, const CallGraph* graph) {
    worker.run(steps, graph);
    worker.store();
    // While the body is in the cache, and other threads are at work too.
    if (pipeline_.skips_unused_bodies) bodies_[id];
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
    result_.input = reader_.notes();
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
  ModuleReader reader_;
  BodyReferences bodies_{module_};
  std::deque<Worker> workers_;
  std::mutex outputs_mutex_;
  HashMap<GlobalId, Output> outputs_;
  RunResult result_;
};

}  // namespace

RunResult read_and_run(const SourceFile& source, Module& module, const Pipeline& pipeline,
                       const RunOptions& options, TaskPool& pool) {
  return Run(source, module, pipeline, options, pool).execute();
}

}  // namespace theriac
