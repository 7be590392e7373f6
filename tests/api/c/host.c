// The library must be a good guest: it may not print, fork, change signal handlers, or keep memory.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "check.h"

// From the sanitizer's run-time library. It also counts what stays reachable, which a leak check overlooks.
size_t __sanitizer_get_current_allocated_bytes(void);  // NOLINT(readability-identifier-naming)

enum { kThreads = 4, kRounds = 20 };

static int forks = 0;
static void count_fork(void) { ++forks; }

static void optimize_and_check(void) {
  theriac_module module = parsed(sample_ir);
  theriac_value divide = global_named(module, "divide");
  OK(theriac_set_operand(instruction_like(divide, "%quotient"), 1, number(module, "i8", 4)));
  FAILS(THERIAC_INVALID_EDIT, "uses it", theriac_erase(instruction_like(divide, "%quotient")));
  OK(theriac_optimize(module, "O2", NULL, NULL));
  CHECK(prints(module, "lshr i8 %x, 2"));
  OK(theriac_dispose(module));
}

// The solver is needed for this one.
static void prove_distribution(bool isolate) {
  theriac_module module = parsed(
      "define i32 @src(i32 noundef %x, i32 noundef %y) {\n"
      "  %a = and i32 %x, %y\n  %o = or i32 %x, %y\n  %r = add i32 %a, %o\n  ret i32 %r\n}\n"
      "define i32 @tgt(i32 noundef %x, i32 noundef %y) {\n  %r = add i32 %x, %y\n  ret i32 %r\n}\n");
  theriac_proof* proof = NULL;
  const theriac_proof_options options = {.timeout = 300, .isolate = isolate};
  OK(theriac_prove_functions(global_named(module, "src"), global_named(module, "tgt"), &options, &proof));
  CHECK(strcmp(proof->verdict, "proved") == 0);
  theriac_free(proof);
  OK(theriac_dispose(module));
}

static void* work(void* shared_store) {
  for (int round = 0; round < kRounds; ++round) {
    optimize_and_check();
    OK(theriac_split_block(shared_store, NULL, NULL));
  }
  prove_distribution(false);
  return NULL;
}

static void work_on_threads(void) {
  theriac_module shared = parsed(sample_ir);
  theriac_value scale = global_named(shared, "scale");
  theriac_value store = instruction_like(scale, "store");
  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; ++i) CHECK(pthread_create(&threads[i], NULL, work, store) == 0);
  for (int i = 0; i < kThreads; ++i) CHECK(pthread_join(threads[i], NULL) == 0);
  CHECK(block_at(scale, 2 + kThreads * kRounds) != NULL && block_at(scale, 3 + kThreads * kRounds) == NULL);
  CHECK(prints(shared, "store"));
  OK(theriac_dispose(shared));
}

static void handle_signal(int number, siginfo_t* details, void* context) {
  (void)number, (void)details, (void)context;
}

void test_the_host_is_left_alone(void) {
  FILE* output = tmpfile();
  const int standard_output = dup(STDOUT_FILENO);
  CHECK(output != NULL && dup2(fileno(output), STDOUT_FILENO) >= 0);
  struct sigaction action = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO};
  CHECK(pthread_atfork(count_fork, NULL, NULL) == 0 && sigaction(SIGINT, &action, NULL) == 0);
  work_on_threads();
  CHECK(forks == 0 && sigaction(SIGINT, NULL, &action) == 0);
  CHECK(action.sa_sigaction == handle_signal && (action.sa_flags & SA_SIGINFO) != 0);
  prove_distribution(true);
  CHECK(forks > 0);

  optimize_and_check();
  const size_t allocated = __sanitizer_get_current_allocated_bytes();
  for (int round = 0; round < kRounds; ++round) optimize_and_check();
  CHECK(__sanitizer_get_current_allocated_bytes() == allocated);

  CHECK(fflush(stdout) == 0 && lseek(fileno(output), 0, SEEK_END) == 0);
  CHECK(dup2(standard_output, STDOUT_FILENO) >= 0 && fclose(output) == 0);
}
