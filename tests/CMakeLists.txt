find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
# The cases are input for the tests.
list(FILTER test_sources EXCLUDE REGEX "/tests/cases/")
add_executable(theriac_tests ${test_sources})
unite_folders(theriac_tests ${test_sources})
target_include_directories(theriac_tests PRIVATE .)
# GoogleTest's macros take far longer to optimize than to run.
target_compile_options(theriac_tests PRIVATE -O0 -fno-lto)
target_precompile_headers(theriac_tests PRIVATE <gtest/gtest.h> ${common_headers})
target_link_libraries(theriac_tests PRIVATE theriac_cli theriac_rules GTest::gtest)
target_compile_definitions(theriac_tests PRIVATE THERIAC_BINARY="$<TARGET_FILE:theriac>" THERIAC_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(theriac_tests theriac)

# The tests of the C interface are written in C. In every build, they and the layer under them have the sanitizers.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
file(GLOB c_tests CONFIGURE_DEPENDS api/c/*.c)
get_target_property(capi_sources theriac_capi SOURCES)
add_executable(theriac_c_tests ${capi_sources})
# The C++ compiler builds them too, since a separate C compiler might have other sanitizers.
separate_arguments(compiler UNIX_COMMAND "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_ARG1}")
foreach(source IN LISTS c_tests)
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${compiler} -x c -g -fPIC -Wall -Wextra -Werror ${sanitizers} -I${PROJECT_SOURCE_DIR}/include -c ${source} -o ${name}.o
    DEPENDS ${source} api/c/check.h ${PROJECT_SOURCE_DIR}/include/theriac.h)
  target_sources(theriac_c_tests PRIVATE ${name}.o)
endforeach()
set_target_properties(theriac_c_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(theriac_c_tests PRIVATE -O0 -g1 -fno-lto ${sanitizers})
target_link_options(theriac_c_tests PRIVATE ${sanitizers})
foreach(property IN ITEMS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
  get_target_property(value theriac_capi ${property})
  set_property(TARGET theriac_c_tests APPEND PROPERTY ${property} ${value})
endforeach()
