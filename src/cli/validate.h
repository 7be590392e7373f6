// What `prove` and `opt --validate` share.
#pragma once

#include <string_view>

#include "cli/options.h"
#include "ir/function.h"
#include "refine/report.h"

namespace theriac {

// --timeout, --unroll and --no-undef-input.
void add_proof_options(OptionParser& parser, refine::Options& options);

// Checks each change that a pass makes to a function.
class Validator {
 public:
  // Its message is the verdict in full.
  class Miscompile : public std::runtime_error {
   public:
    using std::runtime_error::runtime_error;
  };

  struct Finding {
    refine::Verdict::Kind kind = refine::Verdict::Kind::kUndecided;
    std::string text;
  };

  Validator(const SourceFile& source, const refine::Options& options) : source_(source), options_(options) {}

  Finding judge(std::string_view pass, const Function& before, const Function& after);
  // The same, but throws Miscompile.
  void check(std::string_view pass, const Function& before, const Function& after);
  const refine::Tally& tally() const { return tally_; }

 private:
  const SourceFile& source_;
  const refine::Options& options_;
  refine::Tally tally_;
};

}  // namespace theriac
