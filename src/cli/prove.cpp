#include "refine/prove.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/dialect_options.h"
#include "cli/input.h"
#include "cli/proof_options.h"
#include "refine/comparison.h"
#include "refine/isolation.h"
#include "refine/modules.h"
#include "refine/rule/manifest.h"
#include "refine/rule/prove_rule.h"
#include "rules/parser.h"
#include "text/reader.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

using refine::Verdict;

constexpr std::string_view kProveIntroduction =
    R"(usage: theriac prove [OPTIONS] FILE.ll             @tgt refines @src (and @tgt1 refines @src1, ...)
       theriac prove [OPTIONS] BEFORE.ll AFTER.ll  the second module refines the first
       theriac prove [OPTIONS] RULES.opt...        each rule holds at each of its widths

Checks rewrites against poison, undef and undefined behavior. A rewrite is proved, holds up to a
bound, is wrong (with a counterexample), or is undecided (with the cause). With --semantics=all it
prints a table of the rewrites under each definition of poison; the default is `value`, LLVM's own.
)";
constexpr std::string_view kProveEpilogue = R"(Example:
  opt -passes=instcombine -S before.ll -o after.ll
  theriac prove before.ll after.ll

Exit status: 0 if all are proved or hold up to the bound, 1 if one is wrong, 2 for bad input,
3 if none is wrong but one is undecided.
)";

constexpr int kWrongStatus = 1;
constexpr int kBadInputStatus = 2;
constexpr int kUndecidedStatus = 3;
constexpr uint64_t kMaxRuleWidth = 128;

struct ProveRequest {
  std::vector<std::string> files;
  refine::Options options;
  std::vector<semantics::Semantics> semantics;  // empty unless the command line names any
  std::vector<std::string> names;
  uint64_t shard = 1;
  uint64_t shard_count = 1;
  unsigned threads = 1;
  bool json = false;
  bool quiet = false;
  std::string smt_folder;
  std::string manifest;
  std::string proof_cache;

  // Each task is proved once for each column.
  size_t columns() const { return std::max<size_t>(semantics.size(), 1); }
  std::optional<semantics::Semantics> named_semantics(size_t column) const {
    return semantics.empty() ? std::nullopt : std::optional(semantics[column]);
  }
  refine::Options options_for(size_t column) const {
    refine::Options own = options;
    own.dialect.semantics = named_semantics(column).value_or(semantics::Semantics());
    return own;
  }
};

// A pair of functions, a difference between two modules, or the members of a family of rules.
struct Task {
  refine::Subject subject;
  const Function* source = nullptr;
  const Function* target = nullptr;
  std::vector<rules::Rule> members;
  std::optional<Verdict> verdict;  // if it is known already
};

// Its message is ready to print.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool is_rule_file(std::string_view path) { return path.ends_with(".opt") || path.ends_with(".OPT"); }

std::optional<ProveRequest> parse_prove_request(Arguments arguments) {
  ProveRequest request;
  OptionParser parser(kProveIntroduction, kProveEpilogue);
  add_proof_options(parser, request.options);
  add_proof_cache_option(parser, request.proof_cache);
  add_semantics_option(parser, request.semantics);
  add_uninit_option(parser, request.options.dialect);
  parser.add("--max-width=N", "check rules at the widths 1-8, 16, 32, 64 and 128 up to N (default 64)",
             [&](std::string_view text) {
               const uint64_t width = parse_number("--max-width", text);
               if (width == 0 || width > kMaxRuleWidth)
                 throw UsageError("--max-width takes a number from 1 to 128");
               request.options.max_width = static_cast<uint32_t>(width);
             });
  parser.add("--function=NAME", "check only this function or rule; may be repeated",
             [&](std::string_view name) { request.names.emplace_back(name); });
  parser.add("--shard=I/N", "check only every Nth, starting with the Ith (from 1)",
             [&](std::string_view text) {
               const size_t slash = text.find('/');
               if (slash == std::string_view::npos) throw UsageError("--shard takes I/N, like 1/4");
               request.shard = parse_number("--shard", text.substr(0, slash));
               request.shard_count = parse_number("--shard", text.substr(slash + 1));
               if (request.shard == 0 || request.shard > request.shard_count)
                 throw UsageError("--shard=I/N needs I from 1 to N");
             });
  parser.add_threads(request.threads);
  parser.add("--json", "print one JSON object for each verdict", request.json);
  parser.add("--quiet", "print only what is wrong or undecided, and the totals", request.quiet);
  parser.add("--smt-out=DIR", "write each query to DIR as SMT-LIB", request.smt_folder);
  parser.add("--manifest=FILE", "skip the rules that FILE records as proved, and update it",
             request.manifest);
  std::optional<std::vector<std::string>> files = parser.parse(arguments);
  if (!files) return std::nullopt;
  const auto rule_files = static_cast<size_t>(std::ranges::count_if(*files, is_rule_file));
  if (files->empty() || (rule_files != files->size() && (rule_files != 0 || files->size() > 2))) {
    throw UsageError("give one or two .ll files, or any number of .opt files");
  }
  if (rule_files != 0 && request.options.runs_only_trials) throw UsageError("--only-trials is not for rules");
  if (rule_files == 0 && !request.manifest.empty()) throw UsageError("--manifest is only for rules");
  const bool is_llvm = std::ranges::all_of(request.semantics, &semantics::Semantics::is_default) &&
                       !request.options.dialect.fresh_memory_is_poison;
  if (!is_llvm && !request.manifest.empty())
    throw UsageError("--manifest records proofs only under the default --semantics and --uninit");
  request.files = std::move(*files);
  return request;
}

// Owns what the tasks refer to.
class Workload {
 public:
  explicit Workload(const ProveRequest& request) : cache(request.proof_cache) {
    for (const std::string& path : request.files) {
      const SourceFile& file = files_.emplace_back(open_ir(path).source);
      try {
        is_rule_file(path) ? add_rules(file) : add_module(file);
      } catch (const InputError& error) {
        throw BadInput(file.render(error));
      }
    }
    if (modules_.size() == 1) pair_by_suffix();
    if (modules_.size() == 2) compare_modules(request);
    select(request);
  }

  const refine::GlobalMap& globals() const { return comparison_ ? comparison_->globals() : own_globals_; }

  refine::ProofCache cache;
  std::vector<Task> tasks;

 private:
  void add_rules(const SourceFile& file) {
    for (rules::Rule& rule : rules::parse_rules(file.text())) {
      const bool is_member = !tasks.empty() && tasks.back().subject.source == &file &&
                             tasks.back().members[0].offset == rule.offset;
      if (!is_member) tasks.push_back({{rule.name, &file, &file}});
      tasks.back().members.push_back(std::move(rule));
    }
  }

  void add_module(const SourceFile& file) {
    print_warnings(file, load_unverified({file}, modules_.emplace_back()));
    verify_module(modules_.back());
  }

  void pair_by_suffix() {
    const Module& module = modules_[0];
    own_globals_ = {module, module};
    for (const GlobalId id : module.globals()) {
      const Global& source = module[id];
      if (!source.body || !source.name.starts_with("src")) continue;
      const std::string name = "tgt" + std::string(source.name.substr(3));
      const Global& target = module[module.find_global(name)];
      if (!target.body) {
        print_err(files_[0].render(source.source_offset, "warning",
                                   "there is no definition of @" + name + " to compare this with"));
        continue;
      }
      tasks.push_back(
          {{"@" + std::string(source.name), &files_[0], &files_[0]}, source.body.get(), target.body.get()});
    }
    if (tasks.empty()) throw UsageError(files_[0].name() + " defines no pair of @src and @tgt");
  }

  void compare_modules(const ProveRequest& request) {
    std::vector<refine::Options> options;
    options.reserve(request.columns());
    for (size_t column = 0; column < request.columns(); ++column)
      options.push_back(request.options_for(column));
    for (auto& item :
         comparison_.emplace(modules_[0], modules_[1], &cache).items(options, request.threads, request.names))
      tasks.push_back(
          {{item.name, &files_[0], &files_[1]}, item.source, item.target, {}, std::move(item.verdict)});
    if (tasks.empty()) throw UsageError("the two files define no function of the same name");
  }

  void select(const ProveRequest& request) {
    if (tasks.empty()) throw UsageError("there is no rule to prove");
    const auto is_named = [](const Task& task, const std::string& name) {
      return task.subject.name == name || task.subject.name == "@" + name;
    };
    for (const std::string& name : request.names) {
      if (std::ranges::none_of(tasks, [&](const Task& task) { return is_named(task, name); }))
        throw UsageError("there is no pair or rule named '" + name + "'");
    }
    uint64_t position = 0;
    for (Task& task : std::exchange(tasks, {})) {
      const bool is_wanted =
          request.names.empty() ||
          std::ranges::any_of(request.names, [&](const std::string& name) { return is_named(task, name); });
      if (is_wanted && position++ % request.shard_count + 1 == request.shard)
        tasks.push_back(std::move(task));
    }
  }

  std::deque<SourceFile> files_;
  std::deque<Module> modules_;
  refine::GlobalMap own_globals_;
  std::optional<refine::ModuleComparison> comparison_;
};

// Prints verdicts as they come, and on a terminal how many are left.
class Progress {
 public:
  Progress(const ProveRequest& request, const std::vector<Task>& tasks)
      : request_(request), total_(tasks.size() * request.columns()) {
    if (request.columns() == 1 || request.json) return;
    size_t longest = 0;
    for (const Task& task : tasks) longest = std::max(longest, task.subject.name.size());
    print_out(table_.emplace(longest).heading());
  }

  // The columns of a task come in order.
  void add(const Task& task, size_t column, const Verdict& verdict) {
    tally_.add(verdict);
    if (shows_count_) print_err("\r\033[K");
    if (table_) {
      add_to_table(task, verdict);
    } else if (!request_.quiet || !verdict.holds() || !verdict.warnings.empty()) {
      print_out(request_.json ? refine::to_json(task.subject, verdict, request_.named_semantics(column))
                              : refine::to_text(task.subject, verdict));
    }
    if (++done_ < total_ && shows_count_) print_err(fmt::format("[{}/{}] {}", done_, total_, tally_.text()));
  }

  int finish() const {
    if (table_) print_out(table_->totals());
    if (!table_ && !request_.json && (total_ != 1 || request_.quiet)) print_out(tally_.text() + "\n");
    return tally_[Verdict::Kind::kWrong] != 0       ? kWrongStatus
           : tally_[Verdict::Kind::kUndecided] != 0 ? kUndecidedStatus
                                                    : 0;
  }

 private:
  void add_to_table(const Task& task, const Verdict& verdict) {
    row_.push_back(verdict);
    if (row_.size() < request_.columns()) return;
    const std::string text = table_->add(task.subject.name, row_);
    if (!request_.quiet || !std::ranges::all_of(row_, &Verdict::holds)) print_out(text);
    row_.clear();
  }

  const ProveRequest& request_;
  size_t total_;
  size_t done_ = 0;
  bool shows_count_ = isatty(STDERR_FILENO) != 0;
  refine::Tally tally_;
  std::optional<refine::Comparison> table_;
  std::vector<Verdict> row_;
};

int prove_all(const ProveRequest& request, Workload& workload) {
  const std::vector<Task>& tasks = workload.tasks;
  if (!request.smt_folder.empty()) std::filesystem::create_directories(request.smt_folder);
  std::optional<refine::Manifest> manifest;
  if (!request.manifest.empty()) manifest.emplace(request.manifest);
  Progress progress(request, tasks);
  const size_t columns = request.columns();
  const auto report = [&](const Task& task, size_t column, const Verdict& verdict) {
    if (manifest)
      manifest->record(refine::fingerprint(task.members, request.options), task.subject.name, verdict);
    progress.add(task, column, verdict);
  };
  std::vector<const Task*> open;
  for (const Task& task : tasks) {
    const std::optional<Verdict> known =
        manifest ? manifest->find(refine::fingerprint(task.members, request.options)) : std::nullopt;
    known ? report(task, 0, *known) : open.push_back(&task);
  }

  const auto prove = [&](size_t index) {
    const Task& task = *open[index / columns];
    if (task.verdict) return *task.verdict;
    refine::Options options = request.options_for(index % columns);
    if (!request.smt_folder.empty())
      options.smt_prefix = fmt::format("{}/{}", request.smt_folder, &task - tasks.data() + 1);
    return task.members.empty() ? refine::prove_pair({*task.source, *task.target, workload.globals()},
                                                     options, &workload.cache)
                                : refine::prove_rule(task.members, options);
  };
  refine::run_isolated(
      {.count = open.size() * columns,
       .parallel = request.threads,
       .seconds =
           [&](size_t index) {
             return request.options.timeout *
                    static_cast<double>(std::max<size_t>(open[index / columns]->members.size(), 1));
           },
       .prove = prove,
       .report = [&](size_t index,
                     const Verdict& verdict) { report(*open[index / columns], index % columns, verdict); }});
  if (manifest) manifest->save(request.names.empty() && request.shard_count == 1);
  return progress.finish();
}

}  // namespace

int run_prove(Arguments arguments) {
  const std::optional<ProveRequest> request = parse_prove_request(arguments);
  if (!request) return 0;
  try {
    Workload workload(*request);
    return prove_all(*request, workload);
  } catch (const BadInput& error) {
    print_err(error.what());
    return kBadInputStatus;
  }
}

}  // namespace theriac
