#include "check.h"

#include <stdio.h>
#include <stdlib.h>

const char* const sample_ir =
    "@total = global i32 7\n"
    "define void @scale(ptr %values, ptr %factor) {\n"
    "entry:\n"
    "  br label %loop\n"
    "loop:\n"
    "  %i = phi i64 [ 0, %entry ], [ %next, %loop ]\n"
    "  %address = getelementptr inbounds i32, ptr %values, i64 %i\n"
    "  %value = load i32, ptr %address\n"
    "  %by = load i32, ptr %factor\n"
    "  %product = mul nsw i32 %value, %by\n"
    "  %later = getelementptr inbounds i32, ptr %address, i64 2\n"
    "  store i32 %product, ptr %later\n"
    "  %next = add nuw i64 %i, 1\n"
    "  %goes_on = icmp ult i64 %next, 10\n"
    "  br i1 %goes_on, label %loop, label %exit\n"
    "exit:\n"
    "  ret void\n"
    "}\n"
    "define i8 @twice(i8 noundef %x) {\n"
    "  %sum = add i8 %x, %x\n"
    "  ret i8 %sum\n"
    "}\n"
    "define i8 @divide(i8 %x, i8 %y) {\n"
    "  %quotient = udiv i8 %x, %y\n"
    "  ret i8 %quotient\n"
    "}\n";

void check_that(bool holds, const char* what, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: error: %s\nthe last error was: %s\n", file, line, what, theriac_last_error()->text);
  _Exit(1);
}

theriac_module parsed(const char* ir) {
  theriac_module module = NULL;
  OK(theriac_parse(ir, strlen(ir), "sample.ll", &module));
  return module;
}

theriac_value global_named(theriac_module module, const char* name) {
  theriac_value global = NULL;
  OK(theriac_find(module, name, &global));
  CHECK(global != NULL);
  return global;
}

theriac_block block_at(theriac_value function, size_t position) {
  theriac_block* blocks = NULL;
  OK(theriac_blocks(function, &blocks));
  theriac_block block = blocks[position];
  theriac_free(blocks);
  return block;
}

theriac_value instruction_like(theriac_value function, const char* start) {
  theriac_value found = NULL;
  for (size_t i = 0; !found && block_at(function, i); ++i) {
    theriac_value* instructions = NULL;
    OK(theriac_instructions(block_at(function, i), &instructions));
    for (theriac_value* instruction = instructions; !found && *instruction; ++instruction) {
      char* text = NULL;
      OK(theriac_text_of(*instruction, &text));
      if (strncmp(text, start, strlen(start)) == 0) found = *instruction;
      theriac_free(text);
    }
    theriac_free(instructions);
  }
  CHECK(found != NULL);
  return found;
}

theriac_type type_named(theriac_module module, const char* text) {
  theriac_type type = NULL;
  OK(theriac_parse_type(module, text, &type));
  return type;
}

theriac_value number(theriac_module module, const char* type, int64_t value) {
  theriac_value constant = NULL;
  OK(theriac_integer(type_named(module, type), value, &constant));
  return constant;
}

bool prints(theriac_module module, const char* words) {
  char* text = NULL;
  OK(theriac_write(module, NULL, &text, NULL));
  OK(theriac_dispose(parsed(text)));
  const bool is_there = strstr(text, words) != NULL;
  theriac_free(text);
  return is_there;
}

bool equals(char* text, const char* wanted) {
  const bool is_equal = strcmp(text, wanted) == 0;
  theriac_free(text);
  return is_equal;
}

int main(void) {
  test_reading_and_writing();
  test_walking();
  test_analyses();
  test_editing();
  test_passes();
  test_proving_and_running();
  test_misuse();
  test_the_host_is_left_alone();
  puts("The C interface passes its tests.");
  return 0;
}
