#include <proto/client_generated.h>

#include "wire/flat.hpp"
#include "wire/messages.hpp"

namespace riposte::wire {
namespace {

Offset<proto::Join> put_body(Builder& b, const Join& join) {
  const auto name = put(b, join.name);
  const auto unit = put(b, join.unit);
  const auto match = put(b, join.match);
  return proto::CreateJoin(b, join.version, name, unit, match, put(b, join.token), join.spectate, join.udp, join.epoch);
}

Offset<proto::Inputs> put_body(Builder& b, const Inputs& inputs) {
  std::vector<proto::InputFrame> frames;
  frames.reserve(inputs.frames.size());
  for (const InputFrame& f : inputs.frames)
    frames.emplace_back(f.move_x, f.move_z, f.held, f.pressed, f.aim_yaw, f.aim_pitch, number(f.view_tick));
  return proto::CreateInputs(b, inputs.epoch, inputs.first_frame, frames.empty() ? 0 : b.CreateVectorOfStructs(frames),
                             number(inputs.snapshot_ack), inputs.event_ack, inputs.sent_at);
}

Offset<proto::Leave> put_body(Builder& b, const Leave& /*leave*/) { return proto::CreateLeave(b); }

Offset<proto::PlaybackControl> put_body(Builder& b, const PlaybackControl& control) {
  return proto::CreatePlaybackControl(b, proto::Action{number(control.action)}, control.value);
}

template <class Body>
Bytes finish_client_message(Builder& b, Offset<Body> body) {
  return finish(b, proto::CreateClientMessage(b, proto::ClientBodyTraits<Body>::enum_value, body.Union()),
                proto::ClientMessageIdentifier());
}

InputFrame get_frame(const proto::InputFrame& f) {
  return {f.move_x(), f.move_z(), f.held(), f.pressed(), f.aim_yaw(), f.aim_pitch(), Tick{f.view_tick()}};
}

}  // namespace

Bytes encode(const ClientMessage& message) {
  Builder builder;
  return std::visit([&](const auto& body) { return finish_client_message(builder, put_body(builder, body)); }, message);
}

Result<ClientMessage> decode_client_message(ByteView bytes) {
  if (bytes.size() > max_client_message_bytes) {
    return Error{"the message is over " + std::to_string(max_client_message_bytes) + " bytes"};
  }
  const Verified<proto::ClientMessage> message(bytes, proto::ClientMessageIdentifier());
  if (!message) return Error{"the message is not a valid ClientMessage FlatBuffer"};
  if (const proto::Join* join = message->body_as_Join()) {
    return ClientMessage(Join{join->version(), get(join->name()), get(join->unit()), get(join->match()),
                              get(join->token()), join->spectate(), join->udp(), join->epoch()});
  }
  if (const proto::Inputs* read = message->body_as_Inputs()) {
    Inputs inputs{
        read->epoch(),     read->first_frame(), get_each(read->frames(), get_frame), Tick{read->snapshot_ack()},
        read->event_ack(), read->sent_at()};
    if (inputs.frames.size() > max_input_frames) {
      return Error{"the message has over " + std::to_string(max_input_frames) + " input frames"};
    }
    return ClientMessage(std::move(inputs));
  }
  if (const proto::PlaybackControl* control = message->body_as_PlaybackControl())
    return ClientMessage(PlaybackControl{Action{number(control->action())}, control->value()});
  if (message->body_type() == proto::ClientBody::Leave) return ClientMessage(Leave{});
  return Error{"the message has no body of a known kind"};
}

}  // namespace riposte::wire
