#pragma once

#include <string_view>

namespace riposte {

/// The build reads the project's version from this line.
inline constexpr std::string_view release_version = "2.0.0";

}  // namespace riposte
