# Embeds the files of the page that `theriac view` writes.
set(folder ${PROJECT_SOURCE_DIR}/src/view/page)
set(markup_files page.html)
set(style_files page.css)
set(script_files dom.js names.js catalog.js model.js diff.js listing.js source.js drawing.js graph.js details.js
    findings.js steps.js changes.js functions.js place.js panes.js main.js)

foreach(part markup style script)
  set(${part} "")
  foreach(name IN LISTS ${part}_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND ${part} "${text}")
  endforeach()
endforeach()

file(CONFIGURE OUTPUT page_files.cpp @ONLY CONTENT [[
#include "view/page.h"

const std::string_view theriac::view::kPageMarkup = R"page(@markup@)page";
const std::string_view theriac::view::kPageStyle = R"page(@style@)page";
const std::string_view theriac::view::kPageScript = R"page(@script@)page";
]])
target_sources(theriac_view PRIVATE ${PROJECT_BINARY_DIR}/page_files.cpp)
