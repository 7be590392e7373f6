#include <gtest/gtest.h>

#include <filesystem>

#include "base/source.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

constexpr std::string_view kPrelude = R"(
@g = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare void @unknown()
define ptr @local() { %p = alloca i32  ret ptr %p }
define void @large() { %p = alloca i512  store i512 -1, ptr %p  ret void }
define void @take(ptr %p) { ret void }
define void @pure() memory(none) { store i32 1, ptr @g  ret void }
define void @set(ptr %p) memory(argmem: write) { store i32 1, ptr %p  ret void }
define void @forever() { call void @forever()  ret void }
define i8 @twice(i8 %x) { %y = mul nsw i8 %x, 2  ret i8 %y }
)";

void expect_stop(const std::string& body, int status, const std::string& message) {
  const ProcessResult result =
      run_theriac({"run", "--max-steps=1000000", "--max-memory=1", "-"},
                  std::string(kPrelude) + "define i32 @main() {\n" + body + "\nret i32 0\n}");
  EXPECT_EQ(result.status, status) << body << "\n" << result.errors;
  EXPECT_NE(result.errors.find(message), std::string::npos) << body << "\n" << result.errors;
}

bool reports_at(const std::string& errors, std::string_view text, const std::string& marker,
                const std::string& message) {
  const size_t at = text.find(marker);
  if (at == std::string_view::npos) return true;
  const int line = std::stoi(std::string(text.substr(at + marker.size())));
  return errors.find(":" + std::to_string(line) + ":3: " + message) != std::string::npos;
}

TEST(Run, KeepsPoisonAndProvenanceInByteTypes) {
  const auto copy_through = [](const std::string& type) {
    return "%a = alloca i16  %b = alloca i16  store <2 x i8> <i8 7, i8 poison>, ptr %a\n%v = load " + type +
           ", ptr %a  store " + type + " %v, ptr %b\n%low = load i8, ptr %b  %q = udiv i8 1, %low";
  };
  expect_stop(copy_through("b16"), 0, "");
  expect_stop(copy_through("i16"), 99, "poison");
  expect_stop(
      "%b = bitcast <2 x i8> <i8 7, i8 poison> to b16  %n = bitcast b16 %b to i16\n"
      "%low = trunc i16 %n to i8  %q = udiv i8 1, %low",
      99, "poison");
  expect_stop(
      "%a = alloca i32  %holder = alloca ptr  store ptr %a, ptr %holder  %b = load b64, ptr %holder\n"
      "%p = bitcast b64 %b to ptr  %far = getelementptr i8, ptr %p, i64 4000  store i8 0, ptr %far",
      99, "%a");
}

TEST(Run, FollowsTheVersionForTheRestOfAByte) {
  const auto result_for = [](const std::string& version) {
    return run_theriac(
               {"run", "--function=f", "-"},
               "define i1 @f() { %p = alloca i8  store i8 3, ptr %p  %b = load i1, ptr %p  ret i1 %b }\n"
               "!llvm.ident = !{!0}\n!0 = !{!\"clang version " +
                   version + ".1.0\"}")
        .output;
  };
  EXPECT_EQ(result_for("22"), "i1 undef\n");
  EXPECT_EQ(result_for("23"), "i1 poison\n");
}

TEST(Run, StopsAtTheMarkedLines) {
  for (const auto& entry : std::filesystem::directory_iterator(repository_path("tests/cases/ub"))) {
    const SourceFile source = SourceFile::open(entry.path());
    const ProcessResult result = run_theriac({"run", entry.path()});
    EXPECT_EQ(result.status, 99) << entry.path();
    EXPECT_TRUE(reports_at(result.errors, source.text(), "UB-LINE:", "undefined behavior")) << result.errors;
    EXPECT_TRUE(reports_at(result.errors, source.text(), "POISON-LINE:", "note: poison created"))
        << result.errors;
  }
}

TEST(Run, ChecksMemory) {
  const std::string block = "%p = call ptr @malloc(i64 4)\n";
  expect_stop(block + "store i64 0, ptr %p", 99, "out-of-bounds write of 8 bytes");
  expect_stop(block + "call void @free(ptr %p)  load i8, ptr %p", 99, "use after free");
  expect_stop(block + "call void @free(ptr %p)  call void @free(ptr %p)", 99, "double free");
  expect_stop(block + "store i32 -1, ptr %p  call i64 @strlen(ptr %p)", 99, "out-of-bounds read");
  expect_stop("call void @free(ptr @g)", 99, "invalid free");
  expect_stop("%p = call ptr @local()  %q = alloca i32  load i8, ptr %p", 99, "use after return");
  // The second slot reuses the storage of the first, whose bytes must not pass for provenance.
  expect_stop("call void @large()  %p = alloca ptr  %q = load ptr, ptr %p  load i8, ptr %q", 99, "is undef");
  expect_stop("call void @g()", 99, "not to a function");
}

TEST(Run, ChecksAttributes) {
  expect_stop("call void @take(ptr noundef nonnull null)", 99, "marked nonnull");
  expect_stop("call void @take(ptr dereferenceable(8) @g)", 99, "dereferenceable(8)");
  expect_stop("call noundef range(i8 0, 4) i8 @twice(i8 2)", 99, "outside its range");
  expect_stop("call void @take(ptr null) noreturn", 99, "noreturn");
  expect_stop("call void @pure()", 99, "memory attribute of @pure");
  expect_stop("call void @set(ptr @g)  call void @take(ptr nonnull null)", 0, "");
}

TEST(Run, ChecksTheFlagsOfAReduction) {
  const std::string sum =
      "float @llvm.vector.reduce.fadd.v2f32(float 0x7FF0000000000000, <2 x float> zeroinitializer)";
  expect_stop("call ninf noundef " + sum, 99, "poison");
  expect_stop("call nnan noundef " + sum, 0, "");
}

TEST(Run, TracksUndefByTheBit) {
  const std::string branch = "\nbr i1 %c, label %next, label %next\nnext:";
  expect_stop("%x = or i8 undef, 1  %c = icmp eq i8 %x, 0" + branch, 0, "");
  expect_stop("%x = or i8 undef, 1  %c = icmp eq i8 %x, 77" + branch, 99, "branch on undef");
  expect_stop("%c = freeze i1 poison" + branch, 0, "--seed");
}

TEST(Run, OwnsUpToItsLimits) {
  expect_stop("call void @unknown()", 125, "@unknown");
  expect_stop("call void @forever()", 125, "too deep");
  expect_stop("br label %loop\nloop: br label %loop\nend:", 125, "--max-steps");
  expect_stop("call ptr @malloc(i64 2000000)", 125, "--max-memory");
  expect_stop("nonsense", 125, "error:");
}

TEST(Run, CallsOneFunction) {
  const auto twice = [](const char* value) {
    return run_theriac({"run", "--function=twice", "-", value}, kPrelude);
  };
  EXPECT_EQ(twice("-21").output, "i8 -42\n");
  EXPECT_EQ(twice("64").output, "i8 poison\n");
  EXPECT_EQ(twice("poison").output, "i8 poison\n");
  EXPECT_EQ(twice("256").status, 125);
}

TEST(Run, ModelsTheCLibrary) {
  const ProcessResult result = run_theriac({"run", repository_path("tests/programs/library.c"), "-x"});
  EXPECT_EQ(result.output, "5 123 -x\nabcd 2.5 10.50\nlast\n") << result.errors;
  EXPECT_EQ(result.status, 2);
}

TEST(Run, UnwindsExceptions) {
  const ProcessResult result = run_theriac({"run", repository_path("tests/programs/exceptions.cc")});
  EXPECT_EQ(result.output, "~Guard\n4\n~Guard\n5\n~First\n~Guard\n2.5\n5\n~First\n") << result.errors;
  EXPECT_EQ(result.status, 0);
}

}  // namespace
}  // namespace theriac
