#include "replay/players.hpp"

#include "replay/limits.hpp"

namespace riposte::replay {
namespace {

/// Recordings number the figures in this order.
template <class Figures, class Visit>
void for_each_figure(Figures& figures, Visit visit) {
  std::uint32_t place = 0;
  const auto each = [&](auto&... figure) { (visit(std::pair{Deed::figure, place++}, figure), ...); };
  each(figures.kills, figures.deaths, figures.assists, figures.hits, figures.guards, figures.damage_dealt,
       figures.damage_taken);
}

void add_deeds(Deeds& sum, const Deeds& more, int sign) {
  for (const auto& [key, count] : more) sum[key] += sign * count;
  std::erase_if(sum, [](const auto& entry) { return entry.second == 0; });
}

/// A unit that has been kicked is held by no one.
void track_ai(Attendance& attendance, const sim::Unit& unit, const sim::World& world) {
  const bool is_held = unit.ai.first_profile != sim::AiIndex::none && world.find(unit.id) != nullptr;
  if (std::exchange(attendance.is_held_by_ai, is_held) != is_held)
    add_deeds(attendance.by_ai, deeds_of(unit, world.tick), is_held ? -1 : 1);
}

}  // namespace

void track_players(Players& players, const TickRecord& record, const sim::World& world) {
  const sim::Commands& commands = record.commands;
  for (const UnitId unit : commands.despawns) players.erase(unit);
  for (const sim::Spawn& spawn : commands.spawns) {
    if (spawn.seat != 0) players[spawn.id] = {spawn.seat, spawn.name, spawn.player, spawn.cosmetic};
  }
  if (commands.handovers.empty() && commands.retirements.empty() && commands.spawns.empty() && record.notes.empty())
    return;
  track_connections(players, record.notes, record.tick == Tick{} ? Tick{} : record.tick + -1);
  for (auto& [id, player] : players) {
    if (const sim::Unit* unit = world.find_even_retired(id)) track_ai(player.attendance, *unit, world);
  }
}

void track_connections(Players& players, std::span<const Note> notes, Tick tick) {
  for (const Note& note : notes) {
    const bool is_connected = note.kind == NoteKind::connected;
    if (!is_connected && note.kind != NoteKind::disconnected) continue;
    const auto found = std::ranges::find(players, note.seat, [](const auto& entry) { return entry.second.seat; });
    if (found == players.end()) continue;
    Attendance& attendance = found->second.attendance;
    if (std::exchange(attendance.is_connected, is_connected) == is_connected) continue;
    attendance.connected_ticks += (is_connected ? -1 : 1) * std::int64_t{number(tick)};
    if (!is_connected) ++attendance.disconnections;
  }
}

void track_act_ids(std::vector<std::string>& ids, std::span<const Note> notes) {
  for (const Note& note : notes) {
    if (note.kind != NoteKind::acts || note.text.empty()) continue;
    ids.push_back(note.text);
    if (ids.size() > max_act_ids) ids.erase(ids.begin());
  }
}

Deeds deeds_of(const sim::Unit& unit, Tick now) {
  Deeds deeds{{ticks_key, number(now)}};
  for_each_figure(unit.match_stats, [&](const auto& key, std::int64_t figure) { deeds[key] = figure; });
  for (const sim::StatCounter& counter : unit.counters)
    deeds[{counter.of == sim::StatCounter::Of::kills ? Deed::kills : Deed::uses, counter.subject}] = counter.count;
  return deeds;
}

Deeds deeds_of_ai(const Attendance& attendance, const sim::Unit& unit, Tick now) {
  Deeds deeds = attendance.by_ai;
  if (attendance.is_held_by_ai) add_deeds(deeds, deeds_of(unit, now), 1);
  return deeds;
}

wire::UnitFigures figures_in(const Deeds& deeds) {
  wire::UnitFigures figures;
  for_each_figure(figures, [&]<class Number>(const auto& key, Number& figure) {
    if (const auto found = deeds.find(key); found != deeds.end()) figure = static_cast<Number>(found->second);
  });
  return figures;
}

std::int64_t ticks_connected(const Attendance& attendance, Tick now) {
  return attendance.connected_ticks + (attendance.is_connected ? number(now) : 0);
}

}  // namespace riposte::replay
