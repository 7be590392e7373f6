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
