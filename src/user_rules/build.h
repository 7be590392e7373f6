// A user's rules in a build, where they reach the optimizer through the environment of clang or rustc.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "user_rules/session.h"

namespace theriac::user_rules {

// The paths of the files, one to a line.
inline constexpr const char* kRulesVariable = "THERIAC_RULES";
// The program that proves them, if it is not the `theriac` on the PATH.
inline constexpr const char* kProverVariable = "THERIAC_RULES_PROVER";
// The seconds that one proof may take.
inline constexpr const char* kTimeoutVariable = "THERIAC_RULES_TIMEOUT";

std::vector<std::string> paths_in_environment();

// Throws SystemError.
std::vector<SourceFile> open_rule_files(const std::vector<std::string>& paths);

// Changes with the contents of the files that the environment names. Empty if it names none.
std::string digest_of_rules();

// Null if the environment names no files. Throws SystemError and RefusedRules.
std::shared_ptr<const RuleSet> rules_in_environment();

}  // namespace theriac::user_rules
