#pragma once

#include "passes/pass.h"

namespace theriac::inlining {

// Inlines a direct call, whatever it costs. The caller of this must have checked that the body can be copied.
void inline_call(PassContext& context, InstId call);

}  // namespace theriac::inlining
