// Whole programs under `theriac run`, against the same programs compiled.
#include "support/scratch_folder.h"

namespace theriac {
namespace {

class RealPrograms : public ScratchFolder {
 protected:
  void expect_as_native(const std::string& name) {
    const std::string file = repository_path("tests/cases/native/" + name);
    const std::string clang = *find_llvm_tool("clang") + " -w -pthread ";
    const std::string compiler = name.ends_with(".rs")  ? "rustc --edition=2021 "
                                 : name.ends_with(".c") ? clang + "-lm "
                                                        : clang + "--driver-mode=g++ ";
    output_of(compiler + file + " -o native");
    const ProcessResult native = shell("./native");
    const ProcessResult interpreted = shell("theriac run " + file);
    EXPECT_NE(native.output, "");
    EXPECT_EQ(interpreted.output, native.output) << interpreted.errors;
    EXPECT_EQ(interpreted.status, native.status) << interpreted.errors;
  }

  void expect_stop(const std::string& name, const std::string& text, int status, std::string_view message) {
    const ProcessResult result = run_theriac({"run", "-w", write(name, text)});
    EXPECT_EQ(result.status, status) << text << "\n" << result.errors;
    EXPECT_PRED2(mentions, result.errors, message) << text;
  }

  void expect_undefined_c(const std::string& body, std::string_view message) {
    expect_stop("case.c",
                "#include <stdarg.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
                "void say(const char* f, ...) { va_list l; va_start(l, f); vprintf(f, l); }\n"
                "int main(void) { char b[8] = \"ab\"; int i;\n" +
                    body + "\nreturn 0; }",
                99, message);
  }
};

TEST_F(RealPrograms, FormatAndParseInC) { expect_as_native("formats.c"); }
TEST_F(RealPrograms, UsePosix) { expect_as_native("posix.c"); }
TEST_F(RealPrograms, KeepStateBetweenCalls) { expect_as_native("process_state.c"); }
TEST_F(RealPrograms, SignalThreads) { expect_as_native("thread_signals.c"); }
TEST_F(RealPrograms, ShareFilesAmongThreads) { expect_as_native("thread_files.c"); }
TEST_F(RealPrograms, UseContainers) { expect_as_native("containers.cpp"); }
TEST_F(RealPrograms, ThrowAndCast) { expect_as_native("exceptions.cpp"); }
TEST_F(RealPrograms, UseStreams) { expect_as_native("streams.cpp"); }
TEST_F(RealPrograms, UseRustsLibrary) { expect_as_native("library.rs"); }
TEST_F(RealPrograms, UseThreadsInCxx) { expect_as_native("threads.cpp"); }
TEST_F(RealPrograms, UseThreadsInRust) { expect_as_native("threads.rs"); }

TEST_F(RealPrograms, BreakTheRulesOfTheCLibrary) {
  expect_undefined_c("printf(\"%d\", 1.5);",
                     "%d needs an argument of type i32, but @printf gets one of type double");
  expect_undefined_c("say(\"%d %ld\", 1, 2);", "%ld needs an argument of type i64");
  expect_undefined_c("say(\"%d %s\", 1);", "no argument left for %s");
  expect_undefined_c("printf(\"%y\", 1);", "'%y' is no conversion");
  expect_undefined_c("sprintf(b, \"%s!\", b);", "@sprintf overlap");
  expect_undefined_c("strcpy(b + 1, b);", "@strcpy overlap");
  expect_undefined_c("strcat(b, b);", "@strcat overlap");
  expect_undefined_c("sscanf(\"1\", \"%ld\", &i);", "out-of-bounds write of 8 bytes");
  expect_undefined_c("sscanf(\"too-long\", \"%s\", b);", "out-of-bounds write of 9 bytes");
  expect_undefined_c("div(1, 0);", "division by zero");
  expect_undefined_c("FILE* f = tmpfile(); fclose(f); fgetc(f);", "not an open FILE");
  expect_undefined_c("int (*volatile parse)(char*) = (int (*)(char*))strtod; parse(b);", "too few arguments");
  expect_undefined_c("double (*volatile length)(char*) = (double (*)(char*))strlen; length(b);",
                     "no floating-point number");
}

TEST_F(RealPrograms, MisuseWhatTheSystemHandsOver) {
  const auto program = [](const std::string& body) {
    return "#include <stdio.h>\n#include <string.h>\n#include <sys/mman.h>\n"
           "int both(char* restrict a, char* restrict b) { *a = 1; *b = 2; return *a; }\n"
           "int main(int argc, char** argv) {\n"
           "char* p = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);\n" +
           body + "}";
  };
  expect_stop("case.c", program("both(p, p);"), 99, "noalias");
  expect_stop("case.c", program("both(*argv, *argv);"), 99, "noalias");
  expect_stop("case.c", program("mprotect(p, 1, PROT_READ); p[4096] = 1; p[4095] = 1;"), 99,
              "offset 4095 of a mapping of 8192 bytes, which the protection of its page forbids");
  expect_stop("case.c", program("memset(p, 1, 4097); mprotect(p + 4096, 1, PROT_NONE); return strlen(p);"),
              99, "offset 4096 of a mapping");
  expect_stop("case.c", program("p = mmap(0, 1, PROT_READ, MAP_PRIVATE, fileno(tmpfile()), 0); return *p;"),
              125, "past the end of its file");
  expect_stop("case.c", program("funlockfile(stdout);"), 99, "a stream that the thread does not hold");
}

TEST_F(RealPrograms, BreakPromisesAboutTheLibrarysState) {
  expect_stop("case.c",
              "#include <errno.h>\n__attribute__((const)) int error(void) { return errno; }\n"
              "int main(void) { errno = 1; return error(); }",
              99, "read of errno");
  write("case.ll",
        "declare ptr @__errno_location()\n"
        "define void @fail() memory(errnomem: write) { %p = call ptr @__errno_location()  store i32 5, "
        "ptr %p  ret void }\n"
        "define i32 @main() { %p = call ptr @__errno_location()  call void @fail()  %e = load i32, ptr "
        "%p  ret i32 %e }");
  EXPECT_EQ(shell("theriac run case.ll").status, 5);
  expect_stop("case.c",
              "#include <stdlib.h>\n__attribute__((pure)) int dice(void) { return lrand48(); }\n"
              "int main(void) { return dice(); }",
              99, "call of @lrand48");
  expect_stop(
      "case.c",
      "#include <signal.h>\n#include <unistd.h>\nint done; void stop(int n) { done = 1; }\n"
      "int main(void) { signal(SIGALRM, stop); ualarm(100000, 0); for (unsigned n = 0; !done; ++n) {} }",
      0, "signal handler writes without `volatile`");
}

TEST_F(RealPrograms, ReadWhatChangedAfterSetjmp) {
  expect_stop("case.c",
              "#include <setjmp.h>\njmp_buf b;\n"
              "int main(void) { struct { int a, n; } s = {0, 1}; if (setjmp(b)) return s.n; s.n = 2; "
              "longjmp(b, 1); }",
              99, "changed between setjmp and longjmp");
}

TEST_F(RealPrograms, AreToldThatAnOptimizerMayFuse) {
  expect_stop("case.c", "int main(void) { double a = 0.1; return a * 10 - 1 != 0; }", 0, "`llvm.fmuladd`");
}

TEST_F(RealPrograms, LoseTheirBuffersAtAnAbort) {
  write("case.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts(\"kept\"); fflush(stdout); "
        "puts(\"lost\"); abort(); }");
  EXPECT_EQ(shell("theriac run case.c").output, "kept\n");
}

TEST_F(RealPrograms, MisuseTheLibrariesOfCxxAndRust) {
  expect_stop(
      "sliced.cpp",
      "struct A { int a; }; struct B : A { int b; };\nint main() { operator delete(new B, sizeof(A)); }", 99,
      "freed as one of 4");
  expect_stop("dangling.cpp",
              "#include <string>\nint main() { std::string s(20, 'a'); const char* p = s.c_str(); s += s; "
              "return *p; }",
              99, "use after free");
  expect_stop("uncaught.cpp", "#include <stdexcept>\nint main() { throw std::range_error(\"why\"); }", 134,
              "nothing catches the exception (std::range_error: why)");
  const ProcessResult rust = run_theriac({"run", write("freed.rs",
                                                       "fn main() { let v = vec![1u8]; let p = v.as_ptr(); "
                                                       "drop(v); println!(\"{}\", unsafe { *p }); }")});
  EXPECT_PRED2(mentions, rust.errors, "use after free");
}

// As in Lua's collector, the store reaches the load only in a later call.
TEST_F(RealPrograms, ShareTheFirstMembersOfStructs) {
  const std::string types =
      "struct Any { int mark; char kind; }; struct Table { int mark; char kind; long size; } table;\n";
  expect_stop("apart.c",
              types +
                  "int visit(struct Any* any) { int old = table.mark; any->mark = 5; return old; }\n"
                  "int main(void) { visit((void*)&table); return visit((void*)&table); }",
              5, "the structs begin alike");
  expect_stop("together.c",
              types +
                  "int visit(struct Any* any) { any->mark = 5; return table.mark; }\n"
                  "int main(void) { return visit((void*)&table); }",
              99, "!tbaa");
}

TEST_F(RealPrograms, StopAtWhatHasNoModel) {
  expect_stop("socket.c", "#include <sys/socket.h>\nint main(void) { return socket(0, 0, 0); }", 125,
              "cannot model the external function @socket");
  write("uses.ll",
        "declare void @_ZSt17__throw_bad_allocv()\ndefine i32 @main() { call void "
        "@_ZSt17__throw_bad_allocv()  ret i32 0 }");
  EXPECT_PRED2(mentions, shell("THERIAC_CLANG=false theriac run uses.ll").errors,
               "the runtime of C++ cannot be used");
  write("other.ll",
        "declare void @_RNvCs1_5other1f()\ndefine i32 @main() { call void @_RNvCs1_5other1f()  ret i32 0 }");
  EXPECT_PRED2(mentions, shell("theriac run other.ll").errors, "each other crate must be an input too");
}

TEST_F(RealPrograms, CacheTheRuntimeOrDoWithout) {
  write("throws.ll",
        "declare void @_ZSt17__throw_bad_allocv()\ndefine i32 @main() { call void "
        "@_ZSt17__throw_bad_allocv()  ret i32 0 }");
  const auto runs_with = [&](const std::string& cache) {
    return mentions(shell("XDG_CACHE_HOME=" + cache + " theriac run throws.ll").errors,
                    "(std::bad_alloc: std::bad_alloc)");
  };
  EXPECT_TRUE(runs_with(path("cache")));
  output_of("truncate -s 100 cache/theriac/runtime/support-*");
  EXPECT_TRUE(runs_with(path("cache")));
  EXPECT_EQ(output_of("find cache -name 'support-*' -size -2"), "");
  // This damage leaves the bitcode valid.
  output_of("sed -i s/_ZSt17__throw_bad_allocv/_ZSt17__throw_bad_allocx/g cache/theriac/runtime/support-*");
  EXPECT_TRUE(runs_with(path("cache")));
  EXPECT_TRUE(runs_with("/dev/null"));
}

TEST_F(RealPrograms, ConsistOfSeveralFiles) {
  write("main.c", "int scale(int);\nint main(int argc, char** argv) { return scale(argc); }");
  write("scale.cpp", "extern \"C\" int scale(int x) { return x * FACTOR; }");
  write("count.c", "int main(int argc, char** argv) { return argc; }");
  EXPECT_EQ(shell("theriac run -DFACTOR=10 -std=c++20 main.c scale.cpp a b").status, 30);
  EXPECT_EQ(shell("theriac run -DFACTOR=10 main.c scale.cpp -- count.c").status, 20);
  EXPECT_EQ(shell("theriac run -DFACTOR=10 count.c scale.cpp --").status, 1);
  const ProcessResult whole = shell("theriac run count.c main.c");
  EXPECT_EQ(whole.status, 2);
  EXPECT_PRED2(mentions, whole.errors, "'main.c' is taken as an argument");
}

TEST_F(RealPrograms, KeepThePromisesOfDeclarationsAndThePlacesOfEachFile) {
  write("a.ll",
        "declare i32 @f(ptr nonnull noundef)\ndefine i32 @main() {\n  %r = call i32 @f(ptr null)\n  ret i32 "
        "%r\n}");
  write("b.ll", "define i32 @f(ptr %p) {\n\n\n  %v = load i32, ptr %p\n  ret i32 %v\n}");
  EXPECT_PRED2(mentions, shell("theriac run a.ll b.ll").errors, "a.ll:3:3: undefined behavior: argument 1");
  EXPECT_PRED2(mentions, shell("theriac run --function=f a.ll b.ll null").errors,
               "b.ll:4:3: undefined behavior");
  write("c.ll",
        "declare i32 @f(ptr initializes((0, 4)))\ndefine i32 @main() { %p = alloca i32  store i32 0, ptr %p\n"
        "call i32 @f(ptr %p)  %v = load i32, ptr %p  ret i32 %v }");
  EXPECT_EQ(shell("theriac run c.ll b.ll").status, 99);
}

}  // namespace
}  // namespace theriac
