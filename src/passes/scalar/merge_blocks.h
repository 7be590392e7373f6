#pragma once

namespace theriac {

class PassContext;

void run_merge_blocks(PassContext& context);

}  // namespace theriac
