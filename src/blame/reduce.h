// Makes a function smaller while a pass still changes it wrongly, by delta debugging (Zeller and Hildebrandt,
// 2002). The edits need not keep the function's meaning, since the pass and the prover see each result anew.
#pragma once

#include <string>

#include "base/function_ref.h"

namespace theriac::blame {

// `is_interesting` gets the text of a valid module, and must accept the given one. It is asked at most
// `tries` times.
std::string reduced(std::string module, const std::string& function,
                    FunctionRef<bool(const std::string&)> is_interesting, size_t tries);

}  // namespace theriac::blame
