// Recurrences and trip counts against runs of random loops over four-bit numbers, which wrap all the time.
#include "analysis/induction.h"

#include <gtest/gtest.h>

#include "analysis/analyses.h"
#include "base/hash_map.h"
#include "support/parsed.h"
#include "support/tracer.h"

namespace theriac {
namespace {

std::string random_loop(std::mt19937& random) {
  const auto pick = [&](std::initializer_list<std::string> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto predicate = [&] {
    return pick({"ne", "ne", "ult", "ult", "ule", "ugt", "uge", "slt", "slt", "sle", "sgt", "sge"});
  };
  const auto flags = [&] { return pick({"", "", "nsw", "nuw", "nuw nsw"}); };
  const auto number = [&] { return std::to_string(static_cast<int>(random() % 16) - 8); };
  const std::string start = pick({"%a", "%a", "0", "%less", number()});
  const std::string bound = pick({"%n", "%n", "%even", "0", number()});
  const std::string test = predicate();
  std::string text = "define void @f(i4 %a, i4 %n) {\nentry:\n";
  text += "  %less = add i4 %a, -1\n  %even = and i4 %n, " + pick({"-2", "6"}) + "\n";
  text += "  %enter = icmp " + pick({test, predicate()}) + " i4 " + start + ", " + bound + "\n";
  text += "  br i1 " + pick({"true", "%enter"}) +
          ", label %before, label %exit\nbefore:\n  br label %loop\nloop:\n";
  text += "  %i = phi i4 [" + start + ", %before], [%next, %latch]\n";
  text += "  %next = " + pick({"add ", "add ", "sub "}) + flags() + " i4 %i, " +
          pick({"1", "1", "-1", "-1", "2", "3", "%n", number()}) + "\n";
  text += "  %shifted = " + pick({"add ", "sub ", "mul ", "shl "}) + flags() + " i4 " +
          pick({"%i", "%next"}) + ", " + pick({"1", "2", "%a", number()}) + "\n";
  text += "  %wide = " + pick({"zext", "sext", "zext nneg"}) + " i4 " + pick({"%i", "%next", "%shifted"}) +
          " to i8\n";
  text += "  %wide.bound = " + pick({"zext", "sext"}) + " i4 " + bound + " to i8\n  %narrow = trunc " +
          flags() + " i4 %shifted to i3\n";
  text += "  %again = " + pick({"zext", "sext"}) + " i3 %narrow to i6\n";
  text +=
      "  %c = icmp " + test +
      pick({" i4 %i, " + bound, " i4 %next, " + bound, " i4 %shifted, " + bound, " i8 %wide, %wide.bound"}) +
      "\n";
  text += "  br i1 %c, label %latch, label %exit\nlatch:\n  %other = icmp " + predicate() + " i4 %next, %a\n";
  return text +
         pick({"  br label %loop\n", "  br label %loop\n", "  br i1 %other, label %loop, label %exit\n"}) +
         "exit:\n  ret void\n}\n";
}

// Puts all that the analysis claims into the preheader, and compares it with each run.
class InductionClaims {
 public:
  explicit InductionClaims(Function& fn) : fn_(fn) {
    Analyses analyses(fn);
    const LoopId loop = analyses.loops().outermost_first()[0];
    header_ = analyses.loops().header(loop);
    Inductions inductions = analyses.inductions();
    Editor edit(fn);
    Builder builder(edit, fn.terminator(analyses.loops().preheader(loop)));
    for (const InstId id : fn.insts(header_)) {
      if (const std::optional<AddRecurrence> found = inductions.recurrence(loop, id))
        recurrences_[id] = {found->start.expand(fn, builder), found->step.expand(fn, builder)};
    }
    if (const std::optional<ExitCount> found = inductions.exit_count(loop, header_))
      count_ = found->expand(fn, builder);
    limit_ = inductions.max_back_edge_count(loop);
    verify_function(fn, VerifyLevel::kInternals);
  }

  bool has_count() const { return static_cast<bool>(count_); }

  void check(Tracer& tracer) const {
    constexpr int64_t kEndless = 20;
    const auto number = [&](Value value) { return fn_.constants().integer_value(tracer.value_of(value)); };
    int64_t back_edges = -1;
    bool values_agree = true;
    bool count_agrees = true;
    const bool is_defined = tracer.run([&](InstId id) {
      if (id == fn_.first(header_)) ++back_edges;
      if (const std::pair<Value, Value>* claim = recurrences_.find(id); claim != nullptr && number(id)) {
        values_agree &= number(claim->first) && number(claim->second) &&
                        *number(id) == *number(claim->first) +
                                           *number(claim->second) * WideInt(number(id)->width(), back_edges);
      }
      if (count_ && id == fn_.terminator(header_)) {
        const bool leaves = tracer.value_of(fn_.operand(id, 0)) == kFalse;
        count_agrees &=
            number(count_) && leaves == (static_cast<int64_t>(number(count_)->low_word()) == back_edges);
      }
      return back_edges < kEndless;
    });
    if (!is_defined) return;
    EXPECT_TRUE(values_agree);
    EXPECT_TRUE(count_agrees);
    EXPECT_TRUE(!limit_ || back_edges <= static_cast<int64_t>(*limit_));
  }

 private:
  const Function& fn_;
  BlockId header_;
  HashMap<InstId, std::pair<Value, Value>> recurrences_;
  Value count_;
  std::optional<uint64_t> limit_;
};

TEST(Inductions, HoldInEveryRun) {
  constexpr int kRounds = 1500;
  std::mt19937 random(3);
  int counted = 0;
  for (int round = 0; round < kRounds && !HasFailure(); ++round) {
    const std::string text = random_loop(random);
    SCOPED_TRACE(text);
    Parsed parsed(text);
    const InductionClaims claims(parsed.function());
    counted += claims.has_count() ? 1 : 0;
    for (int run = 0; run < 24 && !HasFailure(); ++run) {
      const std::array arguments = {parsed.module.constants.integer(WideInt(4, random())),
                                    parsed.module.constants.integer(WideInt(4, random()))};
      Tracer tracer(parsed.function(), arguments, random);
      claims.check(tracer);
      EXPECT_FALSE(HasFailure()) << "with %a = " << arguments[0].small_number()
                                 << ", %n = " << arguments[1].small_number();
    }
  }
  EXPECT_GT(counted, kRounds / 6);
}

}  // namespace
}  // namespace theriac
