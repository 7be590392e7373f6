// One change of a module, as two texts: the prover's verdict on it, and the `@src`/`@tgt` pair that shows it.
#pragma once

#include <optional>
#include <string>

#include "ir/module.h"
#include "refine/verdict.h"

namespace theriac::blame {

struct Change {
  std::string before;
  std::string after;
};

struct Judgement {
  std::string function;  // without the `@`
  refine::Verdict::Kind kind;
};

// The worst verdict on a function that has changed, or only on the named one, which must then be right for
// all arguments even if it is internal. Nothing if none has.
std::optional<Judgement> judge(const Change& change, const refine::Options& options,
                               const std::string& only = {});

// The function and what it refers to, without debug information. Other functions are only declared, unless
// the bodies of its callees are wanted.
std::string extracted(const std::string& module, const std::string& function, bool keeps_callees);

// One module with the function as `@src` before the change and as `@tgt` after it. Nothing if a side lacks
// it.
std::optional<std::string> as_pair(const Change& change, const std::string& function);

std::unique_ptr<Module> read_text(const std::string& text);

}  // namespace theriac::blame
