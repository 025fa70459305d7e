#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "core/decimal.hpp"

namespace riposte::report {

/// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8, which a file's name may hold, become U+FFFD.
std::string to_line(const Json& json);

inline Json to_json(Decimal value) {
  return value.is_whole() ? Json(value.whole_part()) : Json(static_cast<double>(value.raw) / Decimal::scale);
}

/// An id that may be empty.
inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace riposte::report
