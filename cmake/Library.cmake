# libtheriac, the Python package on top of it, and what lets the program load plugins.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# This rises only if a program that was built against an older theriac.h would break.
set(abi_version 1)
set(library_file libtheriac.so.${abi_version})
# It holds the script that runs a command in Python, and beside that nothing but a link to the package.
set(python_folder lib/theriac/python)
set(THERIAC_PYTHON_PACKAGES lib/python3/dist-packages CACHE STRING "Where the Python package goes, under the prefix")

target_include_directories(theriac_capi PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(theriac_capi PRIVATE THERIAC_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH python_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${python_folder})
set_source_files_properties(src/cli/plugins.cpp PROPERTIES COMPILE_DEFINITIONS THERIAC_PYTHON_FOLDER="${python_from_programs}")

add_library(theriac_library SHARED src/cli/hosted/main.cpp)
target_link_libraries(theriac_library PRIVATE theriac_cli)
target_include_directories(theriac_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(theriac_library PROPERTIES OUTPUT_NAME theriac EXPORT_NAME theriac SOVERSION ${abi_version})
file(CONFIGURE OUTPUT library.map CONTENT "{ global: theriac_*; local: *; };\n")
target_link_options(theriac_library PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/library.map,--gc-sections)

# The program exports the same functions, under the library's name. So a plugin reaches the program's own copy,
# whether or not it was linked against the library, and the program loads nothing more when it starts.
target_link_options(theriac PRIVATE LINKER:--export-dynamic-symbol=theriac_*,-soname,${library_file})
set_property(TARGET theriac theriac_library PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,theriac_capi)
# For a plugin in Python, the program needs the library.
add_dependencies(theriac theriac_library)

# With build/python in PYTHONPATH, the package works without being installed.
file(GLOB python_files CONFIGURE_DEPENDS python/theriac/*.py python/theriac/py.typed)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/python)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/theriac)
foreach(path IN LISTS python_files)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/python/theriac/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../${library_file} ${PROJECT_BINARY_DIR}/python/theriac/${library_file} SYMBOLIC)
configure_file(python/run_command.py python/run_command.py COPYONLY)

# install_link(FOLDER NAME TARGET), with the folder and the target given from the prefix
function(install_link folder name target)
  file(RELATIVE_PATH relative /${folder} /${target})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  file(CREATE_LINK ${relative} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()

file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
install(FILES ${python_files} DESTINATION ${THERIAC_PYTHON_PACKAGES}/theriac)
install(FILES python/run_command.py DESTINATION ${python_folder})
install_link(${THERIAC_PYTHON_PACKAGES}/theriac ${library_file} ${library_folder}/${library_file})
install_link(${python_folder} theriac ${THERIAC_PYTHON_PACKAGES}/theriac)

install(TARGETS theriac_library EXPORT theriac)
install(FILES include/theriac.h TYPE INCLUDE)
install(EXPORT theriac NAMESPACE theriac:: FILE theriacConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/theriac)
write_basic_package_version_file(theriacConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/theriacConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/theriac)

# The paths are relative to the file, so the prefix can be chosen when installing, and moved later.
file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/theriac.pc.in theriac.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/theriac.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
