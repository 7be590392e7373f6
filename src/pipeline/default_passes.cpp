// The standard pipelines.
#include "pipeline/pipeline.h"

namespace theriac {

std::vector<std::string_view> default_passes(unsigned level) {
  if (level == 0) return {};
  return {"lower-expect", "dce", "globaldce"};
}

}  // namespace theriac
