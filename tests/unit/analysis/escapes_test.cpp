#include "analysis/escapes.h"

#include <gtest/gtest.h>

#include "ir/builder.h"
#include "support/parsed.h"

namespace theriac {
namespace {

// A function that does something with its stack slot `%slot`.
struct Scanned : Parsed {
  explicit Scanned(const std::string& code)
      : Parsed(R"(
          declare void @keeps(ptr)
          declare void @borrows(ptr captures(none))
          declare void @compares(ptr captures(address))
          declare void @keeps_to_read(ptr captures(read_provenance))
          declare ptr @hands_back(ptr captures(ret: address, provenance))
          declare ptr @searches(ptr) memory(read) nounwind willreturn
          declare i64 @hashes(ptr) memory(read) nounwind willreturn
          declare void @may_throw(ptr) memory(read) willreturn
          define ptr @f(ptr %p, i1 %c) {
            %slot = alloca i64
          )" + code +
               "\nret ptr %slot }") {
    escapes.build(function());
  }

  InstId slot() { return function().first(function().entry()); }
  InstId last() { return function().previous(function().terminator(function().last_block())); }

  Escapes escapes;
};

TEST(Escapes, SeesEachWayOut) {
  for (const char* code : {
           "store ptr %slot, ptr %p",
           "store volatile i8 0, ptr %slot",
           "call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 1, i1 true)",
           "%n = ptrtoint ptr %slot to i64",
           "%old = atomicrmw xchg ptr %p, ptr %slot monotonic",
           "%old = cmpxchg ptr %p, ptr null, ptr %slot monotonic monotonic",
           "%pair = insertvalue {ptr, i8} poison, ptr %slot, 0",
           "%lanes = insertelement <2 x ptr> poison, ptr %slot, i32 0",
           "call void @keeps(ptr %slot)",
           "call void @keeps_to_read(ptr %slot)",
           "call void @may_throw(ptr %slot)",
           "call void @borrows(ptr null) [\"unknown\"(ptr %slot)]",
           "%n = call i64 @hashes(ptr %slot)",
           "%q = getelementptr i8, ptr %slot, i64 1  call void @keeps(ptr %q)",
           "%q = select i1 %c, ptr %slot, ptr %p  call void @keeps(ptr %q)",
           "%q = freeze ptr %slot  call void @keeps(ptr %q)",
           "%q = call ptr @hands_back(ptr %slot)  call void @keeps(ptr %q)",
           "%q = call ptr @searches(ptr %slot)  call void @keeps(ptr %q)",
           // The scan meets the escape before it learns whose it is.
           R"(br label %def
           use: call void @keeps(ptr %q)  br label %def
           def: %q = freeze ptr %slot  br i1 %c, label %use, label %end
           end:)",
       }) {
    Scanned scanned(code);
    EXPECT_TRUE(scanned.escapes.escapes(scanned.slot())) << code;
  }
}

TEST(Escapes, KnowsWhatGivesNoAccess) {
  for (const char* code : {
           "store ptr %p, ptr %slot",
           "%q = load ptr, ptr %slot  call void @keeps(ptr %q)",
           "%old = atomicrmw add ptr %slot, i8 1 seq_cst",
           "%same = icmp eq ptr %slot, %p",
           "%n = ptrtoaddr ptr %slot to i64",
           "call void @llvm.lifetime.start.p0(ptr %slot)",
           "call void @borrows(ptr %slot)",
           "call void @compares(ptr %slot)",
           "%q = call ptr @hands_back(ptr %slot)",
           "%q = call ptr @searches(ptr %slot)",
       }) {
    Scanned scanned(code);
    EXPECT_FALSE(scanned.escapes.escapes(scanned.slot())) << code;
  }
}

TEST(Escapes, RelatesAPointerToWhatItIsComputedFrom) {
  for (const auto& [code, is_related] : {std::pair{"%q = call ptr @searches(ptr %slot)", true},
                                         {"%q = select i1 %c, ptr %p, ptr %slot", true},
                                         {"%q = load ptr, ptr %slot", false}}) {
    Scanned scanned(code);
    EXPECT_EQ(scanned.escapes.may_be_related(scanned.slot(), scanned.last()), is_related) << code;
  }
}

TEST(Escapes, AssumesTheWorstOfANewValue) {
  Scanned scanned("");
  Editor edit(scanned.function());
  const InstId added = Builder(edit, scanned.slot()).freeze(Function::argument(0));
  EXPECT_TRUE(scanned.escapes.escapes(added));
  EXPECT_TRUE(scanned.escapes.may_be_related(scanned.slot(), added));
}

}  // namespace
}  // namespace theriac
