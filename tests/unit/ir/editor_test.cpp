#include "ir/editor.h"

#include <gtest/gtest.h>

#include "ir/builder.h"
#include "support/parsed.h"
#include "support/random.h"

namespace theriac {
namespace {

// Most insertions crowd before one of a few instructions, so that the gaps run out.
TEST(Editor, KeepsTheOrderOfABlockThroughInsertions) {
  Parsed parsed("define i8 @f(i8 %x) {\n%y = add i8 %x, 1\nret i8 %y\n}");
  Function& fn = parsed.function();
  Editor edit(fn);
  testing::Random random(1);
  std::vector<InstId> places = {fn.first(fn.entry()), fn.terminator(fn.entry())};
  for (int round = 0; round < 1500; ++round) {
    const InstId id = Builder(edit, random.among(places)).freeze(Function::argument(0));
    if (random.below(300) == 0) places.push_back(id);
    for (const InstId each : fn.insts(fn.entry())) {
      if (fn.next(each) && !fn.comes_before(each, fn.next(each))) FAIL() << "round " << round;
    }
  }
}

}  // namespace
}  // namespace theriac
