# Chooses the archiver and the linker. CMake takes any `llvm-ar` on the PATH, and one of an older version
# rejects the compiler's ThinLTO objects. So LLVM's tools are taken only from the compiler's own folder.
# If that lacks one of them, the build makes plain objects, and uses the tools that the compiler names.
#
# Sets HAS_LLVM_TOOLS.

function(ask_compiler answer option)
  separate_arguments(wrapped UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${wrapped} ${option}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${answer} ${output} PARENT_SCOPE)
endfunction()

set(HAS_LLVM_TOOLS OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # The resource folder is PREFIX/lib/clang/VERSION, even if the compiler is behind a link or a wrapper.
  ask_compiler(resources -print-resource-dir)
  file(REAL_PATH ${resources}/../../../bin llvm_tools)
  set(HAS_LLVM_TOOLS ON)
  foreach(tool IN ITEMS llvm-ar llvm-ranlib llvm-strip ld.lld)
    if(NOT EXISTS ${llvm_tools}/${tool})
      message(STATUS "${llvm_tools} has no ${tool}, so the build does without ThinLTO")
      set(HAS_LLVM_TOOLS OFF)
    endif()
  endforeach()
endif()

foreach(tool IN ITEMS ar ranlib strip)
  string(TOUPPER CMAKE_${tool} variable)
  if(HAS_LLVM_TOOLS)
    set(${variable} ${llvm_tools}/llvm-${tool})
  else()
    ask_compiler(name -print-prog-name=${tool})
    unset(path)
    find_program(path ${name} NO_CACHE REQUIRED)
    set(${variable} ${path})
  endif()
endforeach()

if(HAS_LLVM_TOOLS)
  add_link_options(-fuse-ld=lld --ld-path=${llvm_tools}/ld.lld)
endif()
