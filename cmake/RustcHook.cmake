# The library that `theriac cargo` preloads into rustc. It shares no object with the program, because rustc has no
# run-time library for a sanitizer or a profile.
file(GLOB hook_sources CONFIGURE_DEPENDS src/cargo/hook/*.cpp)
add_library(theriac-rustc MODULE ${hook_sources} src/base/error.cpp src/base/subprocess.cpp)
set_target_properties(theriac-rustc PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror" LINK_OPTIONS "")
target_include_directories(theriac-rustc PRIVATE src)
target_link_libraries(theriac-rustc PRIVATE ${CMAKE_DL_LIBS})
target_link_options(theriac-rustc PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/cargo/hook/exports.map)
add_dependencies(theriac theriac-rustc)
install(TARGETS theriac-rustc LIBRARY DESTINATION lib/theriac)
