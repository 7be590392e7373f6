#include "check.h"

void test_reading_and_writing(void) {
  theriac_module module = parsed(sample_ir);
  theriac_module again = NULL;
  char* bytes = NULL;
  size_t size = 0;
  OK(theriac_write(module, &(theriac_write_options){.bitcode = true}, &bytes, &size));
  CHECK(memcmp(bytes, "BC", 2) == 0);
  OK(theriac_parse(bytes, size, NULL, &again));
  CHECK(prints(again, "%product = mul nsw i32 %value, %by"));
  OK(theriac_dispose(again));
  CHECK(theriac_parse(bytes, size / 2, NULL, &again) == THERIAC_BAD_INPUT && again == NULL);
  theriac_free(bytes);

  theriac_module_info* info = NULL;
  OK(theriac_describe_module(module, &info));
  CHECK(strcmp(info->name, "sample.ll") == 0);
  theriac_free(info);
  FAILS(THERIAC_MISUSE, "only LLVM 15",
        theriac_write(module, &(theriac_write_options){.llvm_version = 3}, &bytes, NULL));
  FAILS(THERIAC_SYSTEM, "/nonexistent", theriac_write_file(module, NULL, "/nonexistent/out.ll"));
  FAILS(THERIAC_SYSTEM, "/nonexistent", theriac_load("/nonexistent/in.ll", NULL, &again));
  OK(theriac_dispose(module));

  const char* bad = "define i32 @f() {\n  ret i32 %missing\n}\n";
  FAILS(THERIAC_BAD_INPUT, "bad.ll:2:11: error", theriac_parse(bad, strlen(bad), "bad.ll", &module));
  const theriac_place place = theriac_last_error()->place;
  CHECK(strcmp(place.file, "bad.ll") == 0 && place.line == 2 && place.column == 11);
}

void test_walking(void) {
  theriac_module module = parsed(sample_ir);
  theriac_value scale = global_named(module, "scale");
  theriac_value product = instruction_like(scale, "%product");
  theriac_value* values = NULL;
  OK(theriac_globals(module, &values));
  CHECK(values[1] == scale && values[4] == NULL);
  theriac_free(values);
  OK(theriac_operands(product, &values));
  CHECK(values[0] == instruction_like(scale, "%value") && values[2] == NULL);
  theriac_free(values);
  OK(theriac_users(product, &values));
  CHECK(values[0] == instruction_like(scale, "store") && values[1] == NULL);
  theriac_free(values);

  theriac_instruction_info* instruction = NULL;
  OK(theriac_describe_instruction(product, &instruction));
  CHECK(strcmp(instruction->flags, "nsw") == 0 && instruction->is_speculatable && !instruction->reads_memory);
  theriac_free(instruction);

  theriac_global_info* global = NULL;
  theriac_constant_info* constant = NULL;
  OK(theriac_describe_global(global_named(module, "total"), &global));
  OK(theriac_describe_constant(global->initializer, &constant));
  CHECK(constant->has_integer && constant->integer == 7 && global->initializer == number(module, "i32", 7));
  theriac_free(constant);
  theriac_free(global);

  theriac_type_info* type = NULL;
  OK(theriac_describe_type(type_named(module, "{ i8, i32 }"), &type));
  CHECK(type->size == 8 && type->members[1] == type_named(module, "i32") && type->members[2] == NULL);
  theriac_free(type);
  OK(theriac_dispose(module));
}

static void check_loop(theriac_value scale) {
  theriac_loop loop = NULL;
  theriac_loop_info* info = NULL;
  OK(theriac_loop_of(block_at(scale, 1), &loop));
  OK(theriac_describe_loop(loop, &info));
  theriac_block preheader = NULL;
  OK(theriac_loop_preheader(loop, &preheader));
  CHECK(info->body == block_at(scale, 1) && preheader == block_at(scale, 0) && info->depth == 1);
  CHECK(info->exit_count == 1 && info->exits[0].to == block_at(scale, 2) && info->exits[0].position == 1);
  theriac_free(info);

  theriac_trip_count_info* trips = NULL;
  OK(theriac_trip_count(loop, &trips));
  CHECK(trips->is_constant && trips->constant == 10 && trips->is_exact);
  CHECK(strcmp(trips->tree.op, "number") == 0 && trips->conditions[0] == NULL);
  theriac_free(trips);

  theriac_induction_variable* variables = NULL;
  size_t count = 0;
  OK(theriac_induction_variables(loop, &variables, &count));
  CHECK(count == 1 && variables[0].value == instruction_like(scale, "%i") &&
        strcmp(variables[0].step, "1") == 0);
  theriac_free(variables);

  theriac_dependences_info* dependences = NULL;
  OK(theriac_dependences(loop, &dependences));
  const theriac_dependence first = dependences->list[0];
  CHECK(strcmp(dependences->verdict, "dependent") == 0 && strcmp(first.kind, "flow") == 0 &&
        first.distance == 2);
  CHECK(first.source == instruction_like(scale, "store") && first.sink == instruction_like(scale, "%value"));
  theriac_free(dependences);
}

static void check_memory(theriac_value scale) {
  theriac_value store = instruction_like(scale, "store");
  theriac_value factor = instruction_like(scale, "%by");
  theriac_hoisting_info* hoisting = NULL;
  OK(theriac_hoisting(factor, NULL, &hoisting));
  CHECK(!hoisting->can_hoist && hoisting->writers[0] == store && hoisting->writers[1] == NULL);
  theriac_free(hoisting);

  theriac_alias_result alias = THERIAC_MUST_ALIAS;
  OK(theriac_alias(instruction_like(scale, "%value"), store, &alias));
  CHECK(alias == THERIAC_NO_ALIAS);
  OK(theriac_alias(factor, store, &alias));
  CHECK(alias == THERIAC_MAY_ALIAS);

  theriac_access access = NULL;
  theriac_access phi = NULL;
  theriac_access_info* info = NULL;
  char* text = NULL;
  OK(theriac_access_of(factor, &access));
  OK(theriac_memory_phi(block_at(scale, 1), &phi));
  OK(theriac_describe_access(access, &info));
  CHECK(info->clobber == phi && strcmp(info->kind, "use") == 0);
  theriac_free(info);
  OK(theriac_access_text(phi, &text));
  CHECK(equals(text, "2 = MemoryPhi({entry,liveOnEntry},{loop,1})"));

  theriac_writer* writers = NULL;
  size_t count = 0;
  bool is_complete = false;
  OK(theriac_reaching_writers(factor, &writers, &count, &is_complete));
  CHECK(count == 2 && is_complete && writers[0].instruction == NULL && writers[1].instruction == store);
  theriac_free(writers);
}

void test_analyses(void) {
  theriac_module module = parsed(sample_ir);
  theriac_value scale = global_named(module, "scale");
  bool holds = false;
  OK(theriac_dominates(block_at(scale, 1), block_at(scale, 2), &holds));
  CHECK(holds);
  OK(theriac_post_dominates(block_at(scale, 1), block_at(scale, 2), &holds));
  CHECK(!holds);
  theriac_edge* edges = NULL;
  size_t count = 0;
  OK(theriac_control_dependences(block_at(scale, 1), &edges, &count));
  CHECK(count == 1 && edges[0].from == block_at(scale, 1) && edges[0].position == 0);
  theriac_free(edges);
  check_loop(scale);
  check_memory(scale);
  OK(theriac_dispose(module));
}
