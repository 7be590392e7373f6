// Makes an input that shows a fault easier to read: separate objects, short runs and small numbers.
#pragma once

#include "base/function_ref.h"
#include "refine/concrete/generator.h"

namespace theriac::refine::concrete {

// `retry` gives the completed input if a changed one still shows a fault. It is asked until `has_time` fails.
Draft shrunk(Draft draft, Generator& generator, FunctionRef<std::optional<Draft>(Draft)> retry,
             FunctionRef<bool()> has_time);

}  // namespace theriac::refine::concrete
