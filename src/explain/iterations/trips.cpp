#include "explain/iterations/trips.h"

#include <fmt/format.h>

#include "cfg/edit.h"
#include "explain/iterations/simulation.h"
#include "explain/symbolic/tidy.h"

namespace theriac::iterations {
namespace {

using symbolic::Count;
using symbolic::Gate;

constexpr size_t kMaxTrustedPassages = 3;
constexpr size_t kMaxCounters = 32;
// A larger limit only repeats the size of a type.
constexpr symbolic::Number kMaxTellingLimit = 1 << 12;

class TripFinder {
 public:
  TripFinder(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer)
      : copy_(copy),
        fn_(copy.function()),
        loops_(copy.analyses().loops()),
        subject_(subject),
        printer_(printer),
        model_(copy, subject, printer, LoopModel::Purpose::kWording),
        leaves_(model_.leaves()) {}

  size_t passage_count() const { return model_.passages().size(); }
  bool has_doubts() const { return model_.has_doubts(); }

  // Takes it that the loop leaves alone the memory that this one test reads.
  void trust(size_t passage) {
    model_.set_trusting(true);
    const Formula condition = model_.condition_of(model_.passages()[passage]);
    model_.variables_in({&condition, 1});
    model_.set_trusting(false);
  }

  void count() {
    loop_ = model_.recurrence();
    facts_.add(model_.guards_of(loops_.header(subject_.loop)));
    normalize(loop_, facts_);
    count_ = count_runs(loop_, model_.pool(), facts_);
    if (count_.is_exact() && count_.provided->is_true() && count_.ends_if->is_true()) return;
    if (symbolic::Recurrence simulated = loop_; simulate_gates(simulated))
      count_ = count_runs(simulated, model_.pool(), facts_);
  }

  std::optional<TripReport> trips() {
    if (!count_.runs) return std::nullopt;
    const Formula needed = both(count_.provided, count_.ends_if);
    const symbolic::Facts::Scope scope(facts_, needed);
    Formula runs = tidied(simplified_count(count_.runs), facts_);
    if (leaves_.rank_of(needed) == Rank::kNameless) return std::nullopt;
    TripReport report{.is_exact = count_.is_exact() && leaves_.rank_of(runs) != Rank::kNameless};
    if (leaves_.rank_of(runs) == Rank::kNameless) {
      if (!symbolic::is_finite(runs->range.high)) return std::nullopt;
      runs = model_.pool().number(runs->range.high);
    }
    report.tree = leaves_.tree_of(runs, facts_);
    std::vector<Formula> shown = {runs};
    if (!add_conditions(report, shown)) return std::nullopt;
    report.formula = report.tree.text();
    for (const CountCondition& condition : report.conditions)
      report.formula +=
          (&condition == report.conditions.data() ? ", provided that " : " and ") + condition.text;
    if (runs->is_constant() && report.conditions.empty() && runs->constant <= UINT64_MAX)
      report.constant = static_cast<uint64_t>(runs->constant);
    if (!runs->is_constant() && runs->range.high <= kMaxTellingLimit)
      report.maximum = static_cast<uint64_t>(runs->range.high);
    report.legend = leaves_.legend_of(shown);
    return report;
  }

  // Whether the count is more than a test that fails at once or never.
  bool finds_iterations() const { return count_.runs && count_.runs->range.high > 1; }

  Reason why_not_exact() {
    if (model_.passages().empty()) return {"the loop has no exit, unless it unwinds or aborts"};
    if (!count_.unsolved && !count_.runs) return {"its tests never fail, unless a counter overflows"};
    if (!count_.unsolved) return {"it depends on a value that has no name at the loop"};
    const std::string exit =
        "the exit from " + original_block(model_.passages()[count_.unsolved->origin].exiting);
    const std::vector<Formula> symbols = symbols_of(count_.unsolved->condition);
    for (const Formula symbol : symbols) {
      if (symbol->is_varying && loop_.find(symbol) == nullptr) return blame_value(exit, leaves_[symbol]);
    }
    for (const Formula symbol : symbols) {
      if (!symbol->is_varying || symbolic::progression_of(*loop_.find(symbol))) continue;
      const std::string& name = leaves_[symbol].source.name;
      return {fmt::format("{} depends on {}, which has no regular step", exit,
                          name.empty() ? "a variable" : name)};
    }
    return {exit + " has a test that cannot be solved for the iteration"};
  }

  std::vector<CounterReport> counters() {
    std::vector<CounterReport> found;
    size_t examined = 0;
    for (const InstId phi : fn_.phis(loops_.header(subject_.loop))) {
      if (!copy_.is_live(phi) || ++examined > kMaxCounters) continue;
      if (const std::optional<symbolic::Progression> progression = model_.progression_of(phi, loop_, facts_))
        add_counter(*model_.variable_of(model_.value_of(phi)), progression->step, found);
    }
    // Phis are made in no order that the user knows.
    std::ranges::stable_sort(found, {}, &CounterReport::value);
    for (const symbolic::Variable& variable : loop_.variables) {
      const std::optional<symbolic::Progression> progression = symbolic::progression_of(variable);
      if (progression && leaves_[variable.symbol].address) add_counter(variable, progression->step, found);
    }
    return found;
  }

 private:
  // Puts a counter in the place of each gate that can be run. Returns whether there is any.
  bool simulate_gates(symbolic::Recurrence& loop) {
    symbolic::FormulaPool& pool = model_.pool();
    const Formula iteration = pool.symbol(symbolic::kIterations, true);
    bool has_any = false;
    for (uint32_t i = 0; i < model_.passages().size(); ++i) {
      const auto [from, to, exiting] = model_.passages()[i];
      const Value condition = branch_condition(fn_, from);
      if (!condition || exiting != from) continue;
      const bool stays_if = fn_.successor(from, 0) == to;
      if (fn_.successor(from, stays_if ? 0 : 1) != to) continue;
      const std::optional<uint64_t> last = simulate_test(fn_, loops_, subject_.loop, condition, stays_if);
      if (!last) continue;
      std::erase_if(loop.gates, [&](const Gate& gate) { return gate.origin == i; });
      loop.gates.push_back({is_positive(-iteration + *last), model_.follows_body(model_.passages()[i]), i});
      has_any = true;
    }
    loop.variables.push_back({iteration, pool.number(0), iteration + 1});
    return has_any;
  }

  // A loop that tests first keeps its `max(n, 0)`, so that its count is plain without a look at its guards.
  Formula simplified_count(Formula runs) {
    const bool is_clamped = runs->kind == symbolic::Kind::kMax && runs[1] == model_.pool().number(0);
    const bool tests_first = subject_.body != loops_.header(subject_.loop);
    return is_clamped && tests_first ? maximum(facts_.simplified(runs[0]), 0) : facts_.simplified(runs);
  }

  // Fails if one of them cannot be put into words.
  bool add_conditions(TripReport& report, std::vector<Formula>& shown) {
    const auto add = [&](Formula condition, std::string_view reason) {
      for (const Formula part : parts_of(condition, symbolic::Kind::kAll)) {
        symbolic::Facts none;
        CountTree tree = leaves_.tree_of(part, none);
        const std::string text = tree.op == "or" ? "(" + tree.text() + ")" : tree.text();
        report.conditions.push_back({text, std::move(tree), {std::string(reason)}});
        shown.push_back(part);
      }
    };
    // A count that holds for no input says nothing.
    if (count_.provided->is_false() || count_.ends_if->is_false()) return false;
    add(count_.provided, "otherwise a counter may wrap around, or miss its bound");
    // A pointer that misses the end of its array cannot go on for long without undefined behavior.
    const auto is_address = [&](Formula symbol) { return leaves_[symbol].is_pointer; };
    if (!finds_iterations() || std::ranges::none_of(symbols_of(count_.ends_if), is_address) ||
        std::ranges::none_of(loop_.variables, is_address, &symbolic::Variable::symbol))
      add(count_.ends_if, "otherwise the test never fails");
    for (const auto& [unchanged, writer, has_stores] : model_.assumptions()) {
      if (unchanged.empty() || !writer) return false;
      const std::string_view noun = opcode_name(copy_.original()[writer].op);
      report.conditions.push_back(
          {.text = fmt::format("nothing {}in the loop changes {}", has_stores ? "else " : "", unchanged),
           .reason = {fmt::format("the {} may change {}", noun, unchanged), printer_.mention(writer)}});
    }
    return true;
  }

  std::string original_block(BlockId block) const {
    const InstId last = copy_.original_of(fn_.terminator(block));
    return printer_.block(last ? copy_.original()[last].block : loops_.header(subject_.loop));
  }

  Reason blame_value(const std::string& exit, const Leaf& leaf) {
    const auto blame = [&](std::string_view what, InstId culprit) {
      return Reason{fmt::format("{} depends on {}", exit, what),
                    culprit ? std::optional(printer_.mention(culprit)) : std::nullopt};
    };
    if (leaf.writer) return blame("memory that the loop may write", leaf.writer);
    const Opcode op = copy_.original()[leaf.instruction].op;
    if (is_call_like(op)) return blame("what a call gives in each iteration", leaf.instruction);
    if (op == Opcode::kLoad) return blame("what is loaded in each iteration", leaf.instruction);
    if (op == Opcode::kFCmp) return blame("floating-point numbers that are not known", leaf.instruction);
    return blame("a value that changes in no regular way", leaf.instruction);
  }

  void add_counter(const symbolic::Variable& variable, Formula step, std::vector<CounterReport>& found) {
    const Leaf leaf = leaves_[variable.symbol];
    if (leaf.rank == Rank::kNameless || step == model_.pool().number(0)) return;
    const auto text_of = [&](Formula formula) {
      return leaves_.rank_of(formula) == Rank::kNameless ? "?" : leaves_.text_of(formula);
    };
    const bool has_source_name = copy_.variables().has_source_names() && leaf.rank <= Rank::kIncidental;
    found.push_back({leaf.value.empty() ? leaf.source.name : leaf.value,
                     has_source_name ? leaf.source.name : "", text_of(variable.start), text_of(step)});
  }

  WorkingCopy& copy_;
  const Function& fn_;
  const LoopInfo& loops_;
  const Subject& subject_;
  ReportPrinter& printer_;
  LoopModel model_;
  Leaves& leaves_;
  symbolic::Facts facts_;
  symbolic::Recurrence loop_;
  Count count_;
};

}  // namespace

void describe_trips(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer,
                    IterationReport& report) try {
  TripFinder strict(copy, subject, printer);
  strict.count();
  report.trips = strict.trips();
  if (!report.trips || !report.trips->is_exact) report.why_not_exact = strict.why_not_exact();
  const bool has_doubts = strict.has_doubts();
  report.counters = strict.counters();
  for (size_t i = 0; has_doubts && !report.trips && i < std::min(strict.passage_count(), kMaxTrustedPassages);
       ++i) {
    TripFinder trusting(copy, subject, printer);
    trusting.trust(i);
    trusting.count();
    if (trusting.finds_iterations()) report.trips = trusting.trips();
    if (!report.trips) continue;
    report.why_not_exact = report.trips->is_exact ? std::nullopt : std::optional(trusting.why_not_exact());
    report.counters = trusting.counters();
  }
} catch (const symbolic::TooComplex&) {
  if (!report.why_not_exact && !(report.trips && report.trips->is_exact))
    report.why_not_exact = {"its tests are too complex"};
}

}  // namespace theriac::iterations
