# riposte_embed(TARGET FUNCTION GLOB) compiles the files that match GLOB into TARGET, in order of name, as
#   std::span<const riposte::pack::EmbeddedFile> FUNCTION();
function(riposte_embed target function glob)
  file(GLOB files CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} hex HEX)
    file(SIZE ${file} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    get_filename_component(name ${file} NAME)
    string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  string(REGEX MATCH "^(.*)::([^:]+)$" ignored ${function})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_2}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <span>

#include "pack/embedded.hpp"

namespace @CMAKE_MATCH_1@ {

std::span<const pack::EmbeddedFile> @CMAKE_MATCH_2@() {
  static constexpr pack::EmbeddedFile files[] = {
@entries@  };
  return files;
}

}
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
