include(GNUInstallDirs)

# CMake takes `theriac-` for the prefix of a toolchain, and looks for the archiver under it.
set(aliases theriac-cc theriac-c++ theriac-llvm-ar theriac-llvm-ranlib)
list(TRANSFORM aliases PREPEND ${PROJECT_BINARY_DIR}/)
foreach(alias IN LISTS aliases)
  file(CREATE_LINK theriac ${alias} SYMBOLIC)
endforeach()

# The man page quotes each command's help, so the two cannot differ.
add_custom_command(
  TARGET theriac POST_BUILD
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/write_man_page $<TARGET_FILE:theriac> ${PROJECT_BINARY_DIR}/theriac.1.gz
  BYPRODUCTS theriac.1.gz)
set(man_aliases ${PROJECT_BINARY_DIR}/theriac-cc.1.gz ${PROJECT_BINARY_DIR}/theriac-c++.1.gz)
foreach(alias IN LISTS man_aliases)
  file(CREATE_LINK theriac.1.gz ${alias} SYMBOLIC)
endforeach()

install(TARGETS theriac)
install(FILES ${aliases} TYPE BIN)
install(FILES ${PROJECT_BINARY_DIR}/theriac.1.gz ${man_aliases} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash RENAME theriac DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples rules TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "optimizer, explainer and checker for LLVM IR")
set(CPACK_PACKAGE_DESCRIPTION "An independent middle end for what clang, rustc and other front ends emit.
It links no LLVM library, and can stand in for clang in a build.")
set(CPACK_PACKAGE_CONTACT "The theriac authors" CACHE STRING "The maintainer that the package names")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The solver is loaded at run time, so the scan of the binary cannot find it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libz3-4)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-22 | clang (>= 1:15) | clang-19 | clang-16, graphviz, python3")
# The package has a shared library.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-22 | llvm, cargo, rustc")
include(CPack)
