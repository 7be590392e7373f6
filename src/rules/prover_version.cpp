// cmake/Rules.cmake computes the hash. It changes often, so this file is compiled by itself.
#include "rules/question.h"

namespace theriac::rules {

std::string_view prover_version() { return THERIAC_PROVER_HASH; }

}  // namespace theriac::rules
