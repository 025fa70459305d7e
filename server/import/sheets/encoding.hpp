#pragma once

#include <string>
#include <string_view>

#include "core/result.hpp"

namespace riposte::import {

/// Gives UTF-8 with no byte order mark. `encoding`, if not empty, is that of text which is not UTF-8 and has no such
/// mark. An error continues a sentence about the file.
Result<std::string> decode(std::string bytes, const std::string& encoding);

/// Whether iconv knows it.
bool is_encoding(const std::string& name);

/// With a byte order mark if it needs one: without, Excel reads anything past ASCII in the system's code page.
std::string marked_as_utf8(const std::string& text);

}  // namespace riposte::import
