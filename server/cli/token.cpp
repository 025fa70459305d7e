#include "cli/commands.hpp"
#include "host/auth/tokens.hpp"
#include "host/storage/result_writer.hpp"
#include "report/json.hpp"

namespace riposte::cli {

Exit token(const TokenOptions& options) {
  if (options.spectator == (options.seat != 0)) return refuse({"give either --seat or --spectator"});
  if (!host::is_match_id(options.match))
    return refuse({"--match: " + in_quotes(options.match) + " is not a match's id"});
  const auto secret = host::find_secret(options.secret, options.data, "token-secret", false);
  if (!secret)
    return refuse({secret.error().message + "\ngive the server's --data, --token-secret or --token-secret-file"});
  const std::int64_t expires = host::unix_now() + options.seconds;
  match::TokenClaims claims{.match = options.match, .seat = options.seat, .delay = options.delay};
  if (options.team >= 0) claims.team = static_cast<std::uint16_t>(options.team);
  const std::string minted = host::mint_token(claims, expires, *secret);
  print(options.json ? report::to_line({{"token", minted}, {"expires", host::time_text(expires)}}) : minted);
  return Exit::success;
}

}  // namespace riposte::cli
