cmake_minimum_required(VERSION 3.25)
project(theriac VERSION 0.1.0 LANGUAGES CXX)

option(THERIAC_TESTS "Build the tests" ON)
option(THERIAC_SANITIZE "Build with assertions, AddressSanitizer and UBSan" OFF)

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
include(cmake/Libraries.cmake)
include(cmake/Precompiled.cmake)

# The architecture: each folder under src/, and the folders and libraries that it may use.
add_layer(base USES Boost::headers fmt::fmt-header-only Threads::Threads mpfr gmp)
add_layer(ir USES base)
add_layer(text USES ir)
add_layer(semantics USES ir)
add_layer(cfg USES ir)
add_layer(verify USES cfg)
add_layer(analysis USES cfg semantics)
add_layer(rules USES semantics)
add_layer(refine USES cfg rules text verify z3 nlohmann_json::nlohmann_json)
add_layer(interp USES semantics text)
add_layer(passes USES analysis)
add_layer(explain USES passes text nlohmann_json::nlohmann_json)
add_layer(pipeline USES explain verify)
add_layer(cli USES interp pipeline refine)

include(cmake/Rules.cmake)

add_executable(theriac src/cli/main.cpp)
target_link_libraries(theriac PRIVATE theriac_cli)
target_compile_definitions(theriac PRIVATE THERIAC_VERSION="${PROJECT_VERSION}")
if(NOT THERIAC_SANITIZE)
  # The optimizer starts once per source file, so loading time counts.
  target_link_options(theriac PRIVATE -static-libstdc++ -static-libgcc)
endif()

if(THERIAC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
