#pragma once

#include <nlohmann/json.hpp>

#include "bucket/journal.hpp"
#include "core/text.hpp"

// For the JSON in a store's objects. Only source files include this.

namespace riposte::bucket {

using Json = nlohmann::json;

/// Null if `object` is none, or has no such key.
inline const Json& field_of(const Json& object, const char* key) {
  static const Json nothing;
  return object.contains(key) ? object[key] : nothing;
}

/// Empty if it is not text.
inline std::string text_in(const Json& object, const char* key) {
  return field_of(object, key).is_string() ? object[key].get<std::string>() : "";
}

inline std::uint64_t whole_in(const Json& object, const char* key) {
  return field_of(object, key).is_number_unsigned() ? object[key].get<std::uint64_t>() : 0;
}

inline std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

inline Json address_json(const ServerAddress& address) {
  return {{"name", address.name}, {"url", address.url}, {"admin_url", address.admin_url}};
}

/// It goes into logs and headers, so it is made printable.
inline ServerAddress address_in(const Json& json) {
  return {printable(text_in(json, "name")), printable(text_in(json, "url")), printable(text_in(json, "admin_url"))};
}

}  // namespace riposte::bucket
