#include "wire/messages.hpp"

#include <numeric>

#include <gtest/gtest.h>
#include <proto/client_generated.h>
#include <proto/server_generated.h>

#include "replay/content.hpp"
#include "support/bits.hpp"
#include "support/dice.hpp"
#include "support/tables.hpp"
#include "wire/bits.hpp"
#include "wire/flat.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::test {
namespace {

std::vector<wire::ClientMessage> client_messages() {
  const std::vector<wire::TickFrame> frames{{Tick{8}, {-3, 4, 5, 6, 65'535, -8, Tick{7}}},
                                            {Tick{9}, {-3, 4, 5, 0, 65'535, -8, Tick{8}}},
                                            {Tick{40}, {-32'768, 32'767, ~0U, ~0U, 1, 32'767, Tick{40}}}};
  return {wire::Join{7, "Ada", "knight", "practice", "token", true, true, 3, ~0ULL, false},
          wire::Inputs{2, frames, Tick{9}, 10, 11}, wire::Leave{}, wire::Unknown{}};
}

std::vector<wire::ServerMessage> server_messages() {
  return {wire::Content{5, replay::make_content(builtin_pack(), 60)->description, {1, 2}},
          wire::Welcome{1, 2, "match", 60, 3, 4, 5, "courtyard", "duel", "token", {~0ULL, {1, 2}}, true},
          wire::Refusal{wire::ErrorCode::match_full, "full"},
          wire::Goodbye{"bye", true},
          wire::Roster{1, {{2, UnitId{3}, 4, "Ada", "hat"}}},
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
  const auto content = proto::CreateContent(builder, 1, description);
  proto::FinishServerMessageBuffer(builder,
                                   proto::CreateServerMessage(builder, proto::ServerBody::Content, content.Union()));
  const wire::ServerMessage message = *wire::decode_server_message({builder.GetBufferPointer(), builder.GetSize()});
  std::size_t copied = 0;
  for (const std::string& cue : std::get<wire::Content>(message).description.cues) copied += cue.size();
  EXPECT_LT(copied, 10 * builder.GetSize());
}

TEST(Messages, CarryAsManyInputFramesAsTheLimitAndNoMore) {
  const auto claiming = [](std::size_t count) {
    wire::BitWriter out;
    out.bits(1, 8);
    for (const int order : {0, 14, 8}) out.number(1, order);
    out.flag(false);
    out.number(count, 2);
    for (std::size_t i = 0; i < count; ++i) out.flag(false);
    return wire::decode_client_message(out.finish());
  };
  EXPECT_EQ(std::get<wire::Inputs>(*claiming(wire::max_input_frames)).frames.back().tick, Tick{121});
  EXPECT_FALSE(claiming(wire::max_input_frames + 1));
}

TEST(Messages, FitADatagramWithAsManyFramesAsOneIsGiven) {
  Dice dice(1);
  wire::Inputs inputs{~0U, {}, Tick{~0U}, ~0U, 65'535};
  for (std::uint32_t i = 1; i <= wire::max_input_frames; ++i) {
    const auto far = static_cast<std::int16_t>(i % 2 == 0 ? -32'768 : 32'767);
    inputs.frames.push_back({Tick{i << 24}, {far, far, ~i, ~0U, dice.between<std::uint16_t>(0, 65'535), far, Tick{i}}});
  }
  const wire::PackedInputs packed = wire::pack_inputs(inputs);
  EXPECT_LE(packed.message.size(), wire::max_datagram_message_bytes);
  EXPECT_GT(packed.message.size(), wire::max_datagram_message_bytes - 100);
  inputs.frames.resize(packed.frames);
  EXPECT_EQ(std::get<wire::Inputs>(*wire::decode_client_message(packed.message)), inputs);
}

TEST(Messages, OfInputsAreTheBitsThatTheProtocolSpecifies) {
  const wire::InputFrame frame{.move_z = -1, .held = 2, .pressed = 2, .aim_yaw = 65'535, .view_tick = Tick{5}};
  wire::Inputs inputs{1, {{Tick{7}, frame}, {Tick{8}, frame}}, Tick{3}, 4};
  inputs.frames[1].frame.pressed = 0;
  inputs.frames[1].frame.view_tick = Tick{6};
  EXPECT_EQ(wire::encode(inputs),
            from_bits("10000000 010 "                   // Inputs, of epoch 1
                      "1 11000000000000 1 00100000 0 "  // acknowledges tick 3 and event 4; no clock
                      "1 01 "                           // two frames
                      "1 00111 "                        // the first skips three ticks,
                      "1 1000000000000 1100000000000 "  // moves by 0, -1
                      "1 1010 1 1010 "                  // holds and presses 2,
                      "1 11000000 10000000 1 101 "      // turns by -1, rewinds 2,
                      "0 "                              // and has no cursor
                      "0"));                            // the second is the same
}

TEST(Messages, OfInputsCarryACursorThatComesMovesAndGoes) {
  wire::Inputs inputs{1, {}, Tick{3}, 4};
  const std::array<wire::Cursor, 4> cursors{{{{1500, -2, -2'000'000'000}, true, UnitId{7}},
                                             {{1501, 0, 2'000'000'000}, true},
                                             {.unit = UnitId{9}},
                                             {{1, 2, 3}, true}}};
  for (const wire::Cursor& cursor : cursors)
    inputs.frames.push_back(
        {Tick{7} + static_cast<Ticks>(inputs.frames.size()), {.view_tick = Tick{5}, .cursor = cursor}});
  EXPECT_EQ(std::get<wire::Inputs>(*wire::decode_client_message(wire::encode(inputs))), inputs);
}

TEST(Messages, GoInPartsOnlyWhenTheyAreLongAndComeTogetherAgain) {
  for (const std::size_t size : {wire::max_part_bytes, wire::max_part_bytes + 1, 5 * wire::max_part_bytes}) {
    Bytes message(size);
    std::iota(message.begin(), message.end(), std::uint8_t{0});
    const std::vector<Bytes> parts = wire::in_parts(message);
    EXPECT_EQ(parts.size() > 1, size > wire::max_part_bytes);
    wire::PartJoiner joiner;
    for (const Bytes& part : parts) {
      EXPECT_LE(part.size(), wire::max_part_bytes);
      const std::optional<ByteView> whole = *joiner.take(part);
      EXPECT_EQ(std::ranges::equal(whole.value_or(ByteView{}), message), &part == &parts.back());
    }
  }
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
