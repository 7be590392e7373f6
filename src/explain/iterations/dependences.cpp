// Two accesses depend on each other if one in iteration k and one in iteration k + d, for some d > 0, touch
// the same byte. With the addresses as formulas, and the tests above each access as facts, that is a question
// for the prover. It covers inner loops and unknown sizes, which the vectorizer's own test in
// analysis/dependence.h leaves to checks at run time.
//
// The model trusts that the loop leaves its pointers and bounds alone. Where that may be wrong, the load of
// the pointer or bound has a dependence of its own, so no loop passes for independent by it.
#include "explain/iterations/dependences.h"

#include <fmt/format.h>

#include "analysis/use_index.h"
#include "explain/symbolic/count.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::iterations {
namespace {

using symbolic::Facts;
using symbolic::Number;

constexpr size_t kMaxComparedAccesses = 120;
constexpr size_t kMaxCarriedValues = 64;
// More would not change the verdict, and there may be as many as pairs of accesses.
constexpr size_t kMaxFindings = 48;

// An access as one of the two iterations makes it.
struct Instance {
  Formula address;
  Formula size;
  Formula facts;
};

struct Access {
  InstId id;
  bool writes = false;
  Value pointer;
  Value object;
  Formula address;  // null if it has no formula
  Formula size;
  Formula guards;
  std::array<Instance, 2> instances;  // in the earlier and in the later iteration; made when they are needed
};

// Its mentions are made only if it is listed.
struct Finding {
  DependenceReport report;
  InstId source;  // these two are of the copy
  InstId sink;
  bool is_certain = false;  // no branch decides whether there is such a dependence
};

std::string iterations_earlier(std::string_view distance) {
  return fmt::format("{} iteration{} earlier", distance, distance == "1" ? "" : "s");
}

class DependenceFinder {
 public:
  DependenceFinder(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer)
      : copy_(copy),
        fn_(copy.function()),
        dominators_(copy.analyses().dominators()),
        loops_(copy.analyses().loops()),
        subject_(subject),
        header_(loops_.header(subject.loop)),
        printer_(printer),
        model_(copy, subject, printer, LoopModel::Purpose::kAlgebra),
        pool_(model_.pool()) {
    model_.set_trusting(true);
  }

  DependencesReport run(size_t max_listed) {
    if (!collect_accesses())
      return {.explanation =
                  "they may depend on each other: the loop has too many accesses to compare them all"};
    solve_loop();
    find_carried_values();
    for (size_t second = 0; second < accesses_.size(); ++second) {
      for (size_t first = 0; first <= second && findings_.size() < kMaxFindings; ++first)
        compare(accesses_[first], accesses_[second]);
    }
    const bool has_stopped = findings_.size() >= kMaxFindings;
    for (const InstId id : opaque_) add_opaque(id);
    DependencesReport report = summary(max_listed);
    if (has_stopped) report.explanation += ", in so many ways that not all were looked for";
    return report;
  }

 private:
  bool collect_accesses() {
    for (const BlockId block : loops_.blocks(subject_.loop)) {
      for (const InstId id : fn_.insts(block)) {
        if (accesses_.size() + opaque_.size() > kMaxComparedAccesses) return false;
        const Intrinsic intrinsic = intrinsic_of(fn_, id);
        const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn_, id);
        if (is_lifetime_marker(intrinsic)) {
          markers_.push_back(id);
        } else if (is_simple_access(fn_, id) && location_of(fn_, id).has_size()) {
          add_access(id, fn_[id].op == Opcode::kStore, AccessRef(fn_, id).address());
        } else if (call && !call->is_volatile()) {
          if (is_memory_transfer(intrinsic)) add_access(id, false, MemCpyRef(fn_, id).source());
          add_access(id, true, call->destination());
        } else if (effects(fn_, id).touches_memory() && intrinsic != Intrinsic::kAssume &&
                   intrinsic != Intrinsic::kNoAliasScopeDecl) {
          opaque_.push_back(id);
        }
      }
    }
    return true;
  }

  void add_access(InstId id, bool writes, Value pointer) {
    accesses_.push_back({id, writes, pointer, underlying_object(fn_, pointer)});
  }

  void solve_loop() {
    std::vector<Formula> wanted;
    // Loads alone depend on nothing.
    if (std::ranges::any_of(accesses_, &Access::writes)) {
      for (Access& access : accesses_) {
        const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn_, access.id);
        access.size =
            call ? model_.number(call->length(), false) : pool_.number(location_of(fn_, access.id).size);
        access.address = model_.value_of(access.pointer);
        if (access.address) wanted.insert(wanted.end(), {access.address, access.size});
      }
    }
    loop_ = model_.recurrence(wanted);
    facts_.add(model_.guards_of(header_));
    normalize(loop_, facts_);
    if (wanted.empty()) return;
    const symbolic::Count count = count_runs(loop_, pool_, facts_);
    if (count.runs && count.provided->is_true() && count.ends_if->is_true()) most_runs_ = count.runs;
    distance_ = pool_.symbol({1, symbolic::kIterations.high}, true);
    iterations_[0] = pool_.symbol(symbolic::kIterations, true);
    iterations_[1] = iterations_[0] + distance_;
    for (size_t i = 0; i < 2; ++i) bindings_[i] = closed_forms(loop_, iterations_[i]);
  }

  void find_carried_values() {
    size_t examined = 0;
    for (const InstId phi : fn_.phis(header_)) {
      if (!copy_.is_live(phi)) continue;
      if (++examined <= kMaxCarriedValues && model_.progression_of(phi, loop_, facts_)) continue;
      const auto [reader, is_kept] = uses_of(phi);
      if (!reader && !is_kept) continue;
      const std::string name = model_.leaves().name_variable(phi).source.name;
      const std::string what = name.empty() ? "a variable" : name;
      findings_.push_back(
          {{.kind = reader ? "flow" : "output",
            .variable = what,
            .distance = 1,
            .explanation = reader ? fmt::format("{} carries its value from one iteration to the next", what)
                                  : fmt::format("the last iteration that sets {} decides its value", what)},
           {},
           reader,
           true});
    }
  }

  // An instruction of the loop that reads the phi's value, and whether an iteration may pass that value on.
  std::pair<InstId, bool> uses_of(InstId phi) {
    std::vector<InstId> copies = {phi};
    HashMap<InstId, bool> seen;
    bool is_kept = false;
    for (size_t i = 0; i < copies.size(); ++i) {
      for (const Use use : copy_.analyses().uses()[copies[i]]) {
        const Inst& user = fn_[use.user];
        if (!loops_.contains(subject_.loop, user.block)) continue;
        if (user.op != Opcode::kPhi) return {use.user, true};
        is_kept |= user.block == header_;
        if (user.block != header_ && seen.insert(use.user, true).second) copies.push_back(use.user);
      }
    }
    return {{}, is_kept};
  }

  bool always_precedes(InstId earlier, InstId later) const {
    const BlockId first = fn_[earlier].block;
    const BlockId second = fn_[later].block;
    return first == second ? fn_.comes_before(earlier, later) : dominators_.dominates(first, second);
  }

  // Whether the instruction finds an object of its own iteration. A lifetime may also span the back edge.
  bool is_renewed(Value object, InstId user) const {
    if (!is_function_local_object(fn_, object)) return false;
    bool has_marker = false;
    for (const InstId marker : markers_) {
      if (LifetimeRef(fn_, marker).object() != object) continue;
      if (always_precedes(marker, user)) return true;
      has_marker = true;
    }
    if (has_marker) return false;
    const SlotVariables::Declaration* declaration = copy_.variables().declaration_of(object);
    return loops_.contains(subject_.loop, fn_.block_of(object)) ||

           (declaration != nullptr && loops_.contains(subject_.loop, declaration->block));
  }

  Footprint anywhere_near(const Access& access) {
    Footprint place = copy_.analyses().alias().footprint(
        {access.object, MemoryLocation::kAnywhere, fn_.annotations(access.id).attachments});
    place.repeats_from = header_;
    place.dominators = &dominators_;
    return place;
  }

  bool are_apart(const Access& a, const Access& b) {
    if (a.object == b.object && is_renewed(a.object, a.id) && is_renewed(b.object, b.id)) return true;
    const MemoryLocation other{b.object, MemoryLocation::kAnywhere, fn_.annotations(b.id).attachments};
    return copy_.analyses().alias().alias(anywhere_near(a), other) == AliasResult::kNo;
  }

  void compare(Access& a, Access& b) {
    if ((!a.writes && !b.writes) || are_apart(a, b)) return;
    if (!a.address || !b.address || has_pointer(instance(b, 1).address - instance(a, 0).address)) {
      const Access& writer = a.writes ? a : b;
      const Access& other = a.writes ? b : a;
      const bool is_one_array =
          a.object == b.object || (a.address && b.address && !has_pointer(a.address - b.address));
      return add(writer, other, "may", "in another iteration",
                 is_one_array ? ", since the pointer has no regular step" : ", if the two pointers overlap");
    }
    find_distance(a, b);
    if (&a != &b) find_distance(b, a);
  }

  static Formula without_wraps(Formula gap, unsigned width) { return modulo(gap, Number{1} << width); }

  bool has_pointer(Formula gap) {
    return std::ranges::any_of(symbols_of(without_wraps(gap, fn_.types().index_width(kPtr))),
                               [&](Formula symbol) { return model_.leaves()[symbol].is_pointer; });
  }

  const Instance& instance(Access& access, size_t which) {
    Instance& made = access.instances[which];
    if (made.address) return made;
    const BlockId block = fn_[access.id].block;
    if (!access.guards) access.guards = model_.guards_of(block, header_);
    Formula facts = access.guards;
    std::vector<Formula> symbols = symbols_of(facts);
    collect_symbols(access.address, symbols);
    collect_symbols(access.size, symbols);
    std::vector<symbolic::Binding>& bindings = bindings_[which];
    for (size_t i = 0; i < symbols.size(); ++i) {
      const Formula symbol = symbols[i];
      if (!symbol->is_varying) continue;
      if (symbol->definition) {
        facts = both(facts, symbol->definition);
        collect_symbols(symbol->definition, symbols);
      }
      if (std::ranges::count(bindings, symbol, &symbolic::Binding::symbol) != 0) continue;
      bindings.push_back({symbol, pool_.symbol(symbol->range, true)});
      model_.leaves().set(bindings.back().value, {.is_pointer = model_.leaves()[symbol].is_pointer});
    }
    made.facts = substituted(facts, bindings);
    if (most_runs_) {
      const bool is_in_body = dominators_.dominates(subject_.body, block);
      made.facts = both(made.facts, at_most(iterations_[which] + (is_in_body ? 1 : 0), most_runs_));
    }
    const Facts::Scope scope(facts_, made.facts);
    made.size = substituted(access.size, bindings);
    made.address = facts_.simplified(substituted(access.address, bindings));
    return made;
  }

  // Whether the same iteration has written all that the load reads.
  bool is_overwritten_first(const Access& load) const {
    return std::ranges::any_of(accesses_, [&](const Access& store) {
      return store.writes && store.address == load.address && at_most(load.size, store.size)->is_true() &&
             always_precedes(store.id, load.id);
    });
  }

  void find_distance(Access& source, Access& sink) {
    if (!sink.writes && is_overwritten_first(sink)) return;
    const Instance& earlier = instance(source, 0);
    const Instance& later = instance(sink, 1);
    const unsigned width = fn_.types().index_width(kPtr);
    Formula gap = later.address - earlier.address;
    // The addresses themselves may wrap around.
    if (std::ranges::any_of(symbols_of(gap),
                            [&](Formula symbol) { return model_.leaves()[symbol].is_pointer; }))
      gap = wrap(gap, symbolic::Interval::of_type(width, true));
    const Formula overlaps = both(is_positive(gap + later.size), is_positive(earlier.size - gap));
    const std::optional<symbolic::Line> line = as_line(gap, distance_);
    const bool is_plain = line && line->start->is_constant() && line->step->is_constant() &&
                          earlier.size->is_constant() && later.size->is_constant();
    const Number least = is_plain ? least_distance(*line, earlier, later) : 0;
    if (is_plain && !substituted(overlaps, distance_, pool_.number(least))->is_true()) return;

    const Facts::Scope scope(facts_, both(earlier.facts, later.facts));
    if (facts_.rule_out(overlaps)) return;
    if (is_plain || is_repeated(source, sink)) {
      // The tests above the accesses may keep them from running that near to each other, or twice at all.
      const Number nearest = is_plain ? least : 1;
      if (!facts_.rule_out(is_zero(distance_ - nearest))) return add_at_distance(source, sink, nearest);
      if (facts_.rule_out(both(overlaps, is_positive(distance_ - nearest)))) return;
    }
    facts_.add(overlaps);
    find_only_distance(source, sink, gap);
  }

  static Number least_distance(const symbolic::Line& gap, const Instance& earlier, const Instance& later) {
    const Number start = gap.start->constant;
    const Number step = gap.step->constant;
    if (step == 0) return 1;
    const Number apart = step > 0 ? -later.size->constant - start : start - earlier.size->constant;
    return std::max<Number>(symbolic::floor_quotient(apart, symbolic::absolute(step)) + 1, 1);
  }

  // Whether an inner loop goes over the same addresses each time.
  bool is_repeated(const Access& source, const Access& sink) {
    return source.address == sink.address && source.address->is_varying &&
           model_.leaves().is_repeated(source.address);
  }

  // The facts say that the two overlap.
  void find_only_distance(const Access& source, const Access& sink, Formula gap) {
    constexpr unsigned kNarrowestIndex = 32;
    const std::optional<symbolic::Line> line = as_line(without_wraps(gap, kNarrowestIndex), distance_);
    const Number step = line && line->step->is_constant() ? line->step->constant : 0;
    const Formula ahead = step == 0 ? Formula() : line->start * (step > 0 ? -1 : 1);
    const Number stride = symbolic::absolute(step);
    const Number nearest = ahead ? symbolic::floor_quotient(ahead->constant + stride / 2, stride) : 2;
    for (const Number guess : {Number{1}, nearest}) {
      if (guess >= 1 && facts_.prove(is_zero(distance_ - guess))) return add_at_distance(source, sink, guess);
    }
    if (const Formula far = ahead ? quotient(ahead, stride) : Formula();
        far && !far->is_varying && model_.leaves().rank_of(far) != Rank::kNameless &&
        facts_.prove(equal(distance_, far))) {
      const std::string text = model_.leaves().text_of(far);
      const std::string distance = far->kind == symbolic::Kind::kSymbol ? text : "(" + text + ")";
      return add(source, sink, "may", iterations_earlier(distance), ", if that number is positive");
    }
    add(source, sink, "may", "in an earlier iteration", ", since the subscripts may be the same");
  }

  void add_at_distance(const Access& source, const Access& sink, Number distance) {
    // An inner loop counts as running if it is reached.
    const auto always_runs = [&](const Access& access) {
      BlockId block = fn_[access.id].block;
      for (LoopId loop = loops_.loop_of(block); loop != subject_.loop; loop = loops_.parent(loop)) {
        if (!loops_.latch(loop) || !dominators_.dominates(block, loops_.latch(loop))) return false;
        block = loops_.header(loop);
      }
      return dominators_.dominates(block, loops_.latch(subject_.loop));
    };
    // With two stores, the later one may have replaced what the other wrote.
    const auto is_rival = [&](const Access& other) {
      return other.writes && &other != &source && &other != &sink && other.object == source.object;
    };
    const bool both_run = always_runs(source) && always_runs(sink);
    const bool is_sure = both_run && std::ranges::none_of(accesses_, is_rival);
    add(source, sink, is_sure ? "" : "may", iterations_earlier(fmt::to_string(distance)), "");
    findings_.back().is_certain = both_run;
    findings_.back().report.distance = static_cast<uint64_t>(std::min<Number>(distance, UINT64_MAX));
  }

  std::string_view noun_of(InstId id) const {
    const InstId original = copy_.original_of(id);
    return opcode_name(original ? copy_.original()[original].op : fn_[id].op);
  }

  void add(const Access& source, const Access& sink, std::string_view may, std::string_view when,
           std::string_view why) {
    const std::string_view verb = sink.writes ? "overwrite" : "read";
    const std::string action = may.empty() ? fmt::format("{}s", verb) : fmt::format("may {}", verb);
    const std::string other =
        source.id == sink.id ? "it"
                             : fmt::format("the {}{}", noun_of(source.id) == noun_of(sink.id) ? "other " : "",
                                           noun_of(source.id));
    findings_.push_back({{.kind = !source.writes ? "anti"
                                  : sink.writes  ? "output"
                                                 : "flow",
                          .explanation = fmt::format("the {} {} what {} {} {}{}", noun_of(sink.id), action,
                                                     other, source.writes ? "wrote" : "read", when, why)},
                         source.id,
                         sink.id});
  }

  // For an instruction that touches memory which has no address here.
  void add_opaque(InstId id) {
    const std::string_view noun = noun_of(id);
    if (effects(fn_, id).writes) {
      const bool is_call = is_call_like(fn_[id].op);
      const bool only_errno =
          is_call && !may_write(CallRef(fn_, id).memory().without(MemoryRegion::kErrno).anywhere());
      const std::string_view what = only_errno ? "may set errno"
                                    : is_call  ? "may write memory that another iteration uses"
                                               : "is volatile or atomic, and keeps its order";
      findings_.push_back({{.kind = "unknown", .explanation = fmt::format("the {} {}", noun, what)}, id, id});
      return;
    }
    const auto is_read = [&](const Access& access) {
      return access.writes && !is_renewed(access.object, id) &&
             may_read(copy_.analyses().alias().mod_ref(id, anywhere_near(access)));
    };
    if (const auto store = std::ranges::find_if(accesses_, is_read); store != accesses_.end())
      add(*store, {id}, "may", "in an earlier iteration", "");
  }

  DependencesReport summary(size_t max_listed) {
    if (findings_.empty()) return {Independence::kIndependent, "they are independent of each other"};
    const auto has_distance = [](const Finding& finding) { return finding.report.distance.has_value(); };
    std::ranges::stable_partition(findings_, has_distance);
    DependencesReport report =
        std::ranges::any_of(findings_, &Finding::is_certain)
            ? DependencesReport{Independence::kDependent, "they depend on each other"}
            : DependencesReport{Independence::kUnknown, "they may depend on each other"};
    const auto mention = [&](InstId id) {
      const InstId original = id ? copy_.original_of(id) : InstId{};
      return original ? std::optional(printer_.mention(original)) : std::nullopt;
    };
    // The accesses of an inlined callee all go by the name of its call.
    HashMap<std::tuple<InstId, InstId, std::string>, bool> said;
    for (Finding& finding : findings_) {
      if (!said.insert({copy_.original_of(finding.source), copy_.original_of(finding.sink),
                        finding.report.explanation},
                       true)
               .second)
        continue;
      if (report.listed.size() == max_listed) {
        ++report.left_out;
        continue;
      }
      finding.report.source = mention(finding.source);
      finding.report.sink = mention(finding.sink);
      report.listed.push_back(std::move(finding.report));
    }
    return report;
  }

  WorkingCopy& copy_;
  const Function& fn_;
  const DominatorTree& dominators_;
  const LoopInfo& loops_;
  const Subject& subject_;
  BlockId header_;
  ReportPrinter& printer_;
  LoopModel model_;
  symbolic::FormulaPool& pool_;
  Facts facts_;
  symbolic::Recurrence loop_;
  Formula most_runs_;  // null if it is not known
  Formula distance_;
  std::array<Formula, 2> iterations_;
  std::array<std::vector<symbolic::Binding>, 2> bindings_;
  std::vector<Access> accesses_;
  std::vector<InstId> opaque_;
  std::vector<InstId> markers_;  // of lifetimes
  std::vector<Finding> findings_;
};

}  // namespace

DependencesReport describe_dependences(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer,
                                       size_t max_listed) try {
  return DependenceFinder(copy, subject, printer).run(max_listed);
} catch (const symbolic::TooComplex&) {
  return {.explanation = "they may depend on each other: the addresses are too complex to compare"};
}

}  // namespace theriac::iterations
