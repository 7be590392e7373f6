#pragma once

#include <cstddef>

#include "explain/report_printer.h"

namespace theriac {

class Forecast;

struct ReportOptions {
  // Says what -O2 would do with the module. Without one, the reports leave that out.
  const Forecast* forecast = nullptr;
  LocalNumbers numbers = LocalNumbers::kRenumbered;
  // The most writers of an access, and dependences of a loop, that are listed. The rest are counted.
  size_t max_listed = 12;
};

}  // namespace theriac
