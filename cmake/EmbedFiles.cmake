# Run by riposte_embed, with `function`, `files` and `source`.
set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  get_filename_component(name ${file} NAME)
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
string(REGEX MATCH "^(.*)::([^:]+)$" ignored ${function})
file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <span>

#include "io/embedded.hpp"

namespace @CMAKE_MATCH_1@ {

std::span<const io::EmbeddedFile> @CMAKE_MATCH_2@() {
  static constexpr io::EmbeddedFile files[] = {
@entries@  };
  return files;
}

}
]])
file(TOUCH ${source})
