# Parsing these headers takes longer than compiling a typical source file, so it is done once. Precompiled
# headers hide a missing include; -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON builds without them.
set(common_headers
  <algorithm> <array> <charconv> <chrono> <deque> <functional> <map> <memory> <mutex> <optional> <ranges> <span>
  <string> <vector> src/base/hash_map.h src/base/small_vector.h src/ir/builder.h src/ir/call.h)
list(TRANSFORM common_headers PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^src/")

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(theriac_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_include_directories(theriac_precompiled PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(theriac_precompiled PRIVATE Boost::headers fmt::fmt-header-only Threads::Threads)
target_precompile_headers(theriac_precompiled PRIVATE ${common_headers})
