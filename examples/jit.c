// Optimizes IR from memory to memory, as a JIT compiler would before it generates code.
#include <stdio.h>
#include <string.h>
#include <theriac.h>

int main(void) {
  const char* ir =
      "define i32 @triple(i32 %x) {\n"
      "  %slot = alloca i32\n"
      "  store i32 %x, ptr %slot\n"
      "  %loaded = load i32, ptr %slot\n"
      "  %sum = add i32 %loaded, 0\n"
      "  %result = mul i32 %sum, 3\n"
      "  ret i32 %result\n"
      "}\n";
  theriac_module module = NULL;
  char* text = NULL;
  const bool failed = theriac_parse(ir, strlen(ir), "jit", &module) ||
                      theriac_optimize(module, "O2", NULL, NULL) || theriac_write(module, NULL, &text, NULL);
  fputs(failed ? theriac_last_error()->text : text, failed ? stderr : stdout);
  theriac_free(text);
  theriac_dispose(module);
  return failed;
}
