#include "host/auth/tokens.hpp"

#include <jwt/jwt.hpp>
#include <sodium.h>

#include "host/auth/secrets.hpp"
#include "host/limits.hpp"
#include "match/limits.hpp"

namespace riposte::host {
namespace {

using nlohmann::json;

/// The library would compare signatures with `==`, and only after it had parsed a stranger's JSON.
bool is_signed(std::string_view token, const std::string& secret) {
  const std::size_t dot = token.rfind('.');
  if (dot == std::string_view::npos) return false;
  const std::string digest = jwt::HMACSign<jwt::algo::HS256>::sign(secret, token.substr(0, dot)).first;
  std::string expected = jwt::base64_encode(digest.data(), digest.size());
  expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
  return !digest.empty() && are_same(expected, token.substr(dot + 1));
}

/// Of one part of a token. It is no object if the part is malformed.
json json_in(std::string_view part) {
  Bytes text(part.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(text.data(), text.size(), part.data(), part.size(), "=", &size, nullptr,
                        sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0)
    return {};
  text.resize(size);
  return json::parse(text, nullptr, false);
}

/// They must be an object, in a token that says it is HS256. Any text is safe here, which the library's own decoder
/// is not.
Result<json> claims_of(std::string_view token) {
  const Error malformed{"the token is not an HS256 JWT"};
  if (std::ranges::count(token, '.') != 2) return malformed;
  const std::size_t dot = token.find('.');
  const json header = json_in(token.substr(0, dot));
  json claims = json_in(token.substr(dot + 1, token.rfind('.') - dot - 1));
  if (!header.is_object() || header.value("alg", json()) != "HS256" || !claims.is_object()) return malformed;
  // By RFC 7515, it names extensions that a reader must either understand or refuse.
  if (header.contains("crit")) return Error{"the token's header has crit, and this server knows no extension"};
  return claims;
}

/// 0 if it is not a whole number from 1 to `most`.
std::uint32_t number_in(const json& claims, const char* name, std::uint32_t most) {
  const json value = claims.value(name, json());
  const double given = value.is_number() ? value.get<double>() : 0;
  return given >= 1 && given <= most && given == std::floor(given) ? static_cast<std::uint32_t>(given) : 0;
}

/// A limit that cannot be read must not pass for none.
Result<> read_spectator(const json& claims, match::TokenClaims& granted) {
  const auto is_fit = [&](const char* name, std::uint32_t most) {
    return !claims.contains(name) || claims[name] == 0 || number_in(claims, name, most) != 0;
  };
  constexpr std::uint32_t last_team = std::numeric_limits<std::uint16_t>::max();
  if (!is_fit("team", last_team)) return Error{"the token's team must be a whole number from 0 to 65535"};
  if (!is_fit("delay", match::max_spectator_delay))
    return Error{"the token's delay must be a whole number of seconds, up to " +
                 std::to_string(match::max_spectator_delay)};
  if (claims.contains("team")) granted.team = static_cast<std::uint16_t>(number_in(claims, "team", last_team));
  granted.delay = static_cast<int>(number_in(claims, "delay", match::max_spectator_delay));
  return Done{};
}

Result<match::TokenClaims> granted_by(const json& claims, std::int64_t now) {
  const json expires = claims.value("exp", json());
  const json starts = claims.value("nbf", json(0));
  // A time in milliseconds, or any other so far off, would never come.
  constexpr double ten_years = 3.2e8;
  const auto time = static_cast<double>(now);
  if (!expires.is_number() || expires.get<double>() > time + ten_years)
    return Error{"the token must have an exp, in seconds, within ten years"};
  if (expires.get<double>() < time - max_clock_skew_seconds) return Error{"the token has expired"};
  // `now` has lost its fraction of a second.
  if (!starts.is_number() || std::floor(starts.get<double>()) > time + max_clock_skew_seconds)
    return Error{"the token is not valid yet"};

  const json match = claims.value("match", json());
  if (!match.is_string() || !is_match_id(match.get<std::string>())) return Error{"the token must have a match"};
  const auto seat = static_cast<std::uint16_t>(number_in(claims, "seat", std::numeric_limits<std::uint16_t>::max()));
  if (claims.value("spectator", json()) == true ? claims.contains("seat") : seat == 0)
    return Error{"the token must have either a seat, from 1, or spectator: true"};
  match::TokenClaims granted{match.get<std::string>(), seat,
                             UnitId{number_in(claims, "unit", std::numeric_limits<std::uint32_t>::max())}};
  const Result<> limited = seat == 0 ? read_spectator(claims, granted) : Done{};
  return limited ? Result<match::TokenClaims>(std::move(granted)) : limited.error();
}

/// Null unless it has a proof. Nothing vouches for them yet.
json claims_with_proof(std::string_view token) {
  const Result<json> claims = token.size() > max_token_bytes ? Error{} : claims_of(token);
  return claims && claims->value("proof", json()).is_string() ? *claims : json();
}

}  // namespace

std::int64_t unix_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string mint_token(const match::TokenClaims& claims, std::int64_t expires, const std::string& secret,
                       const std::string& match_key) {
  json all{{"match", claims.match}, {"exp", expires}};
  if (claims.seat == 0) {
    all["spectator"] = true;
  } else {
    all["seat"] = claims.seat;
  }
  if (claims.unit != UnitId::none) all["unit"] = number(claims.unit);
  if (claims.team) all["team"] = *claims.team;
  if (claims.delay != 0) all["delay"] = claims.delay;
  if (!match_key.empty()) {
    std::string proof = signature_of(all.dump(), match_key);
    all["proof"] = std::move(proof);
  }
  const std::string signer = secret_lines(secret).front();
  jwt::jwt_object token{jwt::params::algorithm("HS256"), jwt::params::secret(signer)};
  for (const auto& claim : all.items()) token.add_claim(claim.key(), claim.value());
  return token.signature();
}

Result<match::TokenClaims> check_token(std::string_view token, std::int64_t now, const std::string& secret) {
  if (token.size() > max_token_bytes) return Error{"the token is over " + std::to_string(max_token_bytes) + " bytes"};
  if (std::ranges::none_of(secret_lines(secret), [&](const std::string& line) { return is_signed(token, line); }))
    return Error{"the token is not signed with this server's secret, by HS256"};
  const Result<json> claims = claims_of(token);
  return claims ? granted_by(*claims, now) : claims.error();
}

std::optional<std::string> match_to_prove(std::string_view token) {
  const json claims = claims_with_proof(token);
  const json match = claims.is_null() ? json() : claims.value("match", json());
  return match.is_string() && is_match_id(match.get<std::string>()) ? std::optional(match.get<std::string>())
                                                                    : std::nullopt;
}

std::optional<match::TokenClaims> check_proof(std::string_view token, std::int64_t now, const std::string& match_key) {
  json claims = claims_with_proof(token);
  if (claims.is_null() || match_key.empty()) return std::nullopt;
  const std::string proof = claims["proof"];
  claims.erase("proof");
  if (!are_same(proof, signature_of(claims.dump(-1, ' ', false, json::error_handler_t::replace), match_key)))
    return std::nullopt;
  const Result<match::TokenClaims> granted = granted_by(claims, now);
  return granted ? std::optional(*granted) : std::nullopt;
}

bool is_match_id(std::string_view text) {
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
  };
  return !text.empty() && text.size() <= max_match_id_bytes && text.front() != '-' &&
         std::ranges::all_of(text, is_allowed);
}

}  // namespace riposte::host
