#include <cmath>
#include <numbers>

#include "bake/limits.hpp"
#include "bake/model/model.hpp"
#include "limits/limit.hpp"
#include "pack/load/findings.hpp"
#include "report/json.hpp"
#include "sim/limits.hpp"
#include "support/sheets.hpp"
#include "support/workbooks.hpp"

namespace riposte::test {
namespace {

using report::Json;
using std::size_t;

std::string first_of(const Lines& problems) { return problems.empty() ? "" : problems.front(); }

using Rows = std::vector<std::pair<std::string, std::string>>;

/// The duel pack, with the rows of `once`, and so many of each of `each`, less those that it `has`. `{}` is a number.
auto with_rows(const Rows& each, const Rows& once = {}, size_t has = 0) {
  return [=](size_t count) {
    Tables tables;
    for (const auto& row : once) tables.add(row.first, row.second);
    for (size_t i = has; i < count; ++i) {
      for (const auto& row : each) tables.add(row.first, fmt::format(fmt::runtime(row.second), i));
    }
    return first_of(tables.problems());
  };
}

std::string with_row(const std::string& table, const std::string& cells) {
  return first_of(Tables().add(table, cells).problems());
}

std::string with_splashes(size_t count) {
  Tables tables;
  tables.add("projectiles", "id=p0, kind=area");
  for (size_t i = 1; i <= count; ++i) tables.add("projectiles", fmt::format("id=p{}, kind=area, splash=p{}", i, i - 1));
  return first_of(tables.problems());
}

std::string with_turn(size_t degrees) {
  const double angle = (static_cast<double>(degrees) - 0.01) * std::numbers::pi / 180;
  return with_row(
      "track_keys",
      fmt::format("track=point, time=1, base_x=0, base_y=1.2, base_z=0, tip_x={:.4f}, tip_y=1.2, tip_z={:.4f}",
                  2 * std::sin(angle), 2 * std::cos(angle)));
}

std::string in_skills(const std::string& text) { return first_of(problems_of(source_of({{"skills.csv", text}}))); }

std::string in_workbook(size_t unpacked) {
  Parts parts = workbook_parts({{"skills", sheet_data({{"id"}, {"a"}})}});
  for (const auto& part : parts) unpacked -= part.second.size();
  parts["xl/media/picture"].resize(unpacked);
  const TempFolder folder;
  write_zip(folder / "pack.xlsx", parts);
  return first_of(problems_of(import::read_spreadsheet(folder / "pack.xlsx")));
}

std::string in_canonical_form(size_t bytes) {
  constexpr size_t rows = 16'500;
  pack::SourceTable table{.file = "skills.csv", .name = "skills", .header = {1, {"id", "client_note"}}};
  for (size_t i = 0; i < rows; ++i) table.rows.push_back({i + 2, {fmt::format("s{}", i), std::string(4000, 'x')}});
  const size_t lacking = bytes - checked({{table}}).canonical().size();
  for (size_t i = 0; i < rows; ++i) table.rows[i].cells[1].append(lacking / rows + (i < lacking % rows ? 1 : 0), 'x');
  return first_of(problems_of({{table}}));
}

/// A chain of nodes, the last of which moves through so many keyframes, in a model of at least so many bytes.
std::string in_model(size_t nodes, size_t keyframes, size_t bytes = 0) {
  std::vector<float> data(4 * keyframes);
  for (size_t i = 0; i < keyframes; ++i) data[i] = static_cast<float>(i) / 1024;
  Json model = Json::parse(fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "data"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": {0}}}, {{"buffer": 0, "byteOffset": {0}, "byteLength": {1}}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {2}, "type": "SCALAR"}},
                  {{"bufferView": 1, "componentType": 5126, "count": {2}, "type": "VEC3"}}],
    "animations": [{{"samplers": [{{"input": 0, "output": 1}}],
                    "channels": [{{"sampler": 0, "target": {{"node": {3}, "path": "translation"}}}}]}}]}})",
                                       4 * keyframes, 12 * keyframes, keyframes, nodes - 1));
  for (size_t i = 1; i <= nodes; ++i)
    model["nodes"].push_back(i < nodes ? Json{{"children", {i}}} : Json{{"name", "tip"}});
  constexpr size_t text_bytes = 1 << 16;
  const size_t data_bytes = std::max(bytes, text_bytes + 16 * keyframes) - text_bytes;
  model["buffers"][0]["byteLength"] = data_bytes;
  const TempFolder folder;
  write_text(folder / "model.gltf", fmt::format("{:<{}}", model.dump(), text_bytes));
  write_text(folder / "data", {reinterpret_cast<const char*>(data.data()), 16 * keyframes});
  std::filesystem::resize_file(folder / "data", data_bytes);
  const Result<bake::Model> opened = bake::Model::open(folder / "model.gltf");
  return opened ? fault_of(opened->chain(nodes - 1, 0)) : opened.error().message;
}

std::vector<Limit> table_limits() {
  const Rows arena{{"arenas", "id=a"}};
  return {
      {"max_buttons", sim::max_buttons, "one button too many",
       with_rows({{"transitions", "state=idle, trigger=press:b{}, target=run"}}, {}, 5)},
      {"max_tags", sim::max_tags, "one tag too many",
       with_rows({{"effects", "id=e{0}, duration=1, tags=t{0}"}}, {}, 4)},
      {"max_layers", sim::max_layers, "is not in the range",
       [](size_t n) { return with_row("items", fmt::format("id=i, kind=weapon, moveset=sword, layer={}", n - 1)); }},
      {"max_unit_skills", sim::max_unit_skills, "fills 33 slots",
       with_rows({{"unit_skills", "unit=red, slot=s{}, skill=slash"}}, {}, 3)},
      {"max_unit_resources", sim::max_unit_resources, "has 9 resources",
       with_rows({{"resources", "id=r{}"}, {"unit_resources", "unit=red, resource=r{}"}})},
      {"max_inventory", sim::max_inventory, "is not in the range",
       [](size_t n) { return with_row("units", fmt::format("id=u, attributes=red, inventory={}", n)); }},
      {"max_rows_per_ability", pack::max_rows_per_ability, "has 33 rows",
       with_rows({{"shots", "skill=s, projectile=p"}}, {{"projectiles", "id=p"}, {"skills", "id=s"}})},
      {"max_splash_depth", pack::max_splash_depth, "more than 8 others", with_splashes},
      {"max_switches", sim::max_switches, "one switch too many",
       with_rows({{"cues", "state=idle, time=0, name=c{}, switch=on"}})},
      {"max_sequences", sim::max_sequences, "one sequence too many",
       with_rows({{"sequences", "id=s{}, steps=press:attack press:roll"}})},
      {"max_sequence_steps", sim::max_sequence_steps, "more than 8 steps",
       [](size_t n) { return with_row("sequences", "id=s, steps=" + repeated(n, "press:attack", " ")); }},
      {"max_ai_rules", sim::max_ai_rules, "has 33 rules",
       with_rows({{"ai_rules", "ai=a, action=press, button=attack"}}, {{"ai", "id=a"}})},
      {"max_solids", sim::max_solids, "has 4097 solids", with_rows({{"solids", "arena=a"}}, arena)},
      {"max_spawn_points", sim::max_spawn_points, "has 257 spawn", with_rows({{"spawn_points", "arena=a"}}, arena)},
      {"max_pickups", sim::max_pickups, "has 1025 pickups",
       with_rows({{"pickups", "arena=a, item=i"}}, {arena[0], {"items", "id=i, kind=ammo"}})},
      {"max_rows_per_state", pack::max_rows_per_state, "has 257 rows of cues",
       with_rows({{"cues", "state=idle, time=0, name=c"}})},
      {"max_turn_between_keys", static_cast<size_t>(pack::max_turn_between_keys.to_decimal().whole_part()),
       "add a key between", with_turn},
      {"max_id_bytes", pack::max_id_bytes, "is longer than 128",
       [](size_t n) { return with_row("skills", "id=" + std::string(n, 'x')); }},
      {"max_text_bytes", pack::max_text_bytes, "is longer than 4096",
       [](size_t n) { return with_row("skills", "id=a, client_note=" + std::string(n, 'x')); }},
      {"max_suggestion_work", pack::max_suggestion_work, "no search",
       [](size_t n) { return pack::Findings().may_search(n) ? "" : "no search"; }},
  };
}

std::vector<Limit> file_limits() {
  return {
      {"max_columns", pack::max_columns, "more than 128 columns",
       [](size_t n) { return in_skills("id," + repeated(n - 1, "#{}") + "\na\n"); }},
      {"max_title_rows", pack::max_title_rows, "must name the table's columns",
       [](size_t n) { return in_skills(repeated(n, "Title {}\n", "") + "id,cooldown\na,1\n"); }},
      {"max_file_bytes", pack::max_file_bytes, "is larger than the limit",
       [](size_t n) { return in_skills("id,#\na," + std::string(n - 7, 'x')); }},
      {"max_workbook_bytes", pack::max_workbook_bytes, "is larger than the limit", in_workbook},
      {"max_pack_bytes", pack::max_pack_bytes, "a pack of over", in_canonical_form},
      {"max_model_bytes", bake::max_model_bytes, "is larger than the limit",
       [](size_t n) { return in_model(1, 2, n); }},
      {"max_node_depth", bake::max_node_depth, "more than 256 deep", [](size_t n) { return in_model(n, 2); }},
      {"max_clip_keyframes", bake::max_clip_keyframes, "1000000 keyframes", [](size_t n) { return in_model(1, n); }},
  };
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Tables, Limits, testing::ValuesIn(table_limits()));
INSTANTIATE_TEST_SUITE_P(Files, Limits, testing::ValuesIn(file_limits()));

}  // namespace riposte::test
