#include <proto/server_generated.h>

#include "wire/flat.hpp"
#include "wire/messages.hpp"

namespace riposte::wire {
namespace {

static_assert(number(proto::ErrorCode::MAX) == number(ErrorCode::unavailable));
static_assert(error_code_names.size() == number(ErrorCode::unavailable) + 1);

Offset<proto::Welcome> put_welcome(Builder& b, const Welcome& w, Offset<proto::Description> description) {
  const auto match = put(b, w.match);
  const auto arena = put(b, w.arena);
  const auto mode = put(b, w.mode);
  const auto token = put(b, w.token);
  return proto::CreateWelcome(b, w.version, w.epoch, match, w.tick_rate, w.snapshot_interval, w.seat, description,
                              arena, mode, token, w.udp.id, put(b, w.udp.key), w.waiting);
}

Offset<proto::Welcome> put_body(Builder& b, const Welcome& w) { return put_welcome(b, w, put(b, w.description)); }

Offset<proto::Own> put_own(Builder& b, const Own& o) {
  const auto resources = put_each(
      b, o.resources, [&](const OwnResource& r) { return proto::CreateOwnResource(b, r.resource, r.amount, r.max); });
  const auto skills = put_each(b, o.skills, [&](const OwnSkill& s) {
    return proto::CreateOwnSkill(b, s.slot, s.skill, s.level, s.charges, s.ready_in);
  });
  const auto items = put_each(
      b, o.items, [&](const OwnItem& i) { return proto::CreateOwnItem(b, i.item, i.count, i.loaded, i.equipped); });
  return proto::CreateOwn(b, number(o.unit), o.frame_applied, o.x, o.y, o.z, o.rise, o.yaw, o.stride_x, o.stride_z,
                          o.air_jumps, o.combo, o.poise, o.guard_points, resources, skills, items, o.charge,
                          o.move_speed, o.same_skills, o.same_items);
}

Own get_own(const proto::Own& o) {
  const auto resource = [](const proto::OwnResource& r) { return OwnResource{r.resource(), r.amount(), r.max()}; };
  const auto skill = [](const proto::OwnSkill& s) {
    return OwnSkill{s.slot(), s.skill(), s.level(), s.charges(), s.ready_in()};
  };
  const auto item = [](const proto::OwnItem& i) { return OwnItem{i.item(), i.count(), i.loaded(), i.equipped()}; };
  return {UnitId{o.unit()},
          o.frame_applied(),
          o.x(),
          o.y(),
          o.z(),
          o.rise(),
          o.yaw(),
          o.stride_x(),
          o.stride_z(),
          o.air_jumps(),
          o.combo(),
          o.poise(),
          o.guard_points(),
          get_each(o.resources(), resource),
          get_each(o.skills(), skill),
          get_each(o.items(), item),
          o.charge(),
          o.move_speed(),
          o.same_skills(),
          o.same_items()};
}

Offset<proto::Snapshot> put_body(Builder& b, const Snapshot& s) {
  const auto delta = put(b, s.delta);
  const auto names = put(b, s.names);
  const auto events = put(b, s.events);
  const auto own = s.own ? put_own(b, *s.own) : Offset<proto::Own>();
  return proto::CreateSnapshot(b, s.epoch, number(s.tick), number(s.baseline), delta, names, s.first_event, events,
                               s.frame_ack, own, s.echo, s.waiting);
}

Offset<proto::Error> put_body(Builder& b, const Refusal& refusal) {
  return proto::CreateError(b, static_cast<proto::ErrorCode>(refusal.code), put(b, refusal.message));
}

Offset<proto::Goodbye> put_body(Builder& b, const Goodbye& goodbye) {
  return proto::CreateGoodbye(b, put(b, goodbye.reason), goodbye.resumable);
}

Offset<proto::Roster> put_body(Builder& b, const Roster& roster) {
  const auto seats = put_each(b, roster.seats, [&](const Seat& s) {
    const auto name = put(b, s.name);
    return proto::CreateSeat(b, s.seat, number(s.unit), s.team, name, put(b, s.cosmetic));
  });
  return proto::CreateRoster(b, roster.epoch, seats);
}

Offset<proto::Events> put_body(Builder& b, const Events& e) {
  return proto::CreateEvents(b, e.epoch, e.first_event, put(b, e.events));
}

Offset<proto::Timeline> put_body(Builder& b, const Timeline& t) {
  const auto marks = put_each(b, t.marks, [&](const Mark& mark) {
    return proto::CreateMark(b, number(mark.tick), proto::MarkKind{number(mark.kind)}, put(b, mark.text));
  });
  return proto::CreateTimeline(b, number(t.first_tick), number(t.last_tick), t.compared, marks);
}

Offset<proto::Playback> put_body(Builder& b, const Playback& p) {
  return proto::CreatePlayback(b, p.playing, p.speed, number(p.inspected));
}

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
                  get(*w.description()),
                  get(w.arena()),
                  get(w.mode()),
                  get(w.token()),
                  {w.udp_id(), get(w.udp_key())},
                  w.waiting()};
  if (welcome.tick_rate == 0 || !welcome.description.is_whole()) return Error{"the welcome contradicts itself"};
  return ServerMessage(std::move(welcome));
}

Snapshot get_snapshot(const proto::Snapshot& s) {
  Snapshot snapshot{s.epoch(),      Tick{s.tick()},  Tick{s.baseline()}, get(s.delta()),
                    get(s.names()), s.first_event(), get(s.events()),    s.frame_ack(),
                    std::nullopt,   s.echo(),        s.waiting()};
  if (s.own() != nullptr) snapshot.own = get_own(*s.own());
  return snapshot;
}

Mark get_mark(const proto::Mark& m) { return {Tick{m.tick()}, MarkKind{number(m.kind())}, get(m.text())}; }

Seat get_seat(const proto::Seat& s) { return {s.seat(), UnitId{s.unit()}, s.team(), get(s.name()), get(s.cosmetic())}; }

}  // namespace

bool covers(const Description& description, const Own& own) {
  return std::ranges::all_of(own.resources,
                             [&](const OwnResource& r) { return is_numbered(r.resource, description.resources); }) &&
         std::ranges::all_of(own.skills,
                             [&](const OwnSkill& s) {
                               return s.slot < description.slots.size() && is_numbered(s.skill, description.skills);
                             }) &&
         std::ranges::all_of(own.items, [&](const OwnItem& i) { return is_numbered(i.item, description.items); });
}

Bytes encode(const Snapshot& snapshot) {
  // Its memory is used again, and so is in the cache.
  thread_local Builder builder;
  builder.Clear();
  return finish_server_message(builder, put_body(builder, snapshot));
}

Bytes encode(const ServerMessage& message) {
  Builder builder;
  return std::visit([&](const auto& body) { return finish_server_message(builder, put_body(builder, body)); }, message);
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
  return finish_server_message(builder, put_welcome(builder, welcome, table));
}

Result<ServerMessage> decode_server_message(ByteView bytes) {
  const Verified<proto::ServerMessage> message(bytes, proto::ServerMessageIdentifier());
  if (!message) return Error{"the message is not a valid ServerMessage FlatBuffer"};
  if (const auto* welcome = message->body_as_Welcome()) return get_welcome(*welcome);
  if (const auto* snapshot = message->body_as_Snapshot()) return ServerMessage(get_snapshot(*snapshot));
  if (const auto* error = message->body_as_Error()) {
    return ServerMessage(Refusal{static_cast<ErrorCode>(error->code()), get(error->message())});
  }
  if (const auto* goodbye = message->body_as_Goodbye())
    return ServerMessage(Goodbye{get(goodbye->reason()), goodbye->resumable()});
  if (const auto* roster = message->body_as_Roster())
    return ServerMessage(Roster{roster->epoch(), get_each(roster->seats(), get_seat)});
  if (const auto* e = message->body_as_Events())
    return ServerMessage(Events{e->epoch(), e->first_event(), get(e->events())});
  if (const auto* t = message->body_as_Timeline())
    return ServerMessage(
        Timeline{Tick{t->first_tick()}, Tick{t->last_tick()}, t->compared(), get_each(t->marks(), get_mark)});
  if (const auto* p = message->body_as_Playback())
    return ServerMessage(Playback{p->playing(), p->speed(), UnitId{p->inspected()}});
  return ServerMessage(Unknown{});
}

}  // namespace riposte::wire
