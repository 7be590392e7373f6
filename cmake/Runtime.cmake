# Embeds the source of the C++ runtime that `theriac run` interprets: see src/loader/cxx_runtime.h.
set(runtime_rows "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/extraction.h)
file(READ ${PROJECT_SOURCE_DIR}/runtime/extraction.h extraction_header)
string(REPLACE "#pragma once" "" extraction_header "${extraction_header}")

# The files of a unit are compiled together, so that their headers are parsed once.
function(add_runtime_unit name standard)
  set(source "")
  set(paths "")
  foreach(stem IN LISTS ARGN)
    set(path ${PROJECT_SOURCE_DIR}/runtime/${stem}.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    # Clang gets the unit on its standard input, and so cannot look for the runtime's own header.
    string(REPLACE "#include \"extraction.h\"" "${extraction_header}" text "${text}")
    string(APPEND source "#line 1 \"${stem}.cpp\"\n${text}")
    list(APPEND paths ${path})
  endforeach()
  string(APPEND runtime_rows "{\"${name}\", \"gnu++${standard}\", R\"runtime(${source})runtime\"},\n")
  set(runtime_rows "${runtime_rows}" PARENT_SCOPE)
  # Nothing builds this target. It tells clang-tidy and editors how the files are compiled.
  add_library(theriac_runtime_${name} OBJECT EXCLUDE_FROM_ALL ${paths})
  set_target_properties(theriac_runtime_${name} PROPERTIES CXX_STANDARD ${standard} CXX_EXTENSIONS ON)
  target_compile_options(theriac_runtime_${name} PRIVATE -fno-access-control)
endfunction()

add_runtime_unit(support 17 type_info exceptions errors tree list strings)
add_runtime_unit(streams 17 locale characters numbers ios_base extraction streams standard_streams)
add_runtime_unit(buffers 20 string_streams file_streams)
add_runtime_unit(system 17 threads futures clocks placeholders regex)
add_runtime_unit(extras 17 calendar complex wide_strings memory_resources)
add_runtime_unit(wide 20 wide_facets wide_streams)

file(CONFIGURE OUTPUT runtime_units.cpp @ONLY CONTENT [[
#include "loader/cxx_runtime.h"

std::span<const theriac::loader::RuntimeUnit> theriac::loader::runtime_units() {
  static const RuntimeUnit kUnits[] = {@runtime_rows@};
  return kUnits;
}
]])
target_sources(theriac_loader PRIVATE ${PROJECT_BINARY_DIR}/runtime_units.cpp)
