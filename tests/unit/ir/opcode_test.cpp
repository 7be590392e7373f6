#include "ir/opcode.h"

#include <gtest/gtest.h>

namespace theriac {
namespace {

TEST(Opcode, NamesRoundTrip) {
  for (auto i = static_cast<unsigned>(Opcode::kRet); i < kOpcodeCount; ++i) {
    EXPECT_EQ(opcode_named(opcode_name(Opcode(i))), Opcode(i));
  }
  EXPECT_EQ(opcode_name(Opcode::kCleanupPad), "cleanuppad");
  EXPECT_EQ(opcode_named("<forward>"), std::nullopt);
}

TEST(Predicate, InverseSwappedAndSignedness) {
  EXPECT_EQ(inverse(Predicate::kSlt), Predicate::kSge);
  EXPECT_EQ(inverse(Predicate::kEq), Predicate::kNe);
  EXPECT_EQ(inverse(Predicate::kFOlt), Predicate::kFUge);
  EXPECT_EQ(swapped(Predicate::kUle), Predicate::kUge);
  EXPECT_EQ(swapped(Predicate::kFUlt), Predicate::kFUgt);
  EXPECT_EQ(with_other_signedness(Predicate::kUlt), Predicate::kSlt);
}

}  // namespace
}  // namespace theriac
