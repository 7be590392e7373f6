# Compiles rules/*.opt into the decision trees of the peephole matcher, which join the layer `passes`.
add_executable(theriac_rule_compiler src/rules/generator/main.cpp)
target_link_libraries(theriac_rule_compiler PRIVATE theriac_rules)

file(GLOB rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.opt)
set(matcher_sources match.cpp match_binary.cpp match_compare.cpp match_other.cpp)
list(TRANSFORM matcher_sources PREPEND ${PROJECT_BINARY_DIR}/matcher/)
add_custom_command(
  OUTPUT ${matcher_sources}
  COMMAND theriac_rule_compiler ${PROJECT_BINARY_DIR}/matcher ${rule_files}
  DEPENDS theriac_rule_compiler ${rule_files}
  COMMENT "Compiling the rules")
target_sources(theriac_passes PRIVATE ${matcher_sources})

# A recorded proof of a rule counts only while the definitions that it rests on are the same.
set(definitions src/semantics/evaluate.h src/semantics/floats.h src/semantics/integers.h src/rules/meaning.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${definitions})
set(all_definitions "")
foreach(path IN LISTS definitions)
  file(READ ${path} text)
  string(APPEND all_definitions "${text}")
endforeach()
string(REGEX REPLACE "//[^\n]*|[ \n]" "" all_definitions "${all_definitions}")
string(MD5 semantics_hash "${all_definitions}")
set_source_files_properties(src/refine/rule/prove_rule.cpp PROPERTIES COMPILE_DEFINITIONS THERIAC_SEMANTICS_HASH="${semantics_hash}")
