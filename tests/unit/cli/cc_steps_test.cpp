// `theriac cc` with a clang that has no adapter.
#include "support/compiler_folder.h"

namespace theriac {
namespace {

class InSteps : public CompilerFolder {
 protected:
  InSteps() { hide_clang(); }
};

TEST_F(InSteps, LetsClangReportWhatTheBackEndFinds) {
  write("calls.c", R"(void bad(void) __attribute__((KIND("do not")));
#ifdef QUIET
#pragma clang diagnostic ignored "-Wattribute-warning"
#endif
void f(void) { int unused; volatile char frame[999]; frame[0] = 0; bad(); })");
  for (const std::string arguments :
       {"-DKIND=error -Wall calls.c", "-DKIND=warning -Wall -Wframe-larger-than=99 calls.c",
        "-DKIND=warning -DQUIET -Werror calls.c", "-DKIND=warning -Wall -xc - < calls.c"}) {
    const std::string command = "-O2 -S -o - --serialize-diagnostics found " + arguments;
    const ProcessResult expected = theirs(command);
    const std::string serialized = contents("found");
    const ProcessResult actual = ours(command);
    EXPECT_EQ(actual.status, expected.status) << arguments;
    EXPECT_EQ(actual.output, expected.output) << arguments;
    EXPECT_EQ(contents("found"), serialized) << arguments;
    const size_t note = actual.errors.find("theriac: note: the back end");
    EXPECT_EQ(actual.errors.substr(0, note), expected.errors) << arguments;
    EXPECT_EQ(note != std::string::npos, expected.status == 0) << arguments;
  }
}

TEST_F(InSteps, StartsOverWhenTheBackEndCrashes) {
  write("crash.c", "void f(void) {}\n");
  // The listing names this script as the compiler proper.
  write("clang", "#!/bin/sh\ncase \"$*\" in\n*-###*) " + clang_ +
                     R"( "$@" 2>&1 | sed 's|^ "[^"]*"| "./clang"|' >&2;;
*after.bc) echo half; kill -KILL $$;;
*) exec )" + clang_ + " \"$@\";;\nesac\n");
  const ProcessResult result =
      shell("chmod +x clang; cat crash.c | THERIAC_CLANG=./clang theriac cc -O2 -S -xc - -o -");
  EXPECT_EQ(result.output, theirs("-O2 -S -xc - -o - < crash.c").output);
  EXPECT_EQ(result.errors,
            "theriac: note: the back end rejects theriac's IR, so plain clang compiles this\n");
}

TEST_F(InSteps, ColorsATerminalUnlessToldOtherwise) {
  if (!find_on_path("script")) GTEST_SKIP() << "script is not installed";
  write("plain", "-fno-color-diagnostics");
  const auto has_color = [&](const std::string& options) {
    return mentions(
        shell("NO_COLOR= TERM=xterm script -qc 'theriac cc -O2 -c twice.c " + options + "' /dev/null").output,
        "\033[");
  };
  EXPECT_TRUE(has_color("-ffile-prefix-map=/colorlib=."));
  EXPECT_TRUE(has_color("@plain -fdiagnostics-color=auto"));
  EXPECT_FALSE(has_color("@plain"));
}

TEST_F(InSteps, WritesTheCompilationDatabase) {
  const std::string arguments = "-O2 -DEXTRA=0 -c main.c twice.c -MJ entries.json";
  output_of(clang_ + " --driver-mode=gcc " + arguments + " && mv entries.json expected.json");
  EXPECT_EQ(ours(arguments).errors, "");
  EXPECT_EQ(contents("entries.json"), contents("expected.json"));
}

TEST_F(InSteps, CleansUpWhenItIsInterrupted) {
  write("clang", "#!/bin/sh\n" + clang_ + " \"$@\"; touch \"$TMPDIR/left\"; kill -TERM $PPID\n");
  EXPECT_EQ(
      shell("chmod +x clang; THERIAC_CLANG=./clang TMPDIR=tmp theriac cc -O2 -c main.c; echo $?; ls *.o")
          .output,
      "143\n");
}

TEST_F(InSteps, LeavesToClangWhatOnlyItsDriverDoes) {
  for (const auto& [arguments, reason] : {std::pair{"-ftime-trace", "time traces"},
                                          {"-fproc-stat-report=times", "-fproc-stat-report"},
                                          {"-gen-cdb-fragment-path parts", "-gen-cdb-fragment-path"}}) {
    const ProcessResult result = ours(std::string("-O2 -DEXTRA=0 -c twice.c ") + arguments);
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.errors, std::string("theriac: note: ") + reason)) << result.errors;
  }
  EXPECT_TRUE(mentions(output_of("cat times"), "twice.o"));
  EXPECT_TRUE(mentions(output_of("cat parts/*"), "twice.o"));
}

TEST_F(InSteps, RunsTheFrontEndOnceForAFileThatNeedsLlvm) {
  write("wake.cpp", "void wake(void* handle) { __builtin_coro_resume(handle); }\n");
  const std::string jobs = ours("-O2 -std=c++20 -v -c wake.cpp").errors;
  EXPECT_TRUE(mentions(jobs, "note: coroutines need")) << jobs;
  EXPECT_EQ(jobs.find("-x c++ wake.cpp"), jobs.rfind("-x c++ wake.cpp"));
  EXPECT_TRUE(mentions(output_of("nm wake.o"), "_Z4wakePv"));
}

}  // namespace
}  // namespace theriac
