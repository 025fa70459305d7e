#include "net/websocket/frames.hpp"

#include <gmock/gmock.h>

#include "support/host/raw_socket.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

/// The bytes come `step` at a time. Any fault follows the frames.
std::vector<std::string> frames_in(std::string_view bytes, std::size_t step = 1, std::size_t limit = 1000) {
  std::vector<std::string> reads;
  for (std::size_t at = 0; at < bytes.size(); at += step) reads.emplace_back(bytes.substr(at, step));
  auto [frames, fault] = frames_read(reads, limit);
  if (!fault.empty()) frames.push_back(fault);
  return frames;
}

TEST(WebSocketFrames, AreReadAsInTheExampleOfRfc6455) {
  EXPECT_THAT(frames_in("\x8A\x85\x37\xFA\x21\x3D\x7F\x9F\x4D\x51\x58"), ElementsAre("10 Hello"));
}

TEST(WebSocketFrames, AreWrittenWithTheShortestLength) {
  const auto head_for = [](std::size_t size) {
    net::Message frame;
    net::append_frame(net::Opcode::binary, net::Message(size), frame);
    frame.resize(frame.size() - size);
    return frame;
  };
  EXPECT_THAT(head_for(125), ElementsAre(0x82, 125));
  EXPECT_THAT(head_for(126), ElementsAre(0x82, 126, 0, 126));
  EXPECT_THAT(head_for(65'535), ElementsAre(0x82, 126, 255, 255));
  EXPECT_THAT(head_for(65'536), ElementsAre(0x82, 127, 0, 0, 0, 0, 0, 1, 0, 0));
}

TEST(WebSocketFrames, MakeWholeMessagesHoweverTheyAreCutUpAndWithAPingAmongTheirFragments) {
  const std::string long_one(300, 'x');
  const std::string bytes = client_frame(2, "one") + client_frame(2, "t", false) + client_frame(9, "?") +
                            client_frame(0, "", false) + client_frame(0, "wo") + client_frame(2, long_one) +
                            client_frame(2, "th", false) + client_frame(0, "ree") + client_frame(8, "");
  for (const std::size_t step : {1U, 2U, 7U, 1000U})
    EXPECT_THAT(frames_in(bytes, step), ElementsAre("2 one", "9 ?", "2 two", "2 " + long_one, "2 three", "8 ")) << step;
}

TEST(WebSocketFrames, ThatPassTheLimitAreRefusedBeforeTheyHaveCome) {
  EXPECT_THAT(frames_in(client_frame(2, "12345"), 1, 5), ElementsAre("2 12345"));
  EXPECT_THAT(frames_in(client_frame(2, "123456").substr(0, 2), 1, 5), ElementsAre("the message is over 5 bytes"));
  EXPECT_THAT(frames_in(client_frame(2, "123", false) + client_frame(0, "456"), 1, 5),
              ElementsAre("the message is over 5 bytes"));
  EXPECT_THAT(frames_in(client_frame(2, "1", false) + "\x80" + std::string(9, '\xFF')),
              ElementsAre("the message is over 1000 bytes"));
}

TEST(WebSocketFrames, ThatAreMalformedEndTheReading) {
  const std::vector<std::string> faults{client_frame(0, "no start"),
                                        client_frame(2, "a", false) + client_frame(2, "b"),
                                        client_frame(9, "", false),
                                        client_frame(9, std::string(126, 'x')),
                                        client_frame(3, ""),
                                        client_frame(0x42, "compressed"),
                                        "\x82\x01!"};
  for (const std::string& fault : faults)
    EXPECT_THAT(frames_in(fault + client_frame(2, "after")), ElementsAre("a WebSocket frame is malformed"));
}

}  // namespace
}  // namespace riposte::test
