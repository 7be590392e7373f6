// Alias analysis, MemorySSA and its walker against runs of random programs that move pointers through phis.
#include "analysis/clobbers.h"

#include <gtest/gtest.h>

#include <map>

#include "analysis/analyses.h"
#include "ir/editor.h"
#include "semantics/fold_address.h"
#include "support/parsed.h"
#include "support/random_graph.h"
#include "support/tracer.h"

namespace theriac {
namespace {

class ProgramMaker {
 public:
  explicit ProgramMaker(std::mt19937& random) : random_(random) {}

  // Every block takes a pointer and a number from each predecessor, and hands on new ones.
  std::string make() {
    const std::vector<std::vector<unsigned>> graph = random_graph(random_, 2 + random_() % 4);
    text_ =
        "@a = global [64 x i8] zeroinitializer\n@b = global [64 x i8] zeroinitializer\ndeclare i1 @coin() "
        "memory(none)\n"
        "define void @f(ptr %start, i64 %n) {\n";
    for (unsigned block = 0; block < graph.size(); ++block) {
      const std::string suffix = std::to_string(block);
      text_ += "b" + suffix + ":\n";
      pointers_ = {"@a", "@b", "%start"};
      numbers_ = {"0", "1", "%n"};
      if (block > 0) {
        pointers_.insert(pointers_.end(), 3, define("phi ptr" + entries(graph, block, "%p")));
        numbers_.insert(numbers_.end(), 3, define("phi i64" + entries(graph, block, "%i")));
      }
      for (unsigned count = random_() % 7; count > 0; --count) add_instruction();
      text_ += "  %p" + suffix + " = getelementptr i8, ptr " + pick(pointers_) + ", i64 " + small() + "\n";
      text_ += "  %i" + suffix + " = add i64 " + pick(numbers_) + ", " + small() + "\n";
      const std::string condition = define("call i1 @coin()");
      text_ += terminator_text(graph[block], condition);
    }
    return text_ + "}\n";
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
  std::string small() { return pick({"0", "0", "1", "-1", "2", "4", "-4"}); }
  std::string type() { return pick({"i8", "i16", "i32"}); }

  std::string define(const std::string& instruction) {
    std::string name = "%v" + std::to_string(values_++);
    text_ += "  " + name + " = " + instruction + "\n";
    return name;
  }

  static std::string entries(const std::vector<std::vector<unsigned>>& graph, unsigned block,
                             const std::string& stem) {
    std::string text;
    for (unsigned from = 0; from < graph.size(); ++from) {
      for (const unsigned to : graph[from]) {
        if (to == block)
          text += (text.empty() ? " [" : ", [") + stem + std::to_string(from) + ", %b" +
                  std::to_string(from) + "]";
      }
    }
    return text;
  }

  std::string address() {
    if (random_() % 2 == 0) return pick(pointers_);
    return pointers_.emplace_back(define("getelementptr " + type() + ", ptr " + pick(pointers_) + ", i64 " +
                                         (random_() % 2 == 0 ? small() : pick(numbers_))));
  }

  void add_instruction() {
    switch (random_() % 8) {
      case 0:
        numbers_.push_back(
            define(pick({"add", "sub", "mul", "and"}) + " i64 " + pick(numbers_) + ", " + small()));
        break;
      case 1:
        pointers_.push_back(define("select i1 " + define("call i1 @coin()") + ", ptr " + pick(pointers_) +
                                   ", ptr " + pick(pointers_)));
        break;
      case 2:
      case 3:
      case 4: define("load " + type() + ", ptr " + address()); break;
      default: {
        const std::string target = address();
        text_ += "  store " + type() + " 0, ptr " + target + "\n";
      }
    }
  }

  std::mt19937& random_;
  std::string text_;
  unsigned values_ = 0;
  std::vector<std::string> pointers_;
  std::vector<std::string> numbers_;
};

// Watches one run, in which no byte of an access may have been written since its clobber ran.
class Witness {
 public:
  Witness(Analyses& analyses, const Tracer& tracer)
      : fn_(analyses.function()),
        memory_(analyses.memory_ssa()),
        walker_(analyses.clobbers()),
        tracer_(tracer),
        ran_at_(memory_.id_limit()) {}

  bool see(InstId id) {
    const BlockId block = fn_[id].block;
    if (id == fn_.first(block) && memory_.phi_of(block)) ran_at_[last_ = memory_.phi_of(block)] = ++time_;
    if (const AccessId access = memory_.access_of(id)) {
      EXPECT_EQ(memory_.defining_access(access), last_);
      check_bytes(id, access);
      if (fn_[id].op == Opcode::kStore) ran_at_[last_ = access] = time_;
    }
    return ++steps_ < 300 && !::testing::Test::HasFailure();
  }

 private:
  void check_bytes(InstId id, AccessId access) {
    const MemoryLocation location = location_of(fn_, id);
    const ConstantAddress address = split_address(fn_.module(), tracer_.value_of(location.address));
    const AccessId clobber = walker_.clobber(access);
    EXPECT_TRUE(memory_.dominates(clobber, memory_.defining_access(access)));
    std::vector<ClobberWalker::Finding> findings;
    EXPECT_TRUE(walker_.explore(access, 10000, findings));
    ++time_;
    for (uint64_t i = 0; i < location.size; ++i) {
      unsigned& written_at = writes_[{address.base.bits(), static_cast<uint64_t>(address.offset) + i}];
      EXPECT_LE(written_at, ran_at_[clobber]) << "at offset " << fn_.annotations(id).source_offset;
      // The search ends at a possible writer, so the real one or a later one must be among the findings.
      EXPECT_TRUE(std::ranges::any_of(findings, [&](const ClobberWalker::Finding& finding) {
        return finding.result != AliasResult::kNo && ran_at_[finding.access] >= written_at;
      }));
      if (fn_[id].op == Opcode::kStore) written_at = time_;
    }
  }

  const Function& fn_;
  const MemorySsa& memory_;
  ClobberWalker& walker_;
  const Tracer& tracer_;
  IdVector<AccessId, unsigned> ran_at_;
  std::map<std::pair<uint32_t, uint64_t>, unsigned> writes_;
  AccessId last_ = kLiveOnEntry;
  unsigned time_ = 0;
  unsigned steps_ = 0;
};

TEST(Clobbers, HoldInEveryRun) {
  std::mt19937 random(2);
  unsigned skipping = 0;
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    const std::string text = ProgramMaker(random).make();
    SCOPED_TRACE(text);
    Parsed parsed(text);
    Analyses analyses(parsed.function());
    for (int run = 0; run < 4; ++run) {
      const std::array<Value, 2> arguments = {parsed.module.find_global("a"), Value::small(64, run - 1)};
      Tracer tracer(parsed.function(), arguments, random);
      Witness witness(analyses, tracer);
      tracer.run([&](InstId id) { return witness.see(id); });
    }
    const MemorySsa& memory = analyses.memory_ssa();
    for (uint32_t i = 1; i < memory.id_limit(); ++i) {
      const AccessId access(i);
      if (memory.inst(access) && analyses.clobbers().clobber(access) != memory.defining_access(access))
        ++skipping;
    }
  }
  EXPECT_GT(skipping, 1000U) << "the walker must have something to get wrong";
}

TEST(Clobbers, SurviveErasingADef) {
  Parsed parsed(
      "define i8 @f(ptr %p) {\n store i8 1, ptr %p\n store i8 2, ptr %p\n %x = load i8, ptr %p\n ret i8 "
      "%x\n}");
  const Function& fn = parsed.function();
  const InstId first = fn.first(fn.entry());
  const InstId second = fn.next(first);
  const InstId load = fn.next(second);
  Analyses analyses(fn);
  const MemorySsa& memory = analyses.memory_ssa();
  ClobberWalker& walker = analyses.clobbers();
  EXPECT_EQ(memory.inst(walker.clobber(load)), second);
  Editor(parsed.function()).erase(second);
  EXPECT_EQ(memory.inst(walker.clobber(load)), first);
}

TEST(Clobbers, StopAtTheStepLimit) {
  const auto clobber_after = [](unsigned stores) {
    std::string text = "@a = global i8 0\n@b = global i8 0\ndefine i8 @f() {\n";
    for (unsigned i = 0; i < stores; ++i) text += "store i8 0, ptr @a\n";
    Parsed parsed(text + "%x = load i8, ptr @b\nret i8 %x\n}");
    const Function& fn = parsed.function();
    return Analyses(fn).clobbers().clobber(fn.previous(fn.terminator(fn.entry())));
  };
  EXPECT_EQ(clobber_after(ClobberWalker::kMaxSteps), kLiveOnEntry);
  EXPECT_NE(clobber_after(ClobberWalker::kMaxSteps + 1), kLiveOnEntry);
}

}  // namespace
}  // namespace theriac
