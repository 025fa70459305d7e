#include <proto/client_generated.h>

#include "wire/flat_custom_message.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::wire {
namespace {

Offset<proto::Join> put_body(Builder& b, const Join& join) {
  const auto name = put(b, join.name);
  const auto unit = put(b, join.unit);
  const auto match = put(b, join.match);
  return proto::CreateJoin(b, join.version, name, unit, match, put(b, join.token), join.spectate, join.udp, join.epoch,
                           join.content, join.predict, number(join.take_over), number(join.at_tick), join.against_ai);
}

Offset<proto::Leave> put_body(Builder& b, const Leave& /*leave*/) { return proto::CreateLeave(b); }

Offset<proto::PlaybackControl> put_body(Builder& b, const PlaybackControl& control) {
  return proto::CreatePlaybackControl(b, proto::Action{number(control.action)}, control.value);
}

Offset<proto::Choose> put_body(Builder& b, const Choose& choose) {
  return proto::CreateChoose(b, choose.epoch, choose.loadout);
}

template <class Body>
Bytes finish_client_message(Builder& b, Offset<Body> body) {
  return finish(b, proto::CreateClientMessage(b, proto::ClientBodyTraits<Body>::enum_value, body.Union()),
                proto::ClientMessageIdentifier());
}

template <class Body>
Bytes encode_body(const Body& body) {
  Builder builder;
  return finish_client_message(builder, put_body(builder, body));
}

Bytes encode_body(const CustomMessage& message) {
  Builder builder;
  return finish_client_message(builder, put_custom(builder, message));
}

Bytes encode_body(const Inputs& inputs) { return pack_inputs(inputs).message; }

Bytes encode_body(const Unknown& /*unknown*/) {
  Builder builder;
  return finish_client_message(builder, Offset<void>());
}

}  // namespace

Bytes encode(const ClientMessage& message) {
  return std::visit([](const auto& body) { return encode_body(body); }, message);
}

Result<ClientMessage> decode_client_message(ByteView bytes) { return decode_client_message_reusing(bytes, {}); }

Result<ClientMessage> decode_client_message_reusing(ByteView bytes, Inputs&& spare) {
  if (bytes.size() > max_client_message_bytes) {
    return Error{"the message is over " + std::to_string(max_client_message_bytes) + " bytes"};
  }
  if (const std::optional<PackedKind> kind = packed_kind(bytes)) {
    if (*kind != PackedKind::inputs) return ClientMessage(Unknown{});
    Inputs inputs = std::move(spare);
    if (const Result<> read = unpack_inputs(bytes, inputs); !read) return read.error();
    return ClientMessage(std::move(inputs));
  }
  const Verified<proto::ClientMessage> message(bytes, proto::ClientMessageIdentifier());
  if (!message) return Error{"the message is not a valid ClientMessage FlatBuffer"};
  if (const proto::Join* join = message->body_as_Join()) {
    return ClientMessage(Join{join->version(), get(join->name()), get(join->unit()), get(join->match()),
                              get(join->token()), join->spectate(), join->udp(), join->epoch(), join->content(),
                              join->predict(), UnitId{join->take_over()}, Tick{join->at_tick()}, join->against_ai()});
  }
  if (const proto::PlaybackControl* control = message->body_as_PlaybackControl())
    return ClientMessage(PlaybackControl{Action{number(control->action())}, control->value()});
  if (const proto::Choose* choose = message->body_as_Choose())
    return ClientMessage(Choose{choose->epoch(), choose->loadout()});
  if (const proto::CustomMessage* custom = message->body_as_CustomMessage()) return ClientMessage(get_custom(*custom));
  if (message->body_type() == proto::ClientBody::Leave) return ClientMessage(Leave{});
  if (message->body_type() == proto::ClientBody::Join || message->body_type() == proto::ClientBody::PlaybackControl ||
      message->body_type() == proto::ClientBody::Choose || message->body_type() == proto::ClientBody::CustomMessage)
    return Error{"the message names a body, but has none"};
  return ClientMessage(Unknown{});
}

}  // namespace riposte::wire
