#pragma once

#include <functional>
#include <string_view>

namespace theriac::driver {

// What the driver needs from the program that runs it.
struct Host {
  std::function<void(std::string_view)> print_output;
  std::function<void(std::string_view)> print_message;
  // Whether the user has asked the program to end. The driver then starts no more jobs, and cleans up.
  std::function<bool()> is_interrupted;
  bool shows_color = false;  // in messages
};

}  // namespace theriac::driver
