#include "bake/level/markers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <regex>

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/cells.hpp"

namespace riposte::bake {
namespace {

using Cells = std::map<std::string, std::string>;

struct MarkerKind {
  std::string_view word;
  std::string_view table;
  std::string_view name_column;  ///< What the rest of the node's name gives.
};

constexpr auto marker_kinds = std::to_array<MarkerKind>({{"spawn", "spawn_points", ""},
                                                         {"zone", "zones", "zone"},
                                                         {"pickup", "pickups", "item"},
                                                         {"route", "patrol_stops", "route"},
                                                         {"solid", "solids", ""}});

/// A node's name, such as `@route_beat_2.001` or Maya's `level:spawn1`, in its parts.
struct NodeName {
  bool is_forced = false;
  std::string word;
  std::string rest;
  std::string copy;  ///< The number that Blender or Unity gives a duplicate.
};

NodeName parts_of(const std::string& name) {
  static const std::regex form(
      R"((?:\w+:)*(@?)([a-z]*?)(?:point)?\d*(?:[ _.-]+(.*?))??(?:\.(\d{3,9})| \((\d{1,9})\))?)", std::regex::icase);
  std::smatch parts;
  if (name.size() > pack::max_id_bytes || !std::regex_match(name, parts, form)) return {};
  return {parts[1].length() > 0, ascii_lower(parts[2].str()), parts[3], parts[4].str() + parts[5].str()};
}

std::string millimetres_text(double value) {
  const double bounded = std::isfinite(value) ? std::clamp(value, -1e9, 1e9) : 1e9;
  return to_string(Decimal{std::llround(bounded * 1000) * 10});
}

void add_place(const SceneNode& node, std::span<const Point> vertices, bool has_size, Cells& cells) {
  // A node's own x is the same in every format, and here it has been negated.
  const Point& across = node.placement.axes[0];
  const double yaw = std::atan2(across.z, -across.x);
  const Point right{std::cos(yaw), 0, -std::sin(yaw)};
  const Point ahead{std::sin(yaw), 0, std::cos(yaw)};
  Point at = node.placement.origin;
  // An empty is drawn as a cube that reaches 1 each way.
  std::vector<Point> cube;
  cube.reserve(8);
  for (int corner = 0; corner < 8; ++corner)
    cube.push_back(node.placement({corner % 2 * 2 - 1.0, (corner & 2) - 1.0, (corner & 4) / 2.0 - 1}));
  if (has_size || !vertices.empty()) {
    const auto extent = [&, points = vertices.empty() ? std::span<const Point>(cube) : vertices](const Point& axis) {
      const auto [least, most] = std::ranges::minmax(points, {}, [&](const Point& each) { return dot(each, axis); });
      return std::pair{dot(least, axis), dot(most, axis)};
    };
    const auto [left, far_right] = extent(right);
    const auto [bottom, top] = extent({0, 1, 0});
    const auto [back, front] = extent(ahead);
    at = right * ((left + far_right) / 2) + Point{0, bottom, 0} + ahead * ((back + front) / 2);
    for (const auto& [column, size] :
         {std::pair{"width", far_right - left}, {"height", top - bottom}, {"depth", front - back}})
      cells[column] = millimetres_text(std::max(size, 0.001));
  }
  cells.insert({{"x", millimetres_text(at.x)},
                {"y", millimetres_text(at.y)},
                {"z", millimetres_text(at.z)},
                {"yaw", millimetres_text(yaw * 180 / std::numbers::pi)}});
}

void add_named_cells(const NodeName& name, const MarkerKind& kind, Cells& cells) {
  static const std::regex team(R"((?:^|[ _.-])team[ _.-]?(\d{1,9}))", std::regex::icase);
  static const std::regex stop(R"((.+?)[ _.-]+(\d{1,9}))");
  std::smatch found;
  if (kind.word == "spawn" && std::regex_search(name.rest, found, team)) cells["team"] = found[1];
  if (kind.word == "zone") cells["shape"] = "box";
  if (!kind.name_column.empty()) cells[std::string(kind.name_column)] = name.rest;
  if (kind.word != "route") return;
  const bool is_numbered = std::regex_match(name.rest, found, stop);
  cells["stop"] = is_numbered ? found[2].str() : name.copy.empty() ? "0" : name.copy;
  if (is_numbered) cells["route"] = found[1];
}

}  // namespace

Result<std::optional<std::string>> table_of(const SceneNode& node, bool has_meshes) {
  const NodeName name = parts_of(node.name);
  const auto stated = node.extras.find("riposte");
  const bool is_stated = stated != node.extras.end();
  const std::string word = is_stated ? ascii_lower(trimmed(stated->second)) : name.word;
  const auto* kind = std::ranges::find(marker_kinds, word, &MarkerKind::word);
  if (kind == marker_kinds.end() && (is_stated || name.is_forced))
    return Error{fmt::format("the node {} is marked as {}, which is not spawn, zone, pickup, route or solid",
                             in_quotes(node.name), in_quotes(word))};
  // A mesh named `spawn_room` is a room.
  if (kind != marker_kinds.end() && (is_stated || name.is_forced || (!has_meshes && word != "solid")))
    return std::optional<std::string>(kind->table);
  return has_meshes && node.extras.contains("variable") ? std::optional<std::string>("solids") : std::nullopt;
}

std::vector<pack::SourceTable> marker_tables(const std::string& arena) {
  std::vector<pack::SourceTable> tables;
  tables.reserve(marker_kinds.size());
  for (const MarkerKind& kind : marker_kinds)
    tables.push_back({.name = std::string(kind.table), .header = {1, {"arena"}}, .imported_arena = arena});
  return tables;
}

Result<> add_marker(const SceneNode& node, std::span<const Point> vertices, sim::Blocks blocks,
                    pack::SourceTable& table) {
  const MarkerKind& kind = *std::ranges::find(marker_kinds, table.name, &MarkerKind::table);
  const pack::Table& described = *pack::find_table(table.name);
  NodeName name = parts_of(node.name);
  if (name.word != kind.word) name.rest = node.name.substr(0, node.name.find('.'));
  Cells cells;
  add_place(node, vertices, described.find("width").has_value(), cells);
  add_named_cells(name, kind, cells);
  for (const auto& [key, value] : node.extras) cells[key] = value;
  cells["blocks"] = "";
  for (const auto& [bit, word] :
       {std::pair{sim::blocks_bodies, "bodies "}, {sim::blocks_shots, "shots "}, {sim::blocks_sight, "sight "}})
    cells["blocks"] += blocks != sim::blocks_all && (blocks & bit) != 0 ? word : "";
  if (cells["shape"] == "cylinder" || cells["shape"] == "pillar") cells.erase("depth");
  cells["arena"] = table.imported_arena;
  cells["node"] = trimmed(node.name).empty() ? "unnamed" : node.name;

  pack::SourceRow row{table.rows.size() + 2};
  std::vector<std::string>& header = table.header.cells;
  for (const pack::Column& column : described.columns) {
    const std::string_view given = trimmed(cells[std::string(column.name)]);
    if (given.empty() && column.required)
      return Error{fmt::format("the node {} gives no {}", in_quotes(node.name), column.name)};
    if (given.empty()) continue;
    const auto cell = pack::read_cell(column, given);
    if (!cell)
      return Error{fmt::format("the node {} gives the {} {}, which {}", in_quotes(node.name), column.name,
                               in_quotes(given), cell.error().message)};
    const auto place = static_cast<std::size_t>(std::ranges::find(header, column.name) - header.begin());
    if (place == header.size()) header.emplace_back(column.name);
    row.cells.resize(header.size());
    row.cells[place] = cell->empty() ? column.fallback : *cell;
  }
  table.rows.push_back(std::move(row));
  for (pack::SourceRow& each : table.rows) each.cells.resize(header.size());
  return Done{};
}

}  // namespace riposte::bake
