#pragma once

#include "match/rooms/room.hpp"

// Join tokens: HS256 JWTs, whose claims docs/reference/api.md gives. Times are Unix seconds.

namespace riposte::host {

std::int64_t unix_now();

/// With a `match_key`, it also has a proof by that, which holds whatever becomes of the secret.
std::string mint_token(const match::TokenClaims& claims, std::int64_t expires, const std::string& secret,
                       const std::string& match_key = "");

/// Any text is safe. No error holds any part of it.
Result<match::TokenClaims> check_token(std::string_view token, std::int64_t now, const std::string& secret);

/// For a token that `check_token` has refused: the match whose key it claims a proof by, or nothing. Any text is safe.
std::optional<std::string> match_to_prove(std::string_view token);
/// Nothing unless its proof is good, and it is in date.
std::optional<match::TokenClaims> check_proof(std::string_view token, std::int64_t now, const std::string& match_key);

/// Whether it could name a match: letters, digits, `-` and `_`, of which the first is no `-`.
bool is_match_id(std::string_view text);

/// Every practice match has such an id, and no other match has.
inline bool is_practice_id(std::string_view id) { return id == "practice" || id.starts_with("practice-"); }

}  // namespace riposte::host
