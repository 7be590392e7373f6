find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Programs take static archives where they exist: the optimizer starts once per source file, so loading time
# counts. Those archives cannot go into a shared object.
function(import_library name)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  find_library(${name}_SHARED_LIBRARY NAMES ${name} REQUIRED)
  add_library(${name} INTERFACE)
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  target_link_libraries(${name} INTERFACE $<IF:${is_program},${${name}_LIBRARY},${${name}_SHARED_LIBRARY}>)
endfunction()

import_library(gmp)
import_library(mpfr)
target_link_libraries(mpfr INTERFACE gmp)

# Only its header is compiled in. The prover loads the library when it runs: see src/refine/smt/solver.h.
find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
add_library(z3 INTERFACE)
target_include_directories(z3 SYSTEM INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(z3 INTERFACE ${CMAKE_DL_LIBS})
set_source_files_properties(src/refine/smt/solver.cpp PROPERTIES COMPILE_DEFINITIONS THERIAC_Z3_LIBRARY="${Z3_LIBRARY}")
