#include <regex>

#include <gmock/gmock.h>

#include "host/web/page.hpp"
#include "support/host/http.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string first_match(const std::string& text, const char* pattern) {
  std::smatch found;
  return std::regex_search(text, found, std::regex(pattern)) ? found.str(1) : "";
}

struct NamedFiles : testing::Test {
  NamedFiles() {
    std::filesystem::create_directory(folder / "art");
    write_text(folder / "models.csv", "id,file\nm,art/a b.glb\n");
    write_text(folder / "art/a b.glb", model);
    write_text(folder / "art/draft.glb", "draft");
    server = std::make_unique<Process>(std::vector<std::string>{"serve", "--port", "0", "--admin-port", "0", "--watch",
                                                                "--content", ":builtin", "--content",
                                                                folder.path().string()});
    port = port_of(server->await_word("ws://127.0.0.1"));
  }

  const std::string model = std::string(300'000, 'm') + "end";
  const TempFolder folder;
  std::unique_ptr<Process> server;
  std::uint16_t port = 0;
};

TEST_F(NamedFiles, AreGivenOutOnlyIfThePackNamesThem) {
  EXPECT_TRUE(request(port, "GET /files/art/a%20b.glb").body == model);
  for (const char* other : {"art/draft.glb", "models.csv", "art/../models.csv", "art/a%20b.glb/../draft.glb",
                            "%2e%2e/models.csv", "art", "", "%"})
    EXPECT_EQ(request(port, std::string("GET /files/") + other).status, 404) << other;
  EXPECT_EQ(request(port, "PUT /files/art/a%20b.glb").status, 405);

  write_text(folder / "models.csv", "id,file\nm,art/draft.glb\n");
  server->await_word("reloaded the pack");
  EXPECT_EQ(request(port, "GET /files/art/draft.glb").body, "draft");
  EXPECT_EQ(request(port, "GET /files/art/a%20b.glb").status, 404);
}

TEST_F(NamedFiles, AreSentAgainOnlyOnceTheyHaveChanged) {
  const std::string get = "GET /files/art/a%20b.glb";
  const std::string has_it = "If-None-Match: " + first_match(request(port, get).head, "ETag: (.*)") + "\r\n";
  const Answer same = request(port, get, "", has_it);
  EXPECT_EQ(same.status, 304);
  EXPECT_EQ(same.body, "");
  write_text(folder / "art/a b.glb", "new");
  EXPECT_EQ(request(port, get, "", has_it).body, "new");
  std::filesystem::remove(folder / "art/a b.glb");
  EXPECT_EQ(request(port, get).status, 404);
}

TEST_F(NamedFiles, ComeBesideAPageThatIsCompressedAndCached) {
  if (!host::has_page()) GTEST_SKIP() << "the page is not built in";
  const Answer index = request(port, "GET /");
  EXPECT_THAT(index.head, HasSubstr("Cache-Control: no-cache"));
  const std::string get = "GET /" + first_match(index.body, R"((page\.js\?v=\w+))");
  const Answer plain = request(port, get);
  EXPECT_THAT(plain.head, testing::AllOf(HasSubstr("immutable"), Not(HasSubstr("Content-Encoding"))));
  EXPECT_THAT(request(port, "GET /page.js?v=older").head, Not(HasSubstr("immutable")));
  for (const auto& [offer, wanted] :
       {std::pair{"gzip, deflate, br", "br"}, {"GZIP", "gzip"}, {"br;q=0, gzip;q=0.5", "gzip"}}) {
    const Answer packed = request(port, get, "", std::string("Accept-Encoding: ") + offer + "\r\n");
    EXPECT_EQ(first_match(packed.head, R"(Content-Encoding: (\w+))"), wanted);
    EXPECT_LT(packed.body.size(), plain.body.size() / 2);
  }
}

}  // namespace
}  // namespace riposte::test
