#include "cli/dispatch.h"

int main(int argc, char** argv) { return theriac::run_command_line({argv, argv + argc}); }
