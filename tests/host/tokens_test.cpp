#include "host/auth/tokens.hpp"

#include <gmock/gmock.h>
#include <jwt/base64.hpp>
#include <openssl/hmac.h>

#include "support/host/admin.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::int64_t token_time = 1'800'000'000;
constexpr const char* hs256 = R"({"alg":"HS256","typ":"JWT"})";

std::string encoded(std::string_view text) {
  std::string base64 = jwt::base64_encode(text.data(), text.size());
  base64.resize(jwt::base64_uri_encode(base64.data(), base64.size()));
  return base64;
}

/// As any backend would make it.
std::string minted(const std::string& header, const std::string& claims, const std::string& secret = token_secret) {
  const std::string text = encoded(header) + '.' + encoded(claims);
  std::string digest(32, '\0');
  HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
       reinterpret_cast<const unsigned char*>(text.data()), text.size(),
       reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return text + '.' + encoded(digest);
}

std::string verdict(const std::string& token) {
  const auto claims = host::check_token(token, token_time, token_secret);
  return claims ? claims->match + ' ' + std::to_string(claims->seat) : claims.error().message;
}

TEST(Tokens, FromAnyBackendGrantASeatOrWatchingUntilTheyExpire) {
  EXPECT_EQ(verdict(minted(hs256, R"({"match":"m","seat":2,"exp":1800000001,"iss":"studio"})")), "m 2");
  EXPECT_EQ(verdict(minted(R"({"alg":"HS256"})", R"({"match":"m","spectator":true,"exp":1800000000.5})")), "m 0");
  EXPECT_EQ(
      *host::check_token(host::mint_token({"m", 3, UnitId{9}}, token_time + 1, token_secret), token_time, token_secret),
      (match::TokenClaims{"m", 3, UnitId{9}}));
}

TEST(Tokens, FromAStrangerNameNoMatchUnlessTheyAreWellFormed) {
  const std::string start = encoded(hs256) + '.' + encoded(R"({"match":"m","proof":""})");
  EXPECT_EQ(host::match_to_prove(start + '.'), "m");
  for (const std::string& token : Lines{"", "..", start, start + "..", start + "\xff.", "\xff\xfe" + start + '.'})
    EXPECT_EQ(host::match_to_prove(token), std::nullopt) << token;
}

TEST(Tokens, ThatAreWellSignedAreStillRefusedForWhatTheySay) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"match":"m","seat":1,"exp":1799999969.5})", "has expired"},
      {R"({"match":"m","seat":1})", "must have an exp"},
      {R"({"match":"m","seat":1,"exp":"never"})", "must have an exp"},
      {R"({"match":"m","seat":1,"exp":1800000001000})", "in seconds"},
      {R"({"match":"m","seat":1,"exp":1800000099,"nbf":1800000031})", "not valid yet"},
      {R"({"seat":1,"exp":1800000001})", "must have a match"},
      {R"({"match":"../m","seat":1,"exp":1800000001})", "must have a match"},
      {R"({"match":"m","exp":1800000001})", "either a seat"},
      {R"({"match":"m","seat":65537,"exp":1800000001})", "either a seat"},
      {R"({"match":"m","seat":1,"spectator":true,"exp":1800000001})", "either a seat"},
      {"[1]", "not an HS256 JWT"},
      {"nonsense", "not an HS256 JWT"},
  };
  for (const auto& [claims, wanted] : cases) EXPECT_THAT(verdict(minted(hs256, claims)), HasSubstr(wanted)) << claims;
  for (const char* header :
       {R"({"alg":1})", R"({"alg":"none"})", R"({"alg":"HS512"})", R"({"alg":"XY"})", "{}", "[]", "x"})
    EXPECT_THAT(verdict(minted(header, R"({"match":"m","seat":1,"exp":1800000001})")), HasSubstr("not an HS256 JWT"))
        << header;
}

TEST(Tokens, AllowForFractionsOfASecondAndForABackendsClockThatIsHalfAMinuteOff) {
  for (const char* times :
       {R"("exp":1800000099,"nbf":1800000000.75)", R"("exp":1800000099,"nbf":1800000030.75)", R"("exp":1799999970)"})
    EXPECT_EQ(verdict(minted(hs256, std::string(R"({"match":"m","seat":1,)") + times + '}')), "m 1") << times;
}

TEST(Tokens, AreRefusedIfTheyNeedAnExtension) {
  const std::string claims = R"({"match":"m","seat":1,"exp":1800000001})";
  for (const char* header : {R"({"alg":"HS256","crit":["b64"],"b64":false})", R"({"alg":"HS256","crit":[]})"})
    EXPECT_THAT(verdict(minted(header, claims)), HasSubstr("has crit")) << header;
  EXPECT_EQ(verdict(minted(R"({"alg":"HS256","kid":"7"})", claims)), "m 1");
}

TEST(Tokens, AreRefusedUnsignedOrWithAnyCharacterAltered) {
  const std::string claims = R"({"match":"m","seat":1,"exp":1800000001})";
  const std::string good = minted(hs256, claims);
  Lines bad{"",
            ".",
            "..",
            good + '=',
            good + ".x",
            good.substr(0, good.rfind('.') + 1),
            minted(hs256, claims, "another secret"),
            encoded(R"({"alg":"none"})") + '.' + encoded(claims) + '.'};
  for (std::size_t i = 0; i < good.size(); ++i) ++bad.emplace_back(good)[i];
  for (const std::string& token : bad) EXPECT_THAT(verdict(token), HasSubstr("is not signed")) << token;
  EXPECT_THAT(verdict(std::string(4097, 'a')), HasSubstr("over 4096 bytes"));
}

using Doors = ServerTest;

TEST_F(Doors, AdmitOnlyWithAGoodTokenForThatMatch) {
  start();
  create(two_seats);
  create(R"({"id": "other"})");
  const auto token = [](const char* match, std::int64_t seconds) {
    return host::mint_token({match, 1}, host::unix_now() + seconds, token_secret);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "needs a join token"},
      {token("m", -31), "has expired"},
      {minted(hs256, R"({"match":"m","seat":1})"), "must have an exp"},
      {token("m", 600) + 'x', "is not signed"},
      {encoded(R"({"alg":"none"})") + '.' + encoded(R"({"match":"m","seat":1,"exp":9999999999})") + '.',
       "is not signed"},
      {token("other", 600), "for another match"},
  };
  for (const auto& [given, wanted] : cases) {
    client::Client refused = connect({.match = "m", .token = given});
    EXPECT_EQ(see_out(refused).error_code(), wire::ErrorCode::bad_token);
    EXPECT_THAT(refused.session().reason(), HasSubstr(wanted));
  }
  EXPECT_EQ(metric(server->admin_port(), R"(riposte_refusals_total{code="bad_token"})"), 6);
  EXPECT_TRUE(connect({.match = "m", .token = token("m", 600)}).wait(patience()));
}

TEST(GeneratedSecrets, AreForTheirOwnerAloneServeTheTokenCommandAndAreNeverLogged) {
  const TempFolder folder;
  Process server({"serve", "--port", "0", "--admin-port", "0", "--data", folder.path()},
                 {std::string("RIPOSTE_ADMIN_KEY=") + admin_key});
  const std::string url = server.await_word("ws://");
  const std::string admin = server.await_word("http://");
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(folder / "token-secret").permissions(), perms::owner_read | perms::owner_write);
  ASSERT_EQ(
      call_api(static_cast<std::uint16_t>(std::stoi(admin.substr(admin.rfind(':') + 1))), "POST /v1/matches", two_seats)
          .status,
      201);

  const Finished made = riposte({"token", "--data", folder.path(), "--match", "m", "--seat", "2", "--json"});
  const std::string token = Json::parse(made.out).at("token");
  const Finished bot = riposte({"bot", url, "--token", token, "--udp", "--seconds", "2", "--json"});
  EXPECT_EQ(bot.exit, 0) << bot.err;
  EXPECT_EQ(Json::parse(bot.out).at("on_udp"), 1);
  EXPECT_EQ(riposte({"bot", url, "--match", token}).exit, 2);
  EXPECT_EQ(riposte({"bot", url, "--token", token + 'x'}).exit, 2);
  EXPECT_THAT(riposte({"token", "--data", folder / "none", "--match", "m", "--spectator"}).err,
              HasSubstr("give the server's --data"));
  EXPECT_THAT(server.log(), HasSubstr("joined match m in seat 2"));
  for (const std::string& secret :
       {read_text(folder / "token-secret").substr(0, 16), token.substr(0, 16), std::string(admin_key)})
    EXPECT_THAT(server.log(), Not(HasSubstr(secret)));
}

}  // namespace
}  // namespace riposte::test
