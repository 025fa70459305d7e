#include "host/events/event_log.hpp"

#include <fmt/core.h>

#include "core/enum_names.hpp"
#include "io/parse_number.hpp"
#include "replay/names.hpp"
#include "report/event_lines.hpp"

namespace riposte::host {

using report::Json;

std::optional<EventCursor> EventCursor::parse(std::string_view text) {
  const std::size_t dot = text.find('.');
  const auto tick = io::parse_number<std::uint32_t>(text.substr(0, dot));
  const auto place =
      dot == std::string_view::npos ? std::nullopt : io::parse_number<std::uint32_t>(text.substr(dot + 1));
  return tick && place ? std::optional(EventCursor{Tick{*tick}, *place}) : std::nullopt;
}

std::vector<std::string_view> streamed_kinds() {
  std::vector<std::string_view> kinds(enum_names<replay::NoteKind>.begin(), enum_names<replay::NoteKind>.end());
  kinds.insert(kinds.end(), {"gap", "moved", "finished"});
  for (const auto& entry : report::event_keys()) kinds.push_back(entry.first);
  return kinds;
}

void EventLog::add(const replay::LiveReader::Piece& piece, std::string& out) {
  for (const replay::TickRecord& record : piece.ticks) add_tick(record, out);
  for (const replay::Note& note : piece.notes) {
    if (is_next_new()) write(json_of(note), out);
  }
  // Whatever is asked for, whoever reads must learn that some of it is missing.
  if (piece.is_gap && at_ >= after_)
    out += fmt::format("event: gap\ndata: {}\n\n", report::to_line({{"event", "gap"}, {"tick", number(at_.tick)}}));
}

void EventLog::add_tick(const replay::TickRecord& record, std::string& out) {
  at_ = {record.tick};
  // An event can name a unit that has left, so no name is forgotten.
  if (record.keyframe) {
    names_.insert(record.keyframe->names.begin(), record.keyframe->names.end());
    players_ = record.keyframe->players;
  }
  for (const sim::Spawn& spawn : record.commands.spawns) {
    names_[spawn.id] = spawn.name;
    if (spawn.seat != 0) players_[spawn.id] = {spawn.seat, spawn.name, spawn.player};
  }
  for (const Event& event : record.events) {
    if (event.kind == EventKind::spawn) names_[event.unit] = replay::name_by_type(event, description_);
  }
  for (const replay::Note& note : record.notes) {
    if (is_next_new()) write(json_of(note), out);
  }
  for (const Event& event : record.events) {
    if (is_next_new()) write(json_of(event), out);
  }
}

bool EventLog::is_next_new() {
  ++at_.place;
  return at_ > after_;
}

void EventLog::write(const Json& event, std::string& out) const {
  const auto& kind = event["event"].get_ref<const std::string&>();
  if (kinds_.empty() || kinds_.contains(kind))
    out += fmt::format("id: {}.{}\nevent: {}\ndata: {}\n\n", number(at_.tick), at_.place, kind, report::to_line(event));
}

Json EventLog::json_of(const Event& event) const {
  // Names need not differ, so the keys that are units are found by stand-ins, which no name or id can be.
  const std::array<std::pair<UnitId, std::string>, 2> stand_ins{{{event.unit, "\x01"}, {event.other, "\x02"}}};
  wire::Names marks;
  for (const auto& [unit, mark] : stand_ins) {
    if (names_.contains(unit)) marks.emplace(unit, mark);
  }
  Json json = report::event_json(event, description_, marks);
  Json players = Json::object();
  for (const auto& [unit, mark] : marks) {
    const auto player = players_.find(unit);
    for (const auto& key : json.items()) {
      if (key.value() != mark) continue;
      key.value() = names_.at(unit);
      if (player != players_.end()) players[key.key()] = player->second.id;
    }
  }
  if (!players.empty()) json["players"] = std::move(players);
  return json;
}

Json EventLog::player_in(std::uint16_t seat) const {
  const auto found = std::ranges::find(players_, seat, [](const auto& entry) { return entry.second.seat; });
  return found == players_.end() ? Json() : Json(found->second.id);
}

Json EventLog::json_of(const replay::Note& note) const {
  using enum replay::NoteKind;
  const auto& kinds = enum_names<replay::NoteKind>;
  Json json{{"tick", number(at_.tick)},
            {"event", number(note.kind) < kinds.size() ? kinds.at(number(note.kind)) : "unknown"}};
  if (note.seat != 0 || note.kind == message)
    json.update({{"seat", note.seat == 0 ? Json() : Json(note.seat)}, {"player", player_in(note.seat)}});
  if (note.kind == message) {
    const auto& targets = enum_names<wire::MessageTarget>;
    json["to"] = number(note.target) < targets.size() ? targets.at(number(note.target)) : "unknown";
    if (note.target == wire::MessageTarget::team) json["to_team"] = note.to;
    if (note.target == wire::MessageTarget::seat)
      json.update({{"to_seat", note.to}, {"to_player", player_in(note.to)}});
  }
  const char* key = "text";
  if (note.kind == disconnected || note.kind == ended) key = "cause";
  if (note.kind == acts) key = "id";
  if (note.kind != connected) json[key] = note.kind == acts ? report::text_or_null(note.text) : Json(note.text);
  return json;
}

}  // namespace riposte::host
