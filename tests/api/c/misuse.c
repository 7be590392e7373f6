#include "check.h"

// Makes every query and a few edits with one handle in each role. Returns how many have succeeded.
static int try_everything(void* handle, theriac_value other) {
  int successes = 0;
  void* result = NULL;
  size_t count = 0;
  bool truth = false;
  theriac_value value = NULL;
  theriac_block block = NULL;
  theriac_loop loop = NULL;
  theriac_access access = NULL;
  theriac_type type = NULL;
  theriac_alias_result alias = THERIAC_NO_ALIAS;
#define PLAIN(call) successes += (call) == THERIAC_OK
#define OWNED(function, ...)                                          \
  result = &count;                                                    \
  PLAIN(function(handle, (void*)&result __VA_OPT__(, ) __VA_ARGS__)); \
  theriac_free(result)
  OWNED(theriac_describe_module);
  OWNED(theriac_globals);
  OWNED(theriac_describe_type);
  OWNED(theriac_describe_constant);
  OWNED(theriac_describe_global);
  OWNED(theriac_describe_instruction);
  OWNED(theriac_describe_loop);
  OWNED(theriac_describe_access);
  OWNED(theriac_name_of);
  OWNED(theriac_label_of);
  OWNED(theriac_text_of);
  OWNED(theriac_operands);
  OWNED(theriac_users);
  OWNED(theriac_arguments);
  OWNED(theriac_blocks);
  OWNED(theriac_loops);
  OWNED(theriac_block_name);
  OWNED(theriac_block_label);
  OWNED(theriac_instructions);
  OWNED(theriac_successors);
  OWNED(theriac_predecessors);
  OWNED(theriac_dominance_frontier);
  OWNED(theriac_trip_count);
  OWNED(theriac_access_text);
  OWNED(theriac_control_dependences, &count);
  OWNED(theriac_induction_variables, &count);
  OWNED(theriac_dependences);
  OWNED(theriac_reaching_writers, &count, &truth);
  PLAIN(theriac_type_of(handle, &type));
  PLAIN(theriac_next(handle, &value));
  PLAIN(theriac_function_of(handle, &value));
  PLAIN(theriac_terminator(handle, &value));
  PLAIN(theriac_insertion_point(handle, &value));
  PLAIN(theriac_immediate_dominator(handle, &block));
  PLAIN(theriac_immediate_post_dominator(handle, &block));
  PLAIN(theriac_dominates(handle, handle, &truth));
  PLAIN(theriac_instruction_dominates(other, handle, &truth));
  PLAIN(theriac_entry_block(handle, &block));
  PLAIN(theriac_loop_preheader(handle, &block));
  PLAIN(theriac_loop_parent(handle, &loop));
  PLAIN(theriac_loop_of(handle, &loop));
  PLAIN(theriac_access_of(handle, &access));
  PLAIN(theriac_memory_phi(handle, &access));
  PLAIN(theriac_has_attribute(handle, "noalias", &truth));
  PLAIN(theriac_is_available(handle, other, &truth));
  PLAIN(theriac_alias(other, handle, &alias));
  PLAIN(theriac_integer(handle, 1, &value));
  PLAIN(theriac_real(handle, 1, &value));
  PLAIN(theriac_parse_constant(handle, "poison", &value));
  PLAIN(theriac_declare("declared", handle, &value));
  PLAIN(theriac_add_variable("added", handle, false, true, &value));
  PLAIN(theriac_insert(other, "alloca", handle, NULL, 0, NULL));
  PLAIN(theriac_insert(other, "freeze", NULL, (theriac_value[]){handle}, 1, NULL));
  PLAIN(theriac_insert_call(other, handle, NULL, 0, NULL));
  PLAIN(theriac_insert_copy(other, handle, NULL));
  PLAIN(theriac_set_operand(other, 0, handle));
  PLAIN(theriac_move(handle, other));
  return successes;
}

static void* with_bits(void* handle, uint64_t flipped) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle is garbled on purpose
  return (void*)((uint64_t)handle ^ flipped);
}

void test_misuse(void) {
  enum { kKinds = 7 };
  theriac_module module = parsed(sample_ir);
  theriac_module other_module = parsed(sample_ir);
  theriac_value scale = global_named(module, "scale");
  theriac_value store = instruction_like(scale, "store");
  theriac_value other_store = instruction_like(global_named(other_module, "scale"), "store");
  theriac_loop loop = NULL;
  theriac_access access = NULL;
  OK(theriac_loop_of(block_at(scale, 1), &loop));
  OK(theriac_access_of(store, &access));
  void* handles[kKinds] = {store, block_at(scale, 1), loop, access, scale, type_named(module, "i32"), module};

  FAILS(THERIAC_MISUSE, "is NULL", theriac_globals(module, NULL));
  FAILS(THERIAC_MISUSE, "is NULL", theriac_optimize(module, NULL, NULL, NULL));
  FAILS(THERIAC_MISUSE, "is NULL", theriac_insert(store, "add", NULL, NULL, 2, NULL));
  FAILS(THERIAC_MISUSE, "reserved",
        theriac_optimize(module, "O2", &(theriac_optimize_options){.reserved = {1}}, NULL));
  FAILS(THERIAC_MISUSE, "not an instruction", theriac_erase(scale));
  FAILS(THERIAC_MISUSE, "not the handle of a value", theriac_erase(handles[1]));
  FAILS(THERIAC_MISUSE, "different modules", theriac_move(store, other_store));
  FAILS(THERIAC_MISUSE, "different functions",
        theriac_move(store, instruction_like(global_named(module, "twice"), "ret")));
  FAILS(THERIAC_MISUSE, "no operand 2", theriac_set_operand(store, 2, store));
  FAILS(THERIAC_MISUSE, "none is running", theriac_count(module, "things", 1));
  CHECK(try_everything(NULL, store) == 0);

  // A garbled handle may well name something else. It must only do no harm.
  for (int kind = 0; kind < kKinds; ++kind) {
    CHECK(try_everything(handles[kind], store) > 0);
    for (int bit = 0; bit < 64; ++bit) try_everything(with_bits(handles[kind], UINT64_C(1) << bit), store);
  }
  CHECK(prints(module, "@scale"));

  OK(theriac_optimize(module, "O2", NULL, NULL));
  for (int kind = 0; kind < 4; ++kind) CHECK(try_everything(handles[kind], other_store) == 0);
  CHECK(try_everything(scale, other_store) > 0);
  OK(theriac_dispose(module));
  for (int kind = 0; kind < kKinds; ++kind) CHECK(try_everything(handles[kind], other_store) == 0);
  FAILS(THERIAC_STALE, "disposed of", theriac_dispose(module));
  OK(theriac_dispose(NULL));
  OK(theriac_dispose(other_module));
}
