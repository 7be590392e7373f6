#include <gtest/gtest.h>

#include <set>

#include "compat/llvm_tools.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

class RunThreads : public ScratchFolder {
 protected:
  // Compiles a program in which a thread runs `other` while the main one runs `own`.
  std::string program(const std::string& other, const std::string& own) {
    write("two.c", R"(#include <pthread.h>
                      #include <stdatomic.h>
                      #include <stdio.h>
                      #include <stdlib.h>
                      pthread_mutex_t a = PTHREAD_MUTEX_INITIALIZER, b = PTHREAD_MUTEX_INITIALIZER;
                      atomic_int flag; int data; char bytes[2]; int *block, *_Atomic shared; _Thread_local int mine;
                      void* other(void* unused) { )" +
                       other + R"( return 0; }
                      void own(void) { )" +
                       own + R"( }
                      int main(void) { pthread_t t; block = calloc(1, 4); pthread_create(&t, 0, other, 0); own(); pthread_join(t, 0); })");
    output_of(find_llvm_tool("clang").value_or("clang") + " -S -emit-llvm two.c");
    return path("two.ll");
  }
  static ProcessResult run(const std::string& file, int seed) {
    return run_theriac({"run", "--seed=" + std::to_string(seed), file});
  }
  void expect_end(const std::string& other, const std::string& own, int status, const std::string& message) {
    const std::string file = program(other, own);
    for (int seed = 0; seed < 4; ++seed) {
      const ProcessResult result = run(file, seed);
      EXPECT_EQ(result.status, status) << other << "\n" << own << "\n" << result.errors;
      EXPECT_TRUE(mentions(result.errors, message)) << result.errors;
    }
  }
  static void expect_output(const std::string& name, int seeds, int status, const std::string& output) {
    for (int seed = 0; seed < seeds; ++seed) {
      const ProcessResult result = run(repository_path("tests/cases/threads/" + name), seed);
      EXPECT_EQ(result.status, status) << name << ", seed " << seed << "\n" << result.errors;
      EXPECT_EQ(result.output, output) << name << ", seed " << seed;
    }
  }
};

TEST_F(RunThreads, OfC) {
  expect_output("locks.c", 4, 0, "120 240 120 6\n780\n780\n780\n1 1\n");
  expect_output("lifetimes.c", 4, 3, "6\ncleanup\nkey\nresult 10 0\n42 1\nx 1\nlast\n");
}

TEST_F(RunThreads, ShowBothStacksOfARace) {
  const ProcessResult result = run(program("data = 1;", "data = 2;"), 0);
  EXPECT_EQ(result.status, 99);
  for (const char* part :
       {"data race", "in @other", "in thread 1", "write by the main thread was here", "in @own", "in @main"})
    EXPECT_TRUE(mentions(result.errors, part)) << part << "\n" << result.errors;
}

TEST_F(RunThreads, RaceOnlyWithoutAnOrder) {
  const auto publish = [](const std::string& order) {
    return "data = 1; atomic_store_explicit(&flag, 1, memory_order_" + order + ");";
  };
  const auto receive = [](const std::string& order) {
    return "while (!atomic_load_explicit(&flag, memory_order_" + order + ")); data++;";
  };
  expect_end(publish("release"), receive("acquire"), 0, "--seed");
  expect_end(publish("relaxed"), receive("acquire"), 99, "data race");
  expect_end(publish("release"), receive("relaxed"), 99, "data race");
  expect_end("bytes[0] = data;", "bytes[1] = data;", 0, "");
  expect_end("pthread_mutex_lock(&a); data++; pthread_mutex_unlock(&a);",
             "pthread_mutex_lock(&b); data++; pthread_mutex_unlock(&b);", 99, "data race");
  expect_end("*block = 1; atomic_store_explicit(&flag, 1, memory_order_relaxed);",
             "while (!flag); free(block);", 99, "data race: free");
}

TEST_F(RunThreads, ReportMisuse) {
  expect_end("pthread_mutex_lock(&a); flag++; while (flag < 2); pthread_mutex_lock(&b);",
             "pthread_mutex_lock(&b); flag++; while (flag < 2); pthread_mutex_lock(&a);", 125,
             "thread 1 waits for a mutex");
  expect_end("pthread_mutex_unlock(&a);", "", 99, "does not hold");
  expect_end("shared = &mine;",
             "while (!shared); struct timespec t = {0, 1000000}; nanosleep(&t, 0); *shared = 1;", 99,
             "use after its thread ended");
}

TEST_F(RunThreads, FollowTheSeed) {
  const auto print = [](const std::string& letter) {
    return "for (int i = 0; i < 9; i++, flag++) putchar('" + letter + "');";
  };
  const std::string file = program(print("a"), print("b"));
  std::set<std::string> outputs;
  for (int seed = 0; seed < 6; ++seed) {
    const std::string output = run(file, seed).output;
    EXPECT_EQ(run(file, seed).output, output);
    outputs.insert(output);
  }
  EXPECT_GT(outputs.size(), 2U);
}

}  // namespace
}  // namespace theriac
