// The trees of trip counts, evaluated as docs/loops.md defines them, against what `count-loops` counts when
// random loops run. THERIAC_COUNT_SECONDS makes it go on for that long, from THERIAC_COUNT_SEED.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <chrono>
#include <map>

#include "api/theriac.h"
#include "explain/explaining_passes.h"
#include "explain/loop_report.h"
#include "interp/interpreter.h"
#include "ir/builder.h"
#include "unit/explain/random_counted_loop.h"

namespace theriac {
namespace {

// Wide enough for any product in a tree.
constexpr uint32_t kExactWidth = 320;
constexpr uint64_t kMostRuns = 300;
constexpr int kTooLongStatus = 7;
constexpr uint32_t kMostLeaves = 6;
constexpr unsigned kRunsPerLoop = 8;

// `@seen` holds the number of runs, the values of the leaves, and last whether the loop was entered.
constexpr std::string_view kCountingDriver = R"(
@seen = global [8 x i64] zeroinitializer
declare void @exit(i32)
define void @tick(i32 %number, ptr %loop) {{
  %old = load i64, ptr @seen
  %new = add i64 %old, 1
  store i64 %new, ptr @seen
  %is_long = icmp ugt i64 %new, {1}
  br i1 %is_long, label %stop, label %back
stop:
  call void @exit(i32 {2})
  unreachable
back:
  ret void
}}
define i512 @drive(i{0} %a, i{0} %b, i{0} %c) {{
  call void @f(i{0} %a, i{0} %b, i{0} %c)
  %all = load i512, ptr @seen, align 8
  ret i512 %all
}})";

using LeafBits = std::map<std::string, uint64_t>;

WideInt exactly(int64_t number) { return WideInt::from_signed(kExactWidth, number); }

WideInt read_as(const CountTree& type, const WideInt& bits) {
  const WideInt narrow = bits.trunc(type.bits);
  return type.is_signed ? narrow.sext(kExactWidth) : narrow.zext(kExactWidth);
}

WideInt floor_divided(const WideInt& a, const WideInt& b) {
  return a.sdiv(b) - exactly(a.srem(b).is_negative() ? 1 : 0);
}

WideInt digits_of(WideInt number, const WideInt& base) {
  int64_t count = 0;
  for (; exactly(0).slt(number); number = number.sdiv(base)) ++count;
  return exactly(count);
}

WideInt integer_root(const WideInt& number) {
  WideInt root = exactly(0);
  for (uint32_t bit = kExactWidth / 3; bit-- > 0;) {
    const WideInt more = root | WideInt::one_bit(kExactWidth, bit);
    if ((more * more).sle(number)) root = more;
  }
  return root;
}

WideInt value_of_tree(const CountTree& tree, const LeafBits& leaves) {
  const std::string_view op = tree.op;
  if (op == "number") return WideInt::parse_decimal(kExactWidth, tree.name).value();
  if (op == "value" || op == "load") return read_as(tree, WideInt(64, leaves.at(tree.name)));
  const auto operand = [&](size_t i) { return value_of_tree(tree.operands.at(i), leaves); };
  WideInt a = operand(0);
  if (op == "if") return operand(a.is_zero() ? 2 : 1);
  if (op == "neg") return -a;
  if (op == "wrap") return read_as(tree, a);
  if (op == "bit_length") return digits_of(a, exactly(2));
  if (op == "isqrt") return integer_root(a);
  if (op == "popcount") return exactly(a.popcount());
  for (size_t i = 1; i < tree.operands.size(); ++i) {
    const WideInt b = operand(i);
    const std::map<std::string_view, std::function<WideInt()>> results = {
        {"add", [&] { return a + b; }},
        {"sub", [&] { return a - b; }},
        {"mul", [&] { return a * b; }},
        {"div", [&] { return a.sdiv(b); }},
        {"floor_div", [&] { return floor_divided(a, b); }},
        {"mod", [&] { return a - floor_divided(a, b) * b; }},
        {"min", [&] { return a.slt(b) ? a : b; }},
        {"max", [&] { return a.slt(b) ? b : a; }},
        {"shl", [&] { return a.shl(b.clamped(64)); }},
        {"digits", [&] { return digits_of(a, b); }},
        {"bit_and", [&] { return a & b; }},
        {"bit_or", [&] { return a | b; }},
        {"bit_xor", [&] { return a ^ b; }},
        {"and", [&] { return a & b; }},
        {"or", [&] { return a | b; }},
        {"eq", [&] { return exactly(a == b ? 1 : 0); }},
        {"ne", [&] { return exactly(a == b ? 0 : 1); }},
        {"lt", [&] { return exactly(a.slt(b) ? 1 : 0); }},
        {"le", [&] { return exactly(a.sle(b) ? 1 : 0); }},
        {"gt", [&] { return exactly(b.slt(a) ? 1 : 0); }},
        {"ge", [&] { return exactly(b.sle(a) ? 1 : 0); }}};
    a = results.at(op)();
  }
  return a;
}

void collect_leaves(const CountTree& tree, std::map<std::string, uint32_t>& widths) {
  if (tree.op == "value" || tree.op == "load") {
    widths[tree.name] = tree.bits;
    return;
  }
  for (const CountTree& operand : tree.operands) collect_leaves(operand, widths);
}

struct CountTally {
  uint64_t loops = 0;
  uint64_t exact = 0;
  uint64_t runs = 0;
};

class CountTrial {
 public:
  CountTrial(const PassRegistry& registry, const testing::CountedLoop& loop, std::string_view passes)
      : registry_(registry),
        width_(loop.parameter_width),
        source_("loop.ll", loop.text + fmt::format(kCountingDriver, width_, kMostRuns, kTooLongStatus)),
        module_(load({source_})) {
    run_passes(passes);
  }

  void check(testing::Random& random, CountTally& tally) {
    Function& fn = *(*module_)[module_->find_global("f")].body;
    const FunctionLoops report = describe_loops(fn, ShapeFinder(*module_), source_);
    if (report.loops.size() != 1) return;
    ++tally.loops;
    const std::optional<TripReport>& trips = report.loops[0].trips;
    ASSERT_EQ(report.loops[0].why_not_exact.has_value(), !trips || !trips->is_exact);
    if (!trips) return;
    tally.exact += trips->is_exact ? 1 : 0;
    collect_leaves(trips->tree, leaves_);
    for (const CountCondition& condition : trips->conditions) collect_leaves(condition.tree.value(), leaves_);
    ASSERT_LE(leaves_.size(), kMostLeaves);
    const std::string shown = print_function(fn) + "trip count " + trips->formula;
    SCOPED_TRACE(shown);
    record_leaves(fn);
    run_passes("count-loops<hook=tick>");
    for (unsigned i = 0; i < (leaves_.empty() ? 2 : kRunsPerLoop) && !::testing::Test::HasFailure(); ++i)
      tally.runs += compare(*trips, {argument(random), argument(random), argument(random)}) ? 1 : 0;
  }

 private:
  void run_passes(std::string_view passes) {
    TaskPool pool(1);
    optimize(*module_, parse_pipeline(registry_, passes), pool);
  }

  WideInt argument(testing::Random& random) const {
    const WideInt near = WideInt::from_signed(width_, static_cast<int64_t>(random.below(40)) - 10);
    return random.below(3) != 0   ? near
           : random.below(2) == 0 ? random.number(width_) + near
                                  : random.number(width_);
  }

  // Memory is read as the loop is entered, and a value where it is computed.
  void record_leaves(Function& fn) {
    const DominatorTree dominators(fn);
    LoopInfo loops;
    loops.build(fn, dominators);
    const BlockId header = loops.header(loops.outermost_first()[0]);
    const InstId on_entry = fn.terminator(dominators.parent(header));
    std::map<std::string, Value> named = {{"@counter", module_->find_global("counter")},
                                          {"@limit", module_->find_global("limit")}};
    FunctionPrinter printer(fn);
    for (uint32_t i = 1; i < fn.inst_id_limit(); ++i) named[printer.value(InstId(i))] = InstId(i);
    Editor edit(fn);
    Builder in_header(edit, fn.first_insertion_point(header));
    in_header.store(
        Value::small(64, 1),
        in_header.pointer_add(module_->find_global("seen"), int64_t{8} * (kMostLeaves + 1), Flags::kNone),
        {});
    int64_t offset = 0;
    for (const auto& [name, width] : leaves_) {
      const bool is_memory = name.starts_with('*');
      const Value value = named.at(name.substr(is_memory ? 1 : 0));
      const BlockId block = fn.block_of(value);
      Builder builder(edit, is_memory || !block ? on_entry : fn.terminator(block));
      const Value leaf = is_memory ? Value(builder.load(fn.types().integer(width), value, {})) : value;
      builder.store(builder.resize(leaf, kI64, false),
                    builder.pointer_add(module_->find_global("seen"), offset += 8, Flags::kNone), {});
    }
  }

  // Returns whether the run says anything about the count.
  bool compare(const TripReport& trips, const std::array<WideInt, 3>& arguments) {
    interp::Settings settings{.function = "drive"};
    for (const WideInt& argument : arguments) settings.arguments.push_back(argument.to_signed_string());
    const interp::Ending ending = interp::interpret(*module_, source_, settings);
    const bool is_long = ending.status == kTooLongStatus;
    const std::optional<WideInt> seen =
        WideInt::parse_decimal(512, std::string_view(ending.result).substr(ending.result.find(' ') + 1));
    if (ending.kind != interp::Ending::Kind::kExit || (!is_long && (!seen || seen->words().back() == 0)))
      return false;
    LeafBits bits = {
        {"%a", arguments[0].low_word()}, {"%b", arguments[1].low_word()}, {"%c", arguments[2].low_word()}};
    size_t position = 0;
    for (const auto& [name, width] : leaves_) {
      if (is_long && !bits.contains(name)) return false;
      if (!is_long) bits[name] = seen->words()[++position];
    }
    for (const CountCondition& condition : trips.conditions) {
      if (value_of_tree(*condition.tree, bits).is_zero()) return false;
    }
    const WideInt said = value_of_tree(trips.tree, bits);
    const WideInt runs(kExactWidth, is_long ? kMostRuns + 1 : seen->low_word());
    EXPECT_TRUE(trips.is_exact && !is_long ? said == runs : runs.sle(said))
        << "the tree gives " << said.to_signed_string() << ", and the body runs " << runs.to_signed_string()
        << " times for " << ::testing::PrintToString(settings.arguments);
    EXPECT_LE(runs.low_word(), trips.maximum.value_or(trips.constant.value_or(UINT64_MAX)));
    return true;
  }

  const PassRegistry& registry_;
  uint32_t width_;
  SourceFile source_;
  std::unique_ptr<Module> module_;
  std::map<std::string, uint32_t> leaves_;  // with their widths
};

uint64_t number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : 0;
}

TEST(TripCounts, AgreeWithRunsOfRandomLoops) {
  constexpr uint64_t kQuickLoops = 600;
  constexpr std::array kForms = {"verify", "mem2reg", "sroa,simplify,simplifycfg,loop-rotate,licm,simplify"};
  PassRegistry registry = standard_passes();
  add_explaining_passes(registry, nullptr);
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::seconds(number_in_environment("THERIAC_COUNT_SECONDS"));
  const uint64_t first = number_in_environment("THERIAC_COUNT_SEED");
  CountTally tally;
  for (uint64_t seed = first;
       !HasFailure() && (seed < first + kQuickLoops || std::chrono::steady_clock::now() < end); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    testing::Random random(seed);
    const testing::CountedLoop loop = testing::random_counted_loop(random, seed % 2 == 0);
    CountTrial(registry, loop, kForms[seed % kForms.size()]).check(random, tally);
  }
  if (number_in_environment("THERIAC_COUNT_SECONDS") != 0)
    fmt::print("{} loops, {} with exact counts, {} runs compared\n", tally.loops, tally.exact, tally.runs);
  if (HasFailure()) return;
  EXPECT_GT(tally.exact * 3, tally.loops);
  EXPECT_GT(tally.runs, tally.loops * 2);
}

}  // namespace
}  // namespace theriac
