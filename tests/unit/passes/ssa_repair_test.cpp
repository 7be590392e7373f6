#include "passes/util/ssa_repair.h"

#include <gtest/gtest.h>

#include "base/hash_map.h"
#include "support/parsed.h"
#include "support/random_arithmetic.h"
#include "support/tracer.h"
#include "text/printer.h"

namespace theriac {
namespace {

// The names and values of the first instructions that run. A copy has the name of its original, and phis come
// and go.
std::vector<std::pair<std::string_view, Value>> trace_of(const Function& fn, uint32_t seed) {
  constexpr size_t kLength = 60;
  std::mt19937 random(seed);
  const auto argument = [&] { return fn.constants().integer(WideInt(4, random())); };
  Tracer tracer(fn, std::array{argument(), argument(), argument()}, random);
  std::vector<std::pair<std::string_view, Value>> trace;
  tracer.run([&](InstId id) {
    if (fn[id].op != Opcode::kPhi) trace.emplace_back(fn.name(id), tracer.value_of(id));
    return trace.size() < kLength;
  });
  return trace;
}

// Gives one incoming edge a copy of the block for itself, as jump threading does. A copied loop header makes
// the graph irreducible.
void duplicate(PassContext& context, BlockId block, uint32_t predecessor) {
  const Function& fn = context.fn;
  Editor& edit = context.edit;
  SsaRepair repair(context);
  const BlockId twin = edit.create_block_after(block);
  const Edge edge = fn.predecessors(block)[predecessor];
  HashMap<Value, Value> copies;
  const auto copy_of = [&](Value value) { return copies.find(value) != nullptr ? copies[value] : value; };
  std::vector<std::pair<InstId, Value>> incoming;
  for (const InstId id : fn.insts(block)) {
    const bool is_phi = fn[id].op == Opcode::kPhi;
    const InstId copy = is_phi ? edit.create_phi(twin, fn[id].type) : edit.clone(id);
    if (is_phi) {
      incoming.emplace_back(copy, fn.operand(id, predecessor));
    } else {
      edit.append(twin, copy);
      edit.set_name(copy, fn.name(id));
      for (uint32_t i = 0; i < fn.operand_count(id); ++i)
        edit.set_operand(copy, i, copy_of(fn.operand(id, i)));
    }
    copies[id] = copy;
    repair.add_copy(id, copy);
  }
  for (uint32_t i = 0; i < fn.successors(block).size(); ++i) {
    const Edge out = fn.successors(block)[i];
    edit.copy_phi_operands(out.block, out.index, edit.add_edge(twin, out.block));
  }
  edit.redirect_edge(edge.block, edge.index, twin);
  for (const auto& [phi, value] : incoming) edit.set_operand(phi, 0, value);
  repair.run();
}

TEST(SsaRepair, LetsEachUseSeeTheCopyThatRanLast) {
  constexpr uint32_t kRuns = 6;
  testing::Random random(1);
  for (int round = 0; round < 150; ++round) {
    const std::string text = random_arithmetic(random);
    Parsed parsed(text);
    Function& fn = parsed.function();
    std::array<decltype(trace_of(fn, 0)), kRuns> before;
    for (uint32_t run = 0; run < kRuns; ++run) before[run] = trace_of(fn, run);

    Report report;
    PassContext context(fn, report);
    for (int copies = 0; copies < 3; ++copies) {
      std::vector<BlockId> joins;
      for (const BlockId block : fn.blocks()) {
        if (fn.predecessors(block).size() > 1) joins.push_back(block);
      }
      if (joins.empty()) break;
      const BlockId join = random.among(joins);
      duplicate(context, join, random.below(fn.predecessors(join).size()));
    }
    ASSERT_NO_THROW(verify_function(fn, VerifyLevel::kInternals)) << text << print_function(fn);
    for (uint32_t run = 0; run < kRuns; ++run)
      ASSERT_TRUE(trace_of(fn, run) == before[run]) << text << print_function(fn);
  }
}

}  // namespace
}  // namespace theriac
