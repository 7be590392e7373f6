// What the tests of the C interface share.
#ifndef THERIAC_TESTS_CHECK_H
#define THERIAC_TESTS_CHECK_H

#include <string.h>
#include <theriac.h>

void check_that(bool holds, const char* what, const char* file, int line);

#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == THERIAC_OK)
#define FAILS(wanted, words, call)                                        \
  CHECK((call) == (wanted) && theriac_last_error()->status == (wanted) && \
        strstr(theriac_last_error()->text, words))

// A loop that scales an array, and a few small functions.
extern const char* const sample_ir;

theriac_module parsed(const char* ir);
theriac_value global_named(theriac_module module, const char* name);
theriac_block block_at(theriac_value function, size_t position);
// The instruction whose text begins with this.
theriac_value instruction_like(theriac_value function, const char* start);
theriac_type type_named(theriac_module module, const char* text);
theriac_value number(theriac_module module, const char* type, int64_t value);
// Whether the text of the module holds the words. The text must also be readable.
bool prints(theriac_module module, const char* words);
// Frees the text.
bool equals(char* text, const char* wanted);

void test_reading_and_writing(void);
void test_walking(void);
void test_analyses(void);
void test_editing(void);
void test_passes(void);
void test_proving_and_running(void);
void test_misuse(void);
void test_the_host_is_left_alone(void);

#endif
