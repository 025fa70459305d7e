#include "replay/format/flat_spawns.hpp"

namespace riposte::replay {
namespace {

using wire::get;
using wire::get_each;
using wire::put;
using wire::put_each;

wire::Offset<proto::Character> put_character(wire::Builder& b, const sim::Character& character) {
  if (character == sim::Character{}) return {};
  const sim::Build& build = character.build;
  const auto perks = put_each(b, build.perks, [&](const sim::Perk& p) {
    return proto::CreatePerk(b, number(p.item), number(p.stat), number(p.operation), p.value.raw, number(p.own_stat));
  });
  const auto skills = put_each(b, build.skills, [&](const sim::SlottedSkill& s) {
    return proto::CreateSlottedSkill(b, number(s.slot), number(s.skill), s.level);
  });
  const auto items = put_each(b, build.items, [&](const sim::ItemStack& i) {
    return proto::CreateBelonging(b, number(i.item), i.count, i.loaded, i.equipped);
  });
  const auto stocks = put_each(b, character.stocks, [&](const sim::Stock& s) {
    return proto::CreateStock(b, number(s.resource), s.amount.raw);
  });
  return proto::CreateCharacter(b, perks, skills, build.has_items, items, character.hp, stocks);
}

sim::Character get_character(const proto::Character* c) {
  if (c == nullptr) return {};
  const auto perk = [](const proto::Perk& p) {
    return sim::Perk{sim::ItemIndex{p.item()},
                     sim::Stat{p.stat()},
                     sim::Operation{p.operation()},
                     {p.value()},
                     sim::StatIndex{p.own_stat()}};
  };
  const auto skill = [](const proto::SlottedSkill& s) {
    return sim::SlottedSkill{sim::SlotIndex{s.slot()}, sim::SkillIndex{s.skill()}, s.level()};
  };
  const auto item = [](const proto::Belonging& i) {
    return sim::ItemStack{sim::ItemIndex{i.item()}, i.count(), i.loaded(), i.equipped()};
  };
  const auto stock = [](const proto::Stock& s) { return sim::Stock{sim::ResourceIndex{s.resource()}, {s.amount()}}; };
  return {{get_each(c->perks(), perk), get_each(c->skills(), skill), c->has_items(), get_each(c->items(), item)},
          c->hp(),
          get_each(c->stocks(), stock)};
}

}  // namespace

wire::Offset<proto::Spawn> put_spawn(wire::Builder& b, Tick tick, const sim::Spawn& s) {
  const auto character = put_character(b, s.character);
  const auto player = put(b, s.player);
  const auto cosmetic = put(b, s.cosmetic);
  return proto::CreateSpawn(b, number(tick), number(s.id), put(b, s.name), number(s.type), s.team, s.seat,
                            s.position.x.raw, s.position.y.raw, s.position.z.raw, static_cast<std::int32_t>(s.yaw.raw),
                            number(s.ai), s.respawn_delay, s.roams, s.route, s.level, character, player, cosmetic);
}

sim::Spawn get_spawn(const proto::Spawn& s) {
  return {UnitId{s.unit()},
          get(s.name()),
          sim::UnitTypeIndex{s.type()},
          s.team(),
          s.seat(),
          {{s.x()}, {s.y()}, {s.z()}},
          {s.yaw()},
          sim::AiIndex{s.ai()},
          s.respawn_delay(),
          s.roams(),
          s.route(),
          s.level(),
          get_character(s.character()),
          get(s.player()),
          get(s.cosmetic())};
}

wire::Offset<proto::OrderedAct> put_act(wire::Builder& b, Tick tick, const sim::OrderedAct& a) {
  return proto::CreateOrderedAct(b, number(tick), number(a.kind), number(a.recipient), a.is_for_each, a.value.raw,
                                 a.team.has_value(), a.team.value_or(0), a.time.raw, a.level, number(a.variable),
                                 number(a.effect), number(a.item), number(a.unit), number(a.ai), a.route,
                                 number(a.zone), number(a.timer), number(a.cue));
}

sim::OrderedAct get_act(const proto::OrderedAct& a) {
  return {sim::RuleActKind{a.kind()},
          UnitId{a.recipient()},
          a.is_for_each(),
          {a.value()},
          a.has_team() ? std::optional(a.team()) : std::nullopt,
          {a.time()},
          a.level(),
          sim::VariableIndex{a.variable()},
          sim::EffectIndex{a.effect()},
          sim::ItemIndex{a.item()},
          sim::UnitTypeIndex{a.unit()},
          sim::AiIndex{a.ai()},
          a.route(),
          sim::ZoneIndex{a.zone()},
          sim::TimerIndex{a.timer()},
          sim::CueIndex{a.cue()}};
}

wire::Offset<PlayerList> put_players(wire::Builder& b, const Players& players) {
  return put_each(b, players, [&](const auto& entry) {
    const Player& player = entry.second;
    const auto name = put(b, player.name);
    const auto id = put(b, player.id);
    const Attendance& a = player.attendance;
    const auto by_ai = put_each(b, a.by_ai, [&](const auto& deed) {
      return proto::CreateDeed(b, number(deed.first.first), deed.first.second, deed.second);
    });
    return proto::CreatePlayer(b, number(entry.first), player.seat, name, id, put(b, player.cosmetic), a.is_connected,
                               a.connected_ticks, a.disconnections, a.is_held_by_ai, by_ai);
  });
}

Players get_players(const PlayerList* list) {
  const auto entries = get_each(list, [](const proto::Player& p) {
    // No honest count is near this, and within it no sum overflows.
    const auto bounded = [](std::int64_t count) {
      return std::clamp(count, -(std::int64_t{1} << 56), std::int64_t{1} << 56);
    };
    const auto deeds = get_each(p.by_ai(), [&](const proto::Deed& d) {
      return std::pair{std::pair{Deed{d.kind()}, d.subject()}, bounded(d.count())};
    });
    Attendance attendance{p.is_connected(),
                          bounded(p.connected_ticks()),
                          std::clamp(p.disconnections(), 0, 1 << 30),
                          p.is_held_by_ai(),
                          {deeds.begin(), deeds.end()}};
    return std::pair{UnitId{p.unit()},
                     Player{p.seat(), get(p.name()), get(p.id()), get(p.cosmetic()), std::move(attendance)}};
  });
  return {entries.begin(), entries.end()};
}

}  // namespace riposte::replay
