// The result of a call that stays, if the callee's body gives it away.
#pragma once

#include "ir/call.h"
#include "passes/pass.h"

namespace theriac::inlining {

// The constant or the argument that the callee always returns, or none. This works only in a bottom-up round.
Value known_result(const PassContext& context, const CallRef& call);

}  // namespace theriac::inlining
