# lasthit_embed(TARGET NAME FILE) gives TARGET a header NAME.hpp, in which lasthit::embedded::NAME
# is the text of FILE. With ONE_LINE, line breaks and the indents after them are left out.
function(lasthit_embed target name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  if(ONE_LINE IN_LIST ARGN)
    string(REGEX REPLACE "\n *" "" text "${text}")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace lasthit::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
