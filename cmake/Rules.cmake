# Compiles rules/*.opt into the decision trees of the peephole matcher, which join the layer `passes`.
add_executable(theriac_rule_compiler src/rules/generator/main.cpp)
target_link_libraries(theriac_rule_compiler PRIVATE theriac_rules)
if(THERIAC_USE_PROFILE)
  # The `main` in the profile is that of theriac, and does not fit this program's.
  target_compile_options(theriac_rule_compiler PRIVATE -Wno-backend-plugin)
endif()

file(GLOB rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.opt)
set(matcher_sources match.cpp match_binary.cpp match_compare.cpp match_other.cpp)
list(TRANSFORM matcher_sources PREPEND ${PROJECT_BINARY_DIR}/matcher/)
add_custom_command(
  OUTPUT ${matcher_sources}
  COMMAND theriac_rule_compiler ${PROJECT_BINARY_DIR}/matcher ${rule_files}
  DEPENDS theriac_rule_compiler ${rule_files}
  COMMENT "Compiling the rules")
target_sources(theriac_passes PRIVATE ${matcher_sources})

# A recorded proof of a rule counts only while the code that it rests on is the same, comments and layout aside:
# the encoder and the search, the meaning and the types of rules, the semantics, and the arithmetic under them.
file(GLOB_RECURSE definitions CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     src/refine/* src/rules/* src/semantics/* src/base/wide_int* src/base/float*)
# Proofs of rules do not run these.
list(FILTER definitions EXCLUDE REGEX "^src/rules/generator/|^src/semantics/fold|^src/refine/(cache|concrete|lockstep|prepare|simulation)/")
list(FILTER definitions EXCLUDE REGEX
     "^src/refine/(bound|comparison|counterexample|identical|interface|isolation|library_declarations|modules|prove|report)\\.")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${definitions})
set(all_definitions "")
foreach(path IN LISTS definitions)
  file(READ ${path} text)
  string(APPEND all_definitions "${text}")
endforeach()
string(REGEX REPLACE "//[^\n]*|[ \n]" "" all_definitions "${all_definitions}")
string(MD5 prover_hash "${all_definitions}")
set_source_files_properties(src/rules/prover_version.cpp PROPERTIES COMPILE_DEFINITIONS THERIAC_PROVER_HASH="${prover_hash}")
