// Prints the body and the trip count of each loop in a file.
#include <stdio.h>
#include <stdlib.h>
#include <theriac.h>

static void check(theriac_status status) {
  if (status == THERIAC_OK) return;
  fputs(theriac_last_error()->text, stderr);
  exit(1);
}

static void print_loop(theriac_loop loop) {
  theriac_loop_info* info = NULL;
  theriac_trip_count_info* trips = NULL;
  char* body = NULL;
  check(theriac_describe_loop(loop, &info));
  check(theriac_trip_count(loop, &trips));
  check(theriac_block_label(info->body, &body));
  printf("line %u: body %s, trip count %s\n", info->place.line, body, trips ? trips->formula : "unknown");
  theriac_free(body);
  theriac_free(trips);
  theriac_free(info);
}

int main(int argc, char** argv) {
  theriac_module module = NULL;
  theriac_value* globals = NULL;
  check(theriac_load(argc > 1 ? argv[1] : "-", NULL, &module));
  check(theriac_globals(module, &globals));
  for (theriac_value* global = globals; *global; ++global) {
    theriac_value_kind kind;
    theriac_loop* loops = NULL;
    check(theriac_kind_of(*global, &kind));
    if (kind != THERIAC_FUNCTION) continue;
    check(theriac_loops(*global, &loops));
    for (theriac_loop* loop = loops; *loop; ++loop) print_loop(*loop);
    theriac_free(loops);
  }
  theriac_free(globals);
  return theriac_dispose(module);
}
