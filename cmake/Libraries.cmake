find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Static archives where they exist: the optimizer starts once per source file, so loading time counts.
function(import_library name)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endfunction()

import_library(gmp)
import_library(mpfr)
target_link_libraries(mpfr INTERFACE gmp)
