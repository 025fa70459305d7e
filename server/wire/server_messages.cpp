#include <proto/server_generated.h>

#include "wire/flat.hpp"
#include "wire/messages.hpp"

namespace riposte::wire {
namespace {

static_assert(number(proto::ErrorCode::MAX) == number(ErrorCode::internal));

Offset<proto::Welcome> put_welcome(Builder& b, const Welcome& w, Offset<proto::Description> description) {
  const auto match = put(b, w.match);
  const auto arena = put(b, w.arena);
  return proto::CreateWelcome(b, w.version, w.epoch, match, w.tick_rate, w.snapshot_interval, w.seat, description,
                              arena, put(b, w.mode));
}

Offset<proto::Welcome> put_body(Builder& b, const Welcome& w) { return put_welcome(b, w, put(b, w.description)); }

Offset<proto::Snapshot> put_body(Builder& b, const Snapshot& s) {
  const auto units = put(b, s.units);
  const auto names = put(b, s.names);
  const auto events = put(b, s.events);
  Offset<proto::Own> own;
  if (const auto& o = s.own) {
    own = proto::CreateOwn(b, number(o->unit), o->frame_applied, o->x, o->y, o->z, o->rise, o->yaw, o->stride_x,
                           o->stride_z, o->air_jumps, o->combo, o->poise, o->guard_points);
  }
  return proto::CreateSnapshot(b, s.epoch, number(s.tick), number(s.baseline), units, names, s.first_event, events,
                               s.frame_ack, own);
}

Offset<proto::Error> put_body(Builder& b, const Refusal& refusal) {
  return proto::CreateError(b, static_cast<proto::ErrorCode>(refusal.code), put(b, refusal.message));
}

Offset<proto::Goodbye> put_body(Builder& b, const Goodbye& goodbye) {
  return proto::CreateGoodbye(b, put(b, goodbye.reason));
}

Offset<void> put_body(Builder& /*b*/, const Unknown& /*unknown*/) { return {}; }

template <class Body>
Bytes finish_message(Builder& b, Offset<Body> body) {
  return finish(b, proto::CreateServerMessage(b, proto::ServerBodyTraits<Body>::enum_value, body.Union()),
                proto::ServerMessageIdentifier());
}

Result<ServerMessage> get_welcome(const proto::Welcome& w) {
  Welcome welcome{w.version(),           w.epoch(),      get(w.match()), w.tick_rate(), w.snapshot_interval(), w.seat(),
                  get(*w.description()), get(w.arena()), get(w.mode())};
  if (welcome.tick_rate == 0 || !welcome.description.is_whole()) return Error{"the welcome contradicts itself"};
  return ServerMessage(std::move(welcome));
}

Snapshot get_snapshot(const proto::Snapshot& s) {
  Snapshot snapshot{s.epoch(),      Tick{s.tick()},  Tick{s.baseline()}, get(s.units()),
                    get(s.names()), s.first_event(), get(s.events()),    s.frame_ack()};
  if (const proto::Own* o = s.own()) {
    snapshot.own =
        Own{UnitId{o->unit()}, o->frame_applied(), o->x(),         o->y(),     o->z(),     o->rise(),        o->yaw(),
            o->stride_x(),     o->stride_z(),      o->air_jumps(), o->combo(), o->poise(), o->guard_points()};
  }
  return snapshot;
}

}  // namespace

Bytes encode(const ServerMessage& message) {
  Builder builder;
  return std::visit([&](const auto& body) { return finish_message(builder, put_body(builder, body)); }, message);
}

Bytes encode_description(const Description& description) {
  Builder builder;
  return finish(builder, put(builder, description));
}

Bytes encode_welcome(const Welcome& welcome, ByteView description) {
  // A FlatBuffer's offsets are all relative, so a whole one can lie inside another, as a table that the outer points
  // to.
  constexpr std::size_t room_for_the_rest = 1024;
  Builder builder(description.size() + room_for_the_rest);
  builder.PreAlign(description.size(), alignof(std::uint64_t));
  builder.PushBytes(description.data(), description.size());
  const Offset<proto::Description> table(builder.GetSize() - little_endian_at<flatbuffers::uoffset_t>(description, 0));
  return finish_message(builder, put_welcome(builder, welcome, table));
}

Result<ServerMessage> decode_server_message(ByteView bytes) {
  const Verified<proto::ServerMessage> message(bytes, proto::ServerMessageIdentifier());
  if (!message) return Error{"the message is not a valid ServerMessage FlatBuffer"};
  if (const auto* welcome = message->body_as_Welcome()) return get_welcome(*welcome);
  if (const auto* snapshot = message->body_as_Snapshot()) return ServerMessage(get_snapshot(*snapshot));
  if (const auto* error = message->body_as_Error()) {
    return ServerMessage(Refusal{static_cast<ErrorCode>(error->code()), get(error->message())});
  }
  if (const auto* goodbye = message->body_as_Goodbye()) return ServerMessage(Goodbye{get(goodbye->reason())});
  return ServerMessage(Unknown{});
}

}  // namespace riposte::wire
