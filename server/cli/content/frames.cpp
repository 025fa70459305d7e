#include "study/frames.hpp"

#include <set>

#include <fmt/format.h>

#include "cli/content/content.hpp"
#include "host/runtime/server_context.hpp"
#include "pack/compile/compile.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"
#include "study/answer.hpp"

namespace riposte::cli {
namespace {

using report::Json;
using study::Frames;

/// Ranges that a line shows. A repeated part can make thousands.
constexpr std::size_t ranges_shown = 6;

std::vector<std::string> ids_of(const Frames& frames) {
  std::vector<std::string> ids;
  ids.reserve(frames.states.size());
  for (const sim::State* state : frames.states) ids.push_back(state->id);
  return ids;
}

Json to_json(const study::Ranges& ranges) {
  Json list = Json::array();
  for (const sim::Span& span : ranges) list.push_back({span.first, span.last});
  return list;
}

std::optional<std::int64_t> round_trip_of(const Frames& frames, const study::Defender& defender) {
  return frames.first_touch ? study::greatest_round_trip(*frames.first_touch, defender) : std::nullopt;
}

Json to_json(const Frames& frames, const study::Defender& defender) {
  const auto or_null = [](std::optional<std::int64_t> ticks) { return ticks ? Json(*ticks) : Json(); };
  Json cancels = Json::array();
  for (const study::Cancel& cancel : frames.cancels) {
    cancels.push_back({{"trigger", cancel.trigger},
                       {"target", cancel.target},
                       {"conditional", cancel.is_conditional},
                       {"ticks", to_json(cancel.ticks)}});
  }
  return {{"moveset", frames.states.front()->moveset},
          {"state", frames.states.front()->id},
          {"states", ids_of(frames)},
          {"startup", frames.startup()},
          {"active", frames.active_ticks()},
          {"recovery", frames.recovery()},
          {"total", frames.total},
          {"active_ticks", to_json(frames.active)},
          {"reach", frames.reach.has_value() ? report::to_json(frames.reach.value_or(zero).to_decimal()) : Json()},
          {"on_hit", or_null(frames.on_hit)},
          {"on_guard", or_null(frames.on_guard)},
          {"launches", frames.launches},
          {"first_touch", or_null(frames.first_touch)},
          {"round_trip_ms", or_null(round_trip_of(frames, defender))},
          {"cancels", cancels}};
}

std::string to_text(const study::Ranges& ranges) {
  std::vector<std::string> parts;
  for (const sim::Span& span : std::span(ranges).first(std::min(ranges.size(), ranges_shown)))
    parts.push_back(span.first == span.last ? std::to_string(span.first) : fmt::format("{}-{}", span.first, span.last));
  return fmt::format("{}{}", fmt::join(parts, " "), ranges.size() > ranges_shown ? " ..." : "");
}

/// An attack's first row has its figures, and each has one of its cancels.
void add_rows(const Frames& frames, const study::Defender& defender, std::vector<report::TextRow>& rows) {
  const auto lead = [](std::optional<std::int64_t> ticks) { return ticks ? fmt::format("{:+}", *ticks) : "-"; };
  const double metres = static_cast<double>(frames.reach.value_or(zero).to_decimal().raw) / Decimal::scale;
  const std::optional<std::int64_t> round_trip = round_trip_of(frames, defender);
  const std::string answer = round_trip ? fmt::format("{} ms", *round_trip) : frames.first_touch ? "none" : "-";
  const std::size_t first = rows.size();
  rows.push_back({fmt::format("{}", fmt::join(ids_of(frames), " > ")), std::to_string(frames.startup()),
                  std::to_string(frames.active_ticks()), std::to_string(frames.recovery()),
                  std::to_string(frames.total), frames.reach.has_value() ? fmt::format("{:.2f}", metres) : "-",
                  frames.launches ? "launch" : lead(frames.on_hit), lead(frames.on_guard), answer, "", ""});
  rows.resize(first + std::max<std::size_t>(1, frames.cancels.size()), report::TextRow(rows.back().size()));
  for (std::size_t i = 0; i < frames.cancels.size(); ++i) {
    const study::Cancel& cancel = frames.cancels[i];
    rows[first + i].end()[-2] = to_text(cancel.ticks);
    rows[first + i].back() = fmt::format("{}{} > {}", cancel.trigger, cancel.is_conditional ? "*" : "", cancel.target);
  }
}

void print_tables(std::span<const Frames> all, const study::Defender& defender) {
  std::vector<std::string> lines;
  for (auto next = all.begin(); next != all.end();) {
    const std::string& moveset = next->states.front()->moveset;
    lines.push_back(fmt::format("{}, at {} ticks a second", printable(moveset), defender.tick_rate));
    std::vector<report::TextRow> rows{{"attack", "start-up", "active", "recovery", "total", "reach", "on hit",
                                       "on guard", "round trip", "cancels", ""}};
    for (; next != all.end() && next->states.front()->moveset == moveset; ++next) add_rows(*next, defender, rows);
    report::add_table(std::move(rows), lines);
  }
  lines.emplace_back(all.empty() ? "no state has a hitbox or releases a skill"
                                 : "Times are in ticks, and reach in metres. * has conditions.");
  if (!all.empty()) {
    lines.push_back(
        fmt::format("The round trip is the greatest at which the attack can be seen and answered, with {} ms to react.",
                    defender.reaction_ms));
  }
  for (const std::string& line : lines) print(line);
}

/// Its own and those of the items that it starts with.
std::set<std::string_view> movesets_of(const pack::Pack& pack, const pack::Row& unit) {
  std::set<std::string_view> movesets{unit.text("moveset"), unit.text("layer_1"), unit.text("layer_2")};
  for (const pack::Row& held : pack["unit_items"].starting_with(unit.text("id")))
    movesets.insert(pack["items"].starting_with(held.text("item")).front().text("moveset"));
  return movesets;
}

}  // namespace

Exit content_frames(const ContentOptions& options) {
  const auto pack = open_pack(options.pack);
  if (!pack) return Exit::bad_input;
  std::set<std::string_view> wanted;
  for (const auto& given :
       {std::pair{"units", &options.victim}, {"units", &options.unit}, {"movesets", &options.moveset}}) {
    if (given.second->empty()) continue;
    const auto row = find_row(*pack, given.first, *given.second);
    if (!row) return refuse(row.error());
    if (given.second == &options.unit) wanted = movesets_of(*pack, **row);
  }
  if (!options.moveset.empty()) wanted = {options.moveset};

  const sim::Definitions definitions = pack::compile(*pack, options.tick_rate);
  const auto unit = [&](const std::string& id) {
    const auto found = sim::find_id(definitions.unit_types, id);
    return found ? &definitions.unit_types[*found] : nullptr;
  };
  const study::Duel duel{unit(options.unit), unit(options.victim), Fixed::whole(options.distance)};
  const study::Defender defender{
      options.tick_rate, host::snapshot_interval_for(options.tick_rate, options.snapshot_rate), options.reaction_ms};
  const std::vector<Frames> all = study::frames_of(*pack, definitions, wanted, duel);
  if (!options.json) {
    print_tables(all, defender);
    return Exit::success;
  }
  Json list = Json::array();
  for (const Frames& frames : all) list.push_back(to_json(frames, defender));
  print(report::to_line({{"tick_rate", options.tick_rate}, {"attacks", list}}));
  return Exit::success;
}

}  // namespace riposte::cli
