set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The layers also go into shared objects. Hidden symbols keep calls among them direct, and loading quick.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra $<$<BOOL:${THERIAC_WERROR}>:-Werror> -Wno-missing-field-initializers)
# Clang blames the caller of std::stable_sort for a deprecated function inside libstdc++ 12.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC 12 sees overflows and uninitialized values that are not there, once it has inlined strings and optionals.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-array-bounds -Wno-maybe-uninitialized -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
  # It also takes the files of a unity build for headers.
  add_compile_options(-Wno-subobject-linkage)
endif()

if(THERIAC_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -g1")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(THERIAC_QUICK)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
  set(THERIAC_LTO OFF)
else()
  add_compile_definitions(NDEBUG)
endif()

if(THERIAC_FIND_RACES)
  add_compile_options(-fsanitize=thread -g1)
  add_link_options(-fsanitize=thread)
endif()

if(THERIAC_FUZZ)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# The passes call small functions of other layers all the time, so this pays. Each link then takes minutes.
if(THERIAC_LTO AND HAS_LLVM_TOOLS)
  add_compile_options(-flto=thin)
  add_link_options(-flto=thin LINKER:--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache)
endif()

# `./dev release` records a profile with the first of these, and builds with it by the second.
set(names_without_folders "SHELL:-mllvm -static-func-full-module-prefix=false")
if(THERIAC_RECORD_PROFILE)
  add_compile_options(-fprofile-generate ${names_without_folders})
  add_link_options(-fprofile-generate)
elseif(THERIAC_USE_PROFILE)
  # The training leaves the prover and others cold, which is no mistake.
  add_compile_options(-fprofile-use=${THERIAC_USE_PROFILE} ${names_without_folders} -Wno-profile-instr-unprofiled)
endif()
