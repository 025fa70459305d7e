#include "wire/messages.hpp"

#include <gtest/gtest.h>
#include <proto/client_generated.h>
#include <proto/server_generated.h>

#include "replay/content.hpp"
#include "support/dice.hpp"
#include "support/tables.hpp"
#include "wire/flat.hpp"

namespace riposte::test {
namespace {

std::vector<wire::ClientMessage> client_messages() {
  return {wire::Join{7, "Ada", "knight", "practice", "token", true, true, 3},
          wire::Inputs{2, 40, {{-3, 4, 5, 6, 65'535, -8, Tick{7}}, {}}, Tick{9}, 10, 11}, wire::Leave{}};
}

std::vector<wire::ServerMessage> server_messages() {
  const Event hit{Tick{4}, EventKind::hit,     UnitId{1},     UnitId{2}, 3, 4,          std::int64_t{1} << 60, true,
                  1,       {-4'000'000, 2, 3}, {-1000, 5, 6}, 2,         7, EntityId{8}};
  return {
      wire::Welcome{1,
                    2,
                    "match",
                    60,
                    3,
                    4,
                    replay::make_content(builtin_pack(), 60)->description,
                    "courtyard",
                    "duel",
                    "token",
                    {~0ULL, {1, 2}},
                    true},
      wire::Snapshot{
          1,
          Tick{6},
          Tick{3},
          {1, 2},
          {{UnitId{1}, "Ada"}},
          5,
          {hit},
          6,
          wire::Own{UnitId{1},         2,  -3, 4,    5,   6, 7, 8, 9, 10, 11, 12, 13, {{1, 2, 3}}, {{1, 2, 3, 4, 5}},
                    {{1, 2, 3, true}}, 14, 15, true, true},
          16,
          true},
      wire::Refusal{wire::ErrorCode::match_full, "full"},
      wire::Goodbye{"bye", true},
      wire::Roster{1, {{2, UnitId{3}, 4, "Ada", "hat"}}},
      wire::Events{1, 2, {hit}},
      wire::Unknown{}};
}

template <class Message, class Decode>
void expect_round_trips(const std::vector<Message>& messages, Decode decode) {
  for (const Message& message : messages) {
    const Bytes bytes = wire::encode(message);
    for (std::size_t shift = 0; shift < 8; ++shift) {
      Bytes shifted(shift + bytes.size());
      std::ranges::copy(bytes, &shifted[shift]);
      const auto decoded = decode(ByteView(shifted).subspan(shift));
      ASSERT_TRUE(decoded);
      EXPECT_TRUE(*decoded == message) << "kind " << message.index() << ", shifted by " << shift;
    }
  }
}

/// Under the sanitizers, this also holds that no damaged message is read out of bounds or out of alignment.
template <class Message, class Decode>
int count_refused_after_damage(const std::vector<Message>& messages, Decode decode) {
  Dice dice(1);
  int refused = 0;
  for (const Message& message : messages) {
    const Bytes whole = wire::encode(message);
    for (int trial = 0; trial < 5000; ++trial) {
      Bytes bytes = whole;
      for (int i = dice.between<int>(1, 3); i > 0; --i)
        bytes[dice.index(bytes.size())] = dice.between<std::uint8_t>(0, 255);
      if (dice.one_in(8)) bytes.resize(dice.index(bytes.size()));
      if (!decode(bytes)) ++refused;
    }
  }
  return refused;
}

TEST(Messages, RoundTripAtAnyAlignment) {
  expect_round_trips(client_messages(), wire::decode_client_message);
  expect_round_trips(server_messages(), wire::decode_server_message);
}

TEST(Messages, ThatAreDamagedNeverGetPastTheVerifierUnsafely) {
  EXPECT_GT(count_refused_after_damage(client_messages(), wire::decode_client_message), 5000);
  EXPECT_GT(count_refused_after_damage(server_messages(), wire::decode_server_message), 5000);
}

TEST(Messages, GoOnlyTheirOwnWay) {
  EXPECT_FALSE(wire::decode_client_message(wire::encode(wire::Goodbye{})));
  EXPECT_FALSE(wire::decode_server_message(wire::encode(wire::Leave{})));
  EXPECT_FALSE(wire::decode_client_message({}));
}

TEST(Messages, ThatNameABodyButHaveNoneAreRefused) {
  wire::Builder builder;
  const auto root = proto::CreateClientMessage(builder, proto::ClientBody::Join);
  EXPECT_FALSE(wire::decode_client_message(wire::finish(builder, root, proto::ClientMessageIdentifier())));
}

TEST(Messages, ThatShareOneLongStringAreNotCopiedWithoutBound) {
  flatbuffers::FlatBufferBuilder builder;
  const auto shared = builder.CreateVector(std::vector(10'000, builder.CreateString(std::string(100'000, 'x'))));
  const auto description = proto::CreateDescription(builder, 0, 0, shared);
  const auto welcome = proto::CreateWelcome(builder, 1, 1, 0, 60, 3, 0, description);
  proto::FinishServerMessageBuffer(builder,
                                   proto::CreateServerMessage(builder, proto::ServerBody::Welcome, welcome.Union()));
  const wire::ServerMessage message = *wire::decode_server_message({builder.GetBufferPointer(), builder.GetSize()});
  std::size_t copied = 0;
  for (const std::string& cue : std::get<wire::Welcome>(message).description.cues) copied += cue.size();
  EXPECT_LT(copied, 10 * builder.GetSize());
}

TEST(Messages, CarryAsManyInputFramesAsTheLimitAndNoMore) {
  wire::Inputs inputs{1, 1, std::vector(wire::max_input_frames, wire::InputFrame{1, 2, 3, 4, 5, 6})};
  EXPECT_TRUE(wire::decode_client_message(wire::encode(inputs)));
  inputs.frames.emplace_back();
  EXPECT_FALSE(wire::decode_client_message(wire::encode(inputs)));
}

TEST(Messages, FitADatagramWithAsManyFramesAsOneIsGiven) {
  const wire::Inputs inputs{1, 1, std::vector(wire::max_datagram_frames, wire::InputFrame{1}), Tick{1}, 1, 1};
  EXPECT_LE(wire::encode(inputs).size(), wire::max_datagram_message_bytes);
}

TEST(Descriptions, GiveClientsAnimationsAttacksAndTheirOwnColumns) {
  Tables tables;
  tables.set("states", "id=slash", "animation=Swing_01, client_sound=whoosh.ogg");
  const wire::Description description = replay::make_content(tables.pack(), 30)->description;
  const auto slash = std::ranges::find(description.states, "slash", &wire::State::id);
  ASSERT_NE(slash, description.states.end());
  EXPECT_EQ(*slash, (wire::State{"sword", "slash", "Swing_01", 30, {}, {{0.2F, 0.4F, 0, 0.05F}}}));
  EXPECT_EQ(description.states.front().animation, "burst");
  EXPECT_EQ(description.buttons, (Lines{"attack", "guard", "roll", "skill", "thrust"}));
  EXPECT_EQ(description.unit_types.at(0).attacks, (std::vector<wire::Attack>{{0, 1.435F}, {4, 1.435F}}));
  const wire::ClientRow sound{"states", {{"moveset", "sword"}, {"id", "slash"}, {"client_sound", "whoosh.ogg"}}};
  EXPECT_EQ(description.client_rows, std::vector{sound});
}

}  // namespace
}  // namespace riposte::test
