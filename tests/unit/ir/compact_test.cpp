#include "ir/compact.h"

#include <gtest/gtest.h>

#include "ir/builder.h"
#include "support/parsed.h"
#include "support/random_arithmetic.h"
#include "text/printer.h"

namespace theriac {
namespace {

// Leaves forwarders, erased instructions and blocks, and ids that are out of layout order.
void edit_at_random(Function& fn, testing::Random& random) {
  Editor edit(fn);
  std::vector<InstId> binaries;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_integer_binary(fn[id].op)) binaries.push_back(id);
    }
  }
  for (const InstId id : binaries) {
    const BlockId rest = edit.split_before(id);
    switch (random.below(3)) {
      case 0: edit.replace(id, fn.operand(id, 0)); break;
      case 1: edit.replace(id, Builder(edit, id).freeze(fn.operand(id, 1))); break;
      default: edit.erase(id);
    }
    if (random.below(2) == 0) edit.merge_into_predecessor(rest);
  }
}

void expect_dense(const Function& fn) {
  uint32_t blocks = 0;
  uint32_t values = fn.argument_count();
  for (const BlockId block : fn.blocks()) {
    EXPECT_EQ(block.index(), ++blocks);
    for (const InstId id : fn.insts(block)) EXPECT_EQ(id.index(), ++values);
  }
  EXPECT_EQ(fn.block_id_limit(), blocks + 1);
  EXPECT_EQ(fn.inst_id_limit(), values + 1);
}

TEST(Compactor, KeepsTheTextAndNumbersInLayoutOrder) {
  testing::Random random(1);
  // Both are reused, as a worker reuses them.
  Compactor compactor;
  Function copy;
  for (int round = 0; round < 100 && !HasFailure(); ++round) {
    Parsed parsed(random_arithmetic(random));
    edit_at_random(parsed.function(), random);
    compactor.copy(parsed.function(), copy);
    verify_function(copy, VerifyLevel::kInternals);
    EXPECT_EQ(print_function(copy), print_function(parsed.function()));
    expect_dense(copy);
  }
}

TEST(Compactor, CopiesForEditingWithOrWithoutErasedParts) {
  testing::Random random(2);
  Compactor compactor;
  Function first;
  Function second;
  for (int round = 0; round < 100 && !HasFailure(); ++round) {
    Parsed parsed(random_arithmetic(random));
    edit_at_random(parsed.function(), random);
    compactor.copy_for_editing(parsed.function(), first);
    compactor.copy_for_editing(first, second);
    verify_function(second, VerifyLevel::kInternals);
    EXPECT_EQ(print_function(second), print_function(parsed.function()));
    EXPECT_EQ(second.inst_id_limit(), 1 + second.argument_count() + second.inst_count());
  }
}

}  // namespace
}  // namespace theriac
