// How to start cargo and rustc, so that theriac optimizes what they compile. Each function may throw
// SystemError.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace theriac::cargo {

using Words = std::vector<std::string>;

struct Launch {
  Words command;
  std::vector<std::pair<std::string, std::string>> variables;  // to add to the environment
  std::optional<std::string> note;                             // for the user
};

// Removes each `--rules=FILE` that is not meant for the user's program, and returns the paths.
Words take_rule_files(Words& arguments);

// Cargo with these arguments, theriac as its wrapper of rustc, and a target folder of its own.
Launch launch_cargo(const Words& arguments);

// The command that Cargo hands to a wrapper, with the hook if there is something that theriac can optimize.
Launch launch_rustc(const Words& command);

// Differs between any two builds of theriac, and with the user's rules.
std::string fingerprint();

}  // namespace theriac::cargo
