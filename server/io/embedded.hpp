#pragma once

#include <string_view>

namespace riposte::io {

/// A file that the build compiled into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace riposte::io
