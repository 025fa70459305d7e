#include <proto/server_generated.h>

#include "wire/flat_custom_message.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::wire {
namespace {

static_assert(number(proto::ErrorCode::MAX) == number(ErrorCode::unavailable));
static_assert(error_code_names.size() == number(ErrorCode::unavailable) + 1);

Offset<proto::Welcome> put_body(Builder& b, const Welcome& w) {
  const auto match = put(b, w.match);
  const auto arena = put(b, w.arena);
  const auto mode = put(b, w.mode);
  const auto token = put(b, w.token);
  const auto udp_host = put(b, w.udp.host);
  return proto::CreateWelcome(b, w.version, w.epoch, match, w.tick_rate, w.snapshot_interval, w.seat, w.content, arena,
                              mode, token, w.udp.id, put(b, w.udp.key), w.waiting, udp_host, w.udp.port);
}

Offset<proto::Content> put_body(Builder& b, const Content& content) {
  const auto description = put(b, content.description);
  return proto::CreateContent(b, content.hash, description, put(b, content.fields));
}

Offset<proto::Error> put_body(Builder& b, const Refusal& refusal) {
  return proto::CreateError(b, static_cast<proto::ErrorCode>(refusal.code), put(b, refusal.message));
}

Offset<proto::Goodbye> put_body(Builder& b, const Goodbye& goodbye) {
  const auto reason = put(b, goodbye.reason);
  return proto::CreateGoodbye(b, reason, goodbye.resumable, put(b, goodbye.address));
}

Offset<proto::Roster> put_body(Builder& b, const Roster& roster) {
  const auto seats = put_each(b, roster.seats, [&](const Seat& s) {
    const auto name = put(b, s.name);
    return proto::CreateSeat(b, s.seat, number(s.unit), s.team, name, put(b, s.cosmetic));
  });
  return proto::CreateRoster(b, roster.epoch, seats);
}

auto put_lines(Builder& b, const std::vector<std::string>& lines) {
  return put_each(b, lines, [&](const std::string& line) { return b.CreateString(line); });
}

std::vector<std::string> get_lines(const flatbuffers::Vector<Offset<flatbuffers::String>>* lines) {
  return get_each(lines, [](const flatbuffers::String& line) { return get(&line); });
}

Offset<proto::Timeline> put_body(Builder& b, const Timeline& t) {
  const auto marks = put_each(b, t.marks, [&](const Mark& mark) {
    const auto text = put(b, mark.text);
    return proto::CreateMark(b, number(mark.tick), proto::MarkKind{number(mark.kind)}, text, number(mark.unit),
                             number(mark.other), put_lines(b, mark.details));
  });
  const auto name = put(b, t.name);
  const auto caveats = put_lines(b, t.caveats);
  return proto::CreateTimeline(b, number(t.first_tick), number(t.last_tick), t.compared, marks, name, caveats,
                               put_lines(b, t.comparison), t.simulated);
}

Offset<proto::Playback> put_body(Builder& b, const Playback& p) {
  return proto::CreatePlayback(b, p.playing, p.speed, number(p.inspected));
}

Offset<proto::CustomMessage> put_body(Builder& b, const CustomMessage& message) { return put_custom(b, message); }

Offset<void> put_body(Builder& /*b*/, const Unknown& /*unknown*/) { return {}; }

template <class Body>
Bytes finish_server_message(Builder& b, Offset<Body> body) {
  return finish(b, proto::CreateServerMessage(b, proto::ServerBodyTraits<Body>::enum_value, body.Union()),
                proto::ServerMessageIdentifier());
}

Result<ServerMessage> get_welcome(const proto::Welcome& w) {
  Welcome welcome{w.version(),
                  w.epoch(),
                  get(w.match()),
                  w.tick_rate(),
                  w.snapshot_interval(),
                  w.seat(),
                  w.content(),
                  get(w.arena()),
                  get(w.mode()),
                  get(w.token()),
                  {w.udp_id(), get(w.udp_key()), get(w.udp_host()), w.udp_port()},
                  w.waiting()};
  if (welcome.tick_rate == 0) return Error{"the welcome contradicts itself"};
  return ServerMessage(std::move(welcome));
}

Result<ServerMessage> get_content(const proto::Content& c) {
  Content content{c.hash(), get(*c.description()), get(c.fields())};
  if (!content.description.is_whole()) return Error{"the description contradicts itself"};
  return ServerMessage(std::move(content));
}

Mark get_mark(const proto::Mark& m) {
  return {Tick{m.tick()},   MarkKind{number(m.kind())}, get(m.text()),
          UnitId{m.unit()}, UnitId{m.other()},          get_lines(m.details())};
}

Seat get_seat(const proto::Seat& s) { return {s.seat(), UnitId{s.unit()}, s.team(), get(s.name()), get(s.cosmetic())}; }

}  // namespace

Bytes encode(const ServerMessage& message) {
  Builder builder;
  return std::visit([&](const auto& body) { return finish_server_message(builder, put_body(builder, body)); }, message);
}

Result<ServerMessage> decode_server_message(ByteView bytes) {
  if (packed_kind(bytes)) return ServerMessage(Unknown{});
  const Verified<proto::ServerMessage> message(bytes, proto::ServerMessageIdentifier());
  if (!message) return Error{"the message is not a valid ServerMessage FlatBuffer"};
  if (const auto* welcome = message->body_as_Welcome()) return get_welcome(*welcome);
  if (const auto* content = message->body_as_Content()) return get_content(*content);
  if (const auto* error = message->body_as_Error()) {
    return ServerMessage(Refusal{static_cast<ErrorCode>(error->code()), get(error->message())});
  }
  if (const auto* goodbye = message->body_as_Goodbye())
    return ServerMessage(Goodbye{get(goodbye->reason()), goodbye->resumable(), get(goodbye->address())});
  if (const auto* roster = message->body_as_Roster())
    return ServerMessage(Roster{roster->epoch(), get_each(roster->seats(), get_seat)});
  if (const auto* t = message->body_as_Timeline())
    return ServerMessage(Timeline{Tick{t->first_tick()}, Tick{t->last_tick()}, t->compared(),
                                  get_each(t->marks(), get_mark), get(t->name()), get_lines(t->caveats()),
                                  get_lines(t->comparison()), t->simulated()});
  if (const auto* p = message->body_as_Playback())
    return ServerMessage(Playback{p->playing(), p->speed(), UnitId{p->inspected()}});
  if (const auto* custom = message->body_as_CustomMessage()) return ServerMessage(get_custom(*custom));
  return ServerMessage(Unknown{});
}

}  // namespace riposte::wire
