#pragma once

#include <string_view>
#include <vector>

#include "rules/rule.h"

namespace theriac::rules {

// Reads and type-checks every rule of a file. A family gives one rule per member. Throws InputError.
std::vector<Rule> parse_rules(std::string_view text);

}  // namespace theriac::rules
