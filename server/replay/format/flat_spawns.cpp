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

wire::Offset<PlayerList> put_players(wire::Builder& b, const Players& players) {
  return put_each(b, players, [&](const auto& entry) {
    const Player& player = entry.second;
    const auto name = put(b, player.name);
    const auto id = put(b, player.id);
    return proto::CreatePlayer(b, number(entry.first), player.seat, name, id, put(b, player.cosmetic));
  });
}

Players get_players(const PlayerList* list) {
  const auto entries = get_each(list, [](const proto::Player& p) {
    return std::pair{UnitId{p.unit()}, Player{p.seat(), get(p.name()), get(p.id()), get(p.cosmetic())}};
  });
  return {entries.begin(), entries.end()};
}

}  // namespace riposte::replay
