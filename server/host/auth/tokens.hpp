#pragma once

#include "match/room.hpp"

// Join tokens: HS256 JWTs, whose claims docs/reference/api.md gives. Times are Unix seconds.

namespace riposte::host {

std::int64_t unix_now();

std::string mint_token(const match::TokenClaims& claims, std::int64_t expires, const std::string& secret);

/// Any text is safe. No error holds any part of it.
Result<match::TokenClaims> check_token(std::string_view token, std::int64_t now, const std::string& secret);

/// Whether it could name a match: letters, digits, `-` and `_`, of which the first is no `-`.
bool is_match_id(std::string_view text);

/// Every practice match has such an id, and no other match has.
inline bool is_practice_id(std::string_view id) { return id == "practice" || id.starts_with("practice-"); }

}  // namespace riposte::host
