#include "check.h"

static void refuse_invalid_edits(theriac_module module) {
  theriac_value scale = global_named(module, "scale");
  theriac_value value = instruction_like(scale, "%value");
  theriac_value product = instruction_like(scale, "%product");
  theriac_value jump = instruction_like(scale, "br label");
  theriac_value mixed[] = {value, number(module, "i8", 1)};
  theriac_block entry = block_at(scale, 0);
  char* before = NULL;
  char* after = NULL;
  OK(theriac_write(module, NULL, &before, NULL));
  FAILS(THERIAC_INVALID_EDIT, "uses it", theriac_erase(value));
  CHECK(theriac_last_error()->place.line == 8);
  FAILS(THERIAC_INVALID_EDIT, "terminator", theriac_erase(jump));
  FAILS(THERIAC_INVALID_EDIT, "its operand", theriac_move(product, jump));
  FAILS(THERIAC_INVALID_EDIT, "its user", theriac_move(product, instruction_like(scale, "ret")));
  FAILS(THERIAC_INVALID_EDIT, "same type", theriac_insert(product, "add", NULL, mixed, 2, NULL));
  FAILS(THERIAC_INVALID_EDIT, "every path", theriac_insert(jump, "freeze", NULL, &value, 1, NULL));
  FAILS(THERIAC_INVALID_EDIT, "only phis",
        theriac_insert(instruction_like(scale, "%i"), "freeze", NULL, &value, 1, NULL));
  FAILS(THERIAC_INVALID_EDIT, "cannot replace", theriac_set_operand(product, 0, mixed[1]));
  FAILS(THERIAC_INVALID_EDIT, "own result", theriac_set_operand(product, 0, product));
  FAILS(THERIAC_INVALID_EDIT, "number of arguments", theriac_insert_call(product, scale, NULL, 0, NULL));
  FAILS(THERIAC_INVALID_EDIT, "entry block",
        theriac_set_terminator(block_at(scale, 2), "br", NULL, 0, &entry, 1));
  OK(theriac_write(module, NULL, &after, NULL));
  CHECK(equals(after, before));
  theriac_free(before);
}

void test_editing(void) {
  theriac_module module = parsed(sample_ir);
  refuse_invalid_edits(module);

  theriac_value twice = global_named(module, "twice");
  theriac_value sum = instruction_like(twice, "%sum");
  theriac_value* arguments = NULL;
  OK(theriac_arguments(twice, &arguments));
  theriac_value operands[] = {arguments[0], number(module, "i8", 1)};
  theriac_free(arguments);
  theriac_value shift = NULL;
  theriac_value hook = NULL;
  OK(theriac_insert(sum, "shl nuw", NULL, operands, 2, &shift));
  OK(theriac_set_name(shift, "doubled"));
  OK(theriac_replace(sum, shift));
  OK(theriac_declare("hook", type_named(module, "void (i8)"), &hook));
  OK(theriac_insert_call(instruction_like(twice, "ret"), hook, &shift, 1, NULL));
  OK(theriac_split_block(instruction_like(twice, "ret"), "done", NULL));
  CHECK(prints(module, "%doubled = shl nuw i8 %x, 1\n  call void @hook(i8 %doubled)\n  br label %done"));
  FAILS(THERIAC_STALE, "gone", theriac_erase(sum));

  OK(theriac_split_edge(block_at(global_named(module, "scale"), 1), 0, "back", NULL));
  CHECK(prints(module, "[ %next, %back ]"));
  OK(theriac_dispose(module));
}

struct Seen {
  theriac_module module;
  theriac_value instruction;
  int functions;
};

static theriac_status add_flags(theriac_value function, void* data) {
  struct Seen* seen = data;
  ++seen->functions;
  if (seen->instruction) FAILS(THERIAC_STALE, "gone", theriac_erase(seen->instruction));
  if (function != global_named(seen->module, "twice")) return THERIAC_OK;
  FAILS(THERIAC_MISUSE, "while a pass runs", theriac_dispose(seen->module));
  FAILS(THERIAC_MISUSE, "its own module", theriac_optimize(seen->module, "O2", NULL, NULL));
  FAILS(THERIAC_MISUSE, "only its own function",
        theriac_erase(instruction_like(global_named(seen->module, "scale"), "store")));
  char* flags = NULL;
  seen->instruction = instruction_like(function, "%sum");
  OK(theriac_pass_option(seen->module, "flags", &flags));
  OK(theriac_add_remark(seen->instruction, false, "Flagged", "set the flags"));
  OK(theriac_count(seen->module, "flags set", 3));
  const theriac_status status = theriac_set_flags(seen->instruction, flags);
  theriac_free(flags);
  return status;
}

static theriac_status give_up(theriac_module module, void* data) {
  (void)data;
  OK(theriac_erase(instruction_like(global_named(module, "scale"), "store")));
  return theriac_fail("no luck");
}

void test_passes(void) {
  struct Seen seen = {.module = parsed(sample_ir)};
  theriac_optimize_options options = {
      .remarks = true, .statistics = true, .print_changed = true, .validate = true, .threads = 4};
  const char* const names[] = {"flags", NULL};
  OK(theriac_create_registry(&options.registry));
  OK(theriac_add_pass(
      options.registry,
      &(theriac_pass){.name = "flag", .on_function = add_flags, .data = &seen, .options = names}));
  OK(theriac_add_pass(options.registry, &(theriac_pass){.name = "give-up", .on_module = give_up}));
  FAILS(THERIAC_MISUSE, "already",
        theriac_add_pass(options.registry, &(theriac_pass){.name = "gvn", .on_module = give_up}));
  FAILS(THERIAC_MISUSE, "cannot name",
        theriac_add_pass(options.registry, &(theriac_pass){.name = "a,b", .on_module = give_up}));
  FAILS(THERIAC_MISUSE, "either", theriac_add_pass(options.registry, &(theriac_pass){.name = "neither"}));

  FAILS(THERIAC_MISCOMPILE, "flag on @twice: wrong",
        theriac_optimize(seen.module, "flag<flags=nsw>", &options, NULL));
  CHECK(prints(seen.module, "add i8 %x, %x"));
  FAILS(THERIAC_PASS_FAILED, "'flag' failed on @twice: 'add' does not take 'exact'",
        theriac_optimize(seen.module, "flag<flags=exact>", &options, NULL));

  theriac_optimization* result = NULL;
  options.validate = false;
  seen.functions = 0;
  OK(theriac_optimize(seen.module, "dce,flag<flags=nsw>,dce", &options, &result));
  CHECK(seen.functions == 3 && strstr(result->log, "After flag on twice") &&
        prints(seen.module, "add nsw i8"));
  CHECK(result->remark_count == 1 && strcmp(result->remarks[0].message, "set the flags") == 0);
  CHECK(result->statistic_count == 1 && result->statistics[0].total == 3);
  theriac_free(result);
  options.validate = true;
  OK(theriac_optimize(seen.module, "flag", &options, &result));
  CHECK(result->proved == 1 && result->undecided == 0);
  theriac_free(result);

  FAILS(THERIAC_PASS_FAILED, "'give-up' failed: no luck",
        theriac_optimize(seen.module, "give-up", &options, NULL));
  CHECK(!prints(seen.module, "store"));
  FAILS(THERIAC_SYSTEM, "cannot load the plugin", theriac_load_plugin(options.registry, "nonexistent.so"));
  OK(theriac_dispose_registry(options.registry));
  FAILS(THERIAC_STALE, "registry", theriac_optimize(seen.module, "flag", &options, NULL));
  FAILS(THERIAC_MISUSE, "did you mean 'gvn'", theriac_optimize(seen.module, "gvm", NULL, NULL));
  OK(theriac_dispose(seen.module));
}

void test_proving_and_running(void) {
  theriac_module before = parsed(sample_ir);
  theriac_module after = NULL;
  theriac_proof* proof = NULL;
  OK(theriac_copy(before, &after));
  theriac_value twice = global_named(after, "twice");
  OK(theriac_optimize(after, "instcombine", NULL, NULL));
  OK(theriac_prove_functions(global_named(before, "twice"), twice, NULL, &proof));
  CHECK(strcmp(proof->verdict, "proved") == 0);
  theriac_free(proof);
  OK(theriac_set_operand(instruction_like(twice, "ret"), 0, number(after, "i8", 0)));
  OK(theriac_prove(before, after, NULL, &proof));
  CHECK(strcmp(proof->verdict, "wrong") == 0 && strstr(proof->text, "@twice: wrong") &&
        strstr(proof->json, "\"inputs\""));
  theriac_free(proof);

  theriac_ending* ending = NULL;
  OK(theriac_run(global_named(before, "divide"), (const char*[]){"12", "4", NULL}, NULL, &ending));
  CHECK(strcmp(ending->kind, "returned") == 0 && strcmp(ending->result, "i8 3") == 0);
  theriac_free(ending);
  OK(theriac_run(global_named(before, "divide"), (const char*[]){"12", "0", NULL}, NULL, &ending));
  CHECK(strcmp(ending->kind, "undefined") == 0 && strstr(ending->report, "sample.ll:24"));
  theriac_free(ending);
  OK(theriac_dispose(before));
  OK(theriac_dispose(after));
}
