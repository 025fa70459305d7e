#include "support/host/transcript.hpp"

#include <cmath>

#include <fmt/core.h>

#include "client/interpolation.hpp"

namespace riposte::test {
namespace {

class Scribe {
 public:
  void take(ByteView message) {
    if (!session_.receive(message)) return;
    history_.add(session_);
    write_world(session_.world());
    write_own(session_.own().value_or(wire::Own{}));
    for (const Event& e : session_.take_events()) {
      line("event", e.tick, e.kind, e.unit, e.other, e.subject, e.from, e.amount, e.crit, e.hit_effect, e.layer,
           e.projectile, e.thing, e.point[0], e.point[1], e.point[2], e.normal[0], e.normal[1], e.normal[2]);
    }
    write_picture(history_.at(number(session_.world().tick) - 2.75, session_));
  }

  std::string finish() {
    const wire::Description& ids = session_.description();
    line("pack", ids.buttons.size(), ids.states.size(), ids.tracks.size(), ids.movesets.size(), ids.client_rows.size());
    const wire::Timeline& timeline = session_.timeline();
    line("timeline", timeline.first_tick, timeline.last_tick, timeline.marks.size(), session_.playback().speed);
    for (const auto& entry : session_.seats())
      line("seat " + entry.second.name, entry.first, entry.second.unit, entry.second.team);
    return text_ + fmt::format("\nend {}\n", session_.reason());
  }

 private:
  template <class... Values>
  void more(Values... values) {
    (text_.append(" ").append(std::to_string(static_cast<std::int64_t>(values))), ...);
  }

  template <class... Values>
  void line(const std::string& start, Values... values) {
    text_.append(text_.empty() ? "" : "\n").append(start);
    more(values...);
  }

  void write_world(const wire::VisibleWorld& world) {
    const wire::Scoreboard& board = world.scoreboard;
    line("world", session_.welcome().epoch, world.tick, board.phase, board.ends, board.wave,
         board.winner.has_value() ? board.winner.value_or(0) : -1);
    for (const wire::TeamScore& score : board.scores) line("score", score.team, score.points);
    for (const wire::UnitFigures& f : board.figures)
      line("figures", f.unit, f.kills, f.deaths, f.hits, f.guards, f.damage_dealt, f.damage_taken);
    for (const wire::VisibleUnit& u : world.units) {
      line("unit " + session_.names().at(u.id), u.id, u.type, u.team, u.seat, u.x, u.y, u.z, u.yaw, u.aim_yaw,
           u.aim_pitch, u.hp, u.grounded, u.stoop, u.switches, u.lock, u.hp_bonus, u.levels_gained, u.weapon, u.master,
           u.shield, u.tags);
      for (const wire::VisibleMachine& m : u.machines) more(m.running, m.state, m.entries, m.time, m.speed);
      for (const wire::VisibleEffect& effect : u.effects) more(effect.effect, effect.stacks, effect.ends);
    }
    for (const wire::VisibleThing& t : world.things) {
      line("thing", t.id, t.stage, t.type, t.owner, t.team, t.count, t.position[0], t.position[1], t.position[2],
           t.velocity[0], t.velocity[1], t.velocity[2]);
    }
  }

  void write_own(const wire::Own& own) {
    if (own.unit == UnitId::none) return;
    line("own", own.unit, own.x, own.y, own.z, own.yaw, own.combo, own.poise, own.guard_points, own.charge,
         own.move_speed);
    for (const wire::OwnResource& r : own.resources) more(r.resource, r.amount, r.max);
    for (const wire::OwnSkill& s : own.skills) more(s.slot, s.skill, s.level, s.charges, s.ready_in);
    for (const wire::OwnItem& i : own.items) more(i.item, i.count, i.loaded, i.equipped);
  }

  void write_picture(const client::Picture& picture) {
    const auto fine = [](double value) { return std::floor(value * 1000 + 0.123456); };
    for (const client::DrawnUnit& u : picture.units) {
      line("drawn", u.unit.id, fine(u.position[0]), fine(u.position[1]), fine(u.position[2]), fine(u.yaw),
           fine(u.aim_yaw), fine(u.aim_pitch));
      for (const client::Animation& a : u.animations) more(a.state, fine(a.time), fine(a.rate));
    }
    for (const client::DrawnThing& t : picture.things)
      line("flying", t.thing.id, fine(t.position[0]), fine(t.position[1]), fine(t.position[2]));
  }

  client::Session session_;
  client::History history_;
  std::string text_;
};

}  // namespace

std::vector<Bytes> messages_of(std::string_view stream) {
  std::vector<Bytes> messages;
  const Bytes bytes(stream.begin(), stream.end());
  for (ByteView left = bytes; !left.empty(); left = left.subspan(4 + messages.back().size())) {
    const ByteView message = left.subspan(4, little_endian_at<std::uint32_t>(left, 0));
    messages.emplace_back(message.begin(), message.end());
  }
  return messages;
}

std::string transcript_of(std::string_view stream) {
  Scribe scribe;
  for (const Bytes& message : messages_of(stream)) scribe.take(message);
  return scribe.finish();
}

std::string client_transcript_of(std::string_view stream) {
  std::string text;
  for (const Bytes& bytes : messages_of(stream)) {
    const wire::ClientMessage message = *wire::decode_client_message(bytes);
    if (const auto* j = std::get_if<wire::Join>(&message)) text += fmt::format("join {} {}\n", j->version, j->token);
    const auto* in = std::get_if<wire::Inputs>(&message);
    if (in == nullptr) continue;
    text += fmt::format("inputs {} {} {}\n", in->epoch, number(in->snapshot_ack), in->event_ack);
    for (const auto& [tick, f] : in->frames) {
      text += fmt::format("frame {} {} {} {} {} {} {} {}\n", number(tick), f.move_x, f.move_z, f.held, f.pressed,
                          f.aim_yaw, f.aim_pitch, number(f.view_tick));
    }
  }
  return text;
}

}  // namespace riposte::test
