#include "bucket/journal.hpp"

#include <gmock/gmock.h>

#include "support/host/backend.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using bucket::Entry;
using testing::HasSubstr;

TEST(Journals, HaveALineOfJsonBeforeTheirBytesAndCanCutTheRecordingBack) {
  const Entry first{.owner = {"a", "ws://a"},
                    .interval = bucket::Milliseconds(1000),
                    .registration = {.token_key = "k"},
                    .bytes = "one\ntwo"};
  EXPECT_EQ(
      encode(first),
      R"({"format":1,"from":0,"interval":1000,"kind":"segment","owner":{"admin_url":"","name":"a","url":"ws://a"},)"
      R"("token_key":"k"})"
      "\none\ntwo");
  bucket::Journal journal;
  ASSERT_TRUE(journal.add(encode(first)));
  ASSERT_TRUE(journal.add(bucket::encode({.kind = bucket::EntryKind::claim, .from = 3, .bytes = "!"})));
  EXPECT_EQ(journal.recording, "one!");
  EXPECT_EQ(journal.registration.token_key, "k");
  EXPECT_THAT(journal.add(bucket::encode({.from = 5})).error().message, HasSubstr("lacks some bytes"));
}

TEST(Journals, SayWhyAnEntryCannotBeRead) {
  EXPECT_EQ(bucket::decode_entry("{\"format\":2}\n").error().message, "is from a newer release");
  for (const std::string& object : {std::string(), std::string("[1]\n"), bucket::encode({.result = "no JSON"}),
                                    bucket::encode({.level = "../admin-key"})})
    EXPECT_THAT(bucket::decode_entry(object).error().message, HasSubstr("damaged")) << object;
}

std::string refusal_of_store(const std::string& url, std::vector<std::string> environment, bool has_secret = true) {
  const TempFolder data;
  if (has_secret) environment.push_back("RIPOSTE_TOKEN_SECRET=" + std::string(32, 's'));
  const Finished done =
      Process({"serve", "--port", "0", "--admin-port", "0", "--data", data / "d", "--store", url}, environment).wait();
  EXPECT_EQ(done.exit, 2);
  EXPECT_FALSE(std::filesystem::exists(data / "d"));
  return done.err;
}

TEST(Stores, AreRefusedAtTheStartWithTheCause) {
  const auto at = [](const std::string& endpoint) {
    return std::vector<std::string>{"AWS_ACCESS_KEY_ID=id", "AWS_SECRET_ACCESS_KEY=hush",
                                    "AWS_ENDPOINT_URL=" + endpoint};
  };
  const FakeBackend careless("HTTP/1.1 200 OK\r\nContent-Length: 19\r\nConnection: close\r\n\r\n<ListBucketResult/>");
  const std::string denial = "<Error><Code>AccessDenied</Code><Message>No.</Message></Error>";
  const FakeBackend shut("HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: " +
                         std::to_string(denial.size()) + "\r\n\r\n" + denial);
  EXPECT_THAT(refusal_of_store("s3://b/p", at(careless.url())), HasSubstr("the store s3://b/p/ ignores If-None-Match"));
  EXPECT_THAT(refusal_of_store("s3://b", at(shut.url())),
              HasSubstr("cannot be written to: it answered 403 AccessDenied: No."));
  EXPECT_THAT(refusal_of_store("s3://b", at(shut.url()), false), HasSubstr("--store needs --token-secret"));
  EXPECT_THAT(refusal_of_store("s3://b", {}), HasSubstr("needs AWS_ACCESS_KEY_ID"));
  EXPECT_THAT(refusal_of_store("s3://b", at("localhost:9")), HasSubstr("must start with http://"));
  EXPECT_THAT(refusal_of_store("b/p", at(shut.url())), HasSubstr("is not like s3://BUCKET/PREFIX"));
  EXPECT_THAT(refusal_of_store("s3://b/../p", at(shut.url())), HasSubstr("a part of dots"));
  for (const std::string& request : shut.requests()) EXPECT_THAT(request, testing::Not(HasSubstr("hush")));
}

}  // namespace
}  // namespace riposte::test
