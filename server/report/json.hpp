#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace riposte::report {

/// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8, which a file's name may hold, become U+FFFD.
std::string to_line(const Json& json);

}  // namespace riposte::report
