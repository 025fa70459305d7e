#include "fuzz/targets.hpp"
#include "replay/content.hpp"
#include "replay/format/views.hpp"
#include "replicate/view.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"
#include "study/warnings.hpp"
#include "support/dice.hpp"
#include "support/tables.hpp"

// Any pack that the checks accept must play. An input's first bytes seed a match, and each further four change cells of
// a real pack to what their columns only just allow.

namespace riposte::test::fuzz {
namespace {

using Sheets = std::vector<pack::SourceTable>;

constexpr std::size_t edit_bytes = 4;

std::string extreme(const pack::Column& column, const Sheets& tables, std::size_t pick) {
  if (pack::is_numeric(column.type)) {
    const Decimal step = column.type == pack::Type::decimal ? Decimal{1} : Decimal::whole(1);
    const std::array values{column.most, column.least, column.most, step, Decimal{column.most.raw - step.raw},
                            Decimal{}};
    return to_string(std::clamp(values.at(pick % values.size()), column.least, column.most));
  }
  std::vector<std::string_view> words = column.words;
  if (const auto named = std::ranges::find(tables, column.refers, &pack::SourceTable::name); named != tables.end()) {
    for (const pack::SourceRow& row : named->rows) words.push_back(row.cells[column.refers == "states" ? 1 : 0]);
  }
  return words.empty() ? "" : std::string(words[pick % words.size()]);
}

void set_cell(Sheets& tables, pack::SourceTable& table, std::size_t row, std::size_t place, std::size_t pick) {
  std::vector<std::string>& cells = table.rows[row].cells;
  const pack::Table& keys = pack::setting_keys();
  const auto key = table.name == "settings" && place == 1 ? keys.find(cells[0]) : std::nullopt;
  const std::string value =
      extreme(key ? keys.columns[*key] : pack::find_table(table.name)->columns[place], tables, pick);
  if (!value.empty() && place > 0) cells[place] = value;
}

/// The bytes pick a table, a column or all of its numbers, a row or all of them, and a value.
void edit(Sheets& tables, ByteView bytes, bool only_numbers) {
  pack::SourceTable& table = tables[bytes[0] % tables.size()];
  const std::vector<pack::Column>& columns = pack::find_table(table.name)->columns;
  for (std::size_t place = 0; place < columns.size(); ++place) {
    const bool is_number = pack::is_numeric(columns[place].type) || table.name == "settings";
    if (bytes[1] < 224 ? place != bytes[1] % columns.size() || (only_numbers && !is_number) : !is_number) continue;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      if (bytes[2] >= 160 || row == bytes[2] % table.rows.size()) set_cell(tables, table, row, place, bytes[3]);
    }
  }
}

/// A cell that the checks refuse is put back as it was. If that does not do, its row is, and then its table.
void put_back(pack::SourceTable& table, const pack::SourceTable& before, const pack::Problem& problem, int round) {
  const std::optional<std::size_t> place = pack::find_table(table.name)->find(problem.column);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (round < 5 && table.rows[row].number != problem.row) continue;
    if (round < 3 && place) {
      table.rows[row].cells[*place] = before.rows[row].cells[*place];
    } else {
      table.rows[row] = before.rows[row];
    }
  }
}

Result<pack::Pack, pack::Problems> mended(Sheets tables, const Sheets& before) {
  static const std::vector<pack::LevelFinder> finders = import::builtin_source().level_finders;
  Result<pack::Pack, pack::Problems> pack = pack::Pack::from({tables, {}, finders});
  for (int round = 0; !pack && round < 7; ++round) {
    for (const pack::Problem& problem : pack.error()) {
      for (std::size_t i = 0; i < tables.size(); ++i) {
        if (tables[i].name == problem.table) put_back(tables[i], before[i], problem, round);
      }
    }
    pack = pack::Pack::from({tables, {}, finders});
  }
  return pack;
}

sim::Commands reader(const sim::Definitions& definitions, const sim::World& world, Dice& dice) {
  sim::Commands commands;
  const sim::Arena& arena = definitions.arenas[world.arena];
  const Fixed middle = dice.one_in(4) ? sim::world_reach - Fixed::whole(4) : zero;
  for (std::uint32_t id = 1; id <= 10; ++id) {
    const auto type = static_cast<sim::UnitTypeIndex>(dice.index(definitions.unit_types.size()));
    const auto near = [&] { return middle + Fixed::from(dice.decimal(-3, 3)); };
    sim::Spawn spawn{.id = UnitId{id},
                     .type = type,
                     .team = static_cast<std::uint16_t>(id % 3),
                     .position = arena.on_plane({near(), zero, near()}),
                     .ai = id % 2 == 0 ? definitions.unit_types[type].ai : sim::AiIndex::none,
                     .respawn_delay = 5,
                     .level = dice.one_in(3) ? sim::max_level : 1};
    spawn.roams = sim::CollisionWorld(arena).fault_in_place(spawn.position) != nullptr;
    commands.spawns.push_back(std::move(spawn));
    if (!sim::validate_commands(commands, world, definitions)) commands.spawns.pop_back();
  }
  return commands;
}

sim::Commands fumble(const sim::Definitions& definitions, const sim::World& world, Dice& dice) {
  sim::Commands commands;
  const auto button = [&] { return definitions.buttons.empty() ? 0 : 1U << dice.index(definitions.buttons.size()); };
  for (const sim::Unit& unit : world.units) {
    if (unit.ai.profile != sim::AiIndex::none || !dice.one_in(4)) continue;
    const int reach = dice.one_in(2) ? 0 : 15'000;
    commands.inputs.push_back(
        {unit.id,
         {dice.between<int>(-reach, reach), dice.between<int>(-reach, reach), dice.one_in(3) ? button() : 0, button(),
          Angle::degrees(dice.between(0, 359)), Angle::degrees(dice.one_in(4) ? dice.between(-90, 90) : 0)}});
  }
  return commands;
}

void play(const replay::Content& content, Dice& dice) {
  const sim::Definitions& definitions = content.definitions;
  sim::World world{.seed = dice.between<std::uint64_t>(0, 1000),
                   .friendly_fire = dice.one_in(2),
                   .arena = static_cast<sim::ArenaIndex>(dice.index(definitions.arenas.size()))};
  if (dice.one_in(3)) world.mode = static_cast<sim::ModeIndex>(dice.index(definitions.modes.size()));
  sim::Stepper stepper;
  stepper.start(world, definitions, reader(definitions, world, dice));
  wire::FlatWorld shown;
  replay::ViewDecoder decoder;
  ensure(static_cast<bool>(decoder.restart(replay::view_fields())), "the table of fields can be read");
  // A pack may fill every pool, which is slow and has tests of its own.
  for (std::size_t work = 0; work < 20'000 && number(world.tick) < 240 && !world.is_over;) {
    const auto events = stepper.step(world, definitions, fumble(definitions, world, dice));
    work += world.units.size() + world.projectiles.size() + events.size();
    if (const Result<> sound = sim::validate(world, definitions); !sound) throw Bug(sound.error().message);
    for (const Event& event : events) ensure(content.description.covers(event), "a client can read every event");
    if (number(world.tick) % 4 != 0) continue;
    const wire::VisibleWorld view = replicate::view_of(world, definitions);
    wire::FlatWorld flat;
    wire::flatten_recorded(view, flat);
    ensure(decoder.take(view.tick, replay::encode_view(shown, flat)) && decoder.view() == wire::as_recorded(view) &&
               content.description.covers(view),
           "a client sees the world as it is");
    shown = std::move(flat);
    for (const sim::Unit& unit : world.units) replicate::own_view_of(unit, world, definitions);
  }
  const Result<sim::World> restored = sim::restore(sim::save(world), definitions);
  ensure(restored && sim::hash(*restored) == sim::hash(world), "the world comes back from a keyframe");
}

bool play_extreme_pack(std::string_view input) {
  static const std::array<Sheets, 2> originals{builtin_pack().to_tables(), corners_pack().to_tables()};
  const Bytes bytes = bytes_of(input);
  if (bytes.size() < edit_bytes) return false;
  Dice dice(little_endian_at<std::uint32_t>(bytes, 0));
  const Sheets& before = originals.at(dice.one_in(3) ? 1 : 0);
  const auto edited = [&](bool only_numbers) {
    Sheets tables = before;
    for (std::size_t at = edit_bytes; at + edit_bytes <= std::min<std::size_t>(bytes.size(), 1024); at += edit_bytes)
      edit(tables, ByteView(bytes).subspan(at, edit_bytes), only_numbers);
    return mended(std::move(tables), before);
  };
  // A changed choice or reference is often refused in some other table, which putting back does not mend.
  auto pack = edited(false);
  if (!pack) pack = edited(true);
  if (!pack) return false;
  study::warnings_of(*pack);
  constexpr std::array rates{sim::min_tick_rate, sim::min_tick_rate, 30, sim::max_tick_rate};
  play(*replay::make_content(*std::move(pack), rates.at(dice.index(rates.size()))), dice);
  return true;
}

Inputs pack_seeds() { return {"none", "some edits, of four bytes each", "more \xF0\xF1\xF2 and \xC0\xC4\xC8"}; }

}  // namespace

const Target packs{"packs", play_extreme_pack, pack_seeds};

}  // namespace riposte::test::fuzz
