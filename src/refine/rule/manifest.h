// A record of the rules that have been proved, so that only new and changed ones need the solver.
// Each line has a fingerprint, the name of the rule, and its verdict.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "refine/verdict.h"

namespace theriac::refine {

class Manifest {
 public:
  // A file that does not exist is empty. Throws SystemError.
  explicit Manifest(std::string path);

  std::optional<Verdict> find(const std::string& fingerprint) const;
  // Keeps the verdict only if the rule holds, without a warning.
  void record(const std::string& fingerprint, const std::string& name, const Verdict& verdict);
  // Writes what was recorded, if the file says something else. Earlier lines stay unless the run was
  // complete.
  void save(bool is_complete) const;

 private:
  std::string path_;
  std::string old_text_;
  std::map<std::string, std::string> old_lines_;  // by fingerprint
  std::map<std::string, std::string> lines_;
};

}  // namespace theriac::refine
