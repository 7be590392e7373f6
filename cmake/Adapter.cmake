# The plugin with which theriac runs inside clang. It is built if the headers of LLVM 22 are at hand, and
# links no LLVM library: clang has loaded one already.
set(adapter_llvm 22)
set(adapter_name theriac-llvm${adapter_llvm}.so)
set(adapter_folder lib/theriac)
set(adapted_clang "")

find_program(THERIAC_LLVM_CONFIG NAMES llvm-config-${adapter_llvm} llvm-config DOC "Describes the LLVM to adapt to")
if(THERIAC_ADAPTER AND THERIAC_LLVM_CONFIG AND NOT THERIAC_SANITIZE)
  execute_process(COMMAND ${THERIAC_LLVM_CONFIG} --version --includedir --bindir OUTPUT_VARIABLE answers)
  string(REPLACE "\n" ";" answers "${answers}")
  list(POP_FRONT answers llvm_version llvm_headers llvm_programs)
  if(llvm_version MATCHES "^${adapter_llvm}\\." AND EXISTS ${llvm_headers}/llvm/Plugins/PassPlugin.h)
    set(adapted_clang ${llvm_programs}/clang)
  endif()
endif()

file(RELATIVE_PATH adapter_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${adapter_folder})
set_property(SOURCE src/driver/installed_adapter.cpp PROPERTY COMPILE_DEFINITIONS
  THERIAC_ADAPTED_CLANG="${adapted_clang}" THERIAC_ADAPTER_FOLDER="${adapter_from_programs}"
  THERIAC_ADAPTER_NAME="${adapter_name}")

if(NOT adapted_clang)
  message(STATUS "The adapter for clang is not built, so `theriac cc` will run clang in steps")
  set_target_properties(theriac_adapter PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

target_include_directories(theriac_adapter SYSTEM PUBLIC ${llvm_headers})
add_library(theriac_plugin MODULE src/adapter/main.cpp)
target_link_libraries(theriac_plugin PRIVATE theriac_adapter)
set_target_properties(theriac_plugin PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${adapter_name})
# Each further symbol would be looked up, in every compilation, in all of clang's libraries.
file(CONFIGURE OUTPUT adapter.map CONTENT "{ global: llvmGetPassPluginInfo; local: *; };\n")
target_link_options(theriac_plugin PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/adapter.map,--gc-sections)
# A compiler cache looks only at the program, so that must be new whenever the adapter is.
add_dependencies(theriac theriac_plugin)
set_property(TARGET theriac APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:theriac_plugin>)
install(TARGETS theriac_plugin DESTINATION ${adapter_folder})
