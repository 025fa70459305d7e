#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/enum_names.hpp"
#include "replay/limits.hpp"
#include "replay/reader.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

using report::Json;

std::string_view name_of(replay::NoteKind kind) {
  constexpr auto names = enum_names<replay::NoteKind>;
  return number(kind) < names.size() ? names.at(number(kind)) : "unknown";
}

Json survey(replay::Reader& reader) {
  std::size_t units = 0;
  std::size_t inputs = 0;
  std::size_t events = 0;
  Json hash;
  Json notes = Json::array();
  while (const replay::TickRecord* record = reader.next()) {
    for (const replay::Note& note : record->notes) {
      if (note.needs_tick())
        notes.push_back({{"tick", number(record->tick)}, {"kind", name_of(note.kind)}, {"text", note.text}});
    }
    units += record->commands.spawns.size();
    units += static_cast<std::size_t>(std::ranges::count(record->events, EventKind::spawn, &Event::kind));
    inputs += record->commands.inputs.size();
    events += record->events.size();
    hash = to_hex(record->hash);
  }
  Json gaps = Json::array();
  for (const replay::Gap& gap : reader.gaps())
    gaps.push_back({{"from", number(gap.from)}, {"ticks", gap.ticks}, {"cause", gap.cause}});
  const replay::Header& header = reader.header();
  const std::uint32_t ticks = number(reader.last_tick().value_or(Tick{}));
  constexpr std::array states{"closed", "unfinished", "unfinished", "cut_off", "damaged"};
  return {{"state", states.at(number(reader.state()))},
          {"format_version", reader.format()},
          {"rules_version", header.rules_version},
          {"release", header.release},
          {"labels", header.labels},
          {"pack", to_hex(header.description.pack_hash)},
          {"arena", report::text_or_null(header.arena)},
          {"mode", report::text_or_null(header.mode)},
          {"seed", header.seed},
          {"tick_rate", header.tick_rate},
          {"ticks", ticks},
          {"seconds", std::round(1000.0 * ticks / header.tick_rate) / 1000},
          {"hash", hash},
          {"units", units},
          {"inputs", inputs},
          {"events", events},
          {"keyframes", reader.keyframes().size()},
          {"bytes", reader.file_size()},
          {"notes", std::move(notes)},
          {"gaps", std::move(gaps)}};
}

}  // namespace

Exit replay_info(const RecordingFile& file, bool json) {
  auto reader = replay::Reader::open(file.path());
  if (!reader) return refuse(file.name(), reader.error());
  const Json facts = survey(*reader);
  if (json) {
    print(report::to_line(facts));
  } else {
    for (const auto& fact : facts.items()) {
      const Json& value = fact.value();
      print(printable(
          fmt::format("{:<16}{}", fact.key(), value.is_string() ? value.get<std::string>() : report::to_line(value))));
    }
  }
  const std::optional<Error>& damage = reader->damage();
  return damage ? refuse(file.name(), *damage) : Exit::success;
}

}  // namespace riposte::cli
