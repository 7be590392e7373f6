// A pass that turns `add %x, %x` into `mul %x, 2`.
#include <string.h>
#include <theriac.h>

static theriac_status rewrite(theriac_value instruction) {
  const char* opcode = NULL;
  theriac_value* operands = NULL;
  theriac_status status = theriac_opcode(instruction, &opcode);
  if (status || strcmp(opcode, "add") != 0) return status;
  status = theriac_operands(instruction, &operands);
  if (!status && operands[0] == operands[1]) {
    theriac_type type = NULL;
    theriac_value product = NULL;
    if (theriac_type_of(instruction, &type) || theriac_integer(type, 2, &operands[1]) ||
        theriac_insert(instruction, "mul", NULL, operands, 2, &product) ||
        theriac_add_remark(instruction, false, "Doubled", "a sum became a product") ||
        theriac_replace(instruction, product))
      status = THERIAC_PASS_FAILED;
  }
  theriac_free(operands);
  return status;
}

static theriac_status run(theriac_value function, void* data) {
  (void)data;
  theriac_block* blocks = NULL;
  theriac_status status = theriac_blocks(function, &blocks);
  for (size_t i = 0; !status && blocks[i]; ++i) {
    theriac_value* instructions = NULL;
    status = theriac_instructions(blocks[i], &instructions);
    for (size_t j = 0; !status && instructions[j]; ++j) status = rewrite(instructions[j]);
    theriac_free(instructions);
  }
  theriac_free(blocks);
  return status;
}

theriac_status theriac_plugin(theriac_registry registry) {
  return theriac_add_pass(registry, &(theriac_pass){.name = "double", .on_function = run});
}
