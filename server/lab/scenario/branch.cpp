#include "lab/scenario/branch.hpp"

#include <set>

#include <fmt/core.h>
#include <sodium.h>

#include "lab/limits.hpp"
#include "replay/compare/world_remapper.hpp"
#include "replay/playback/replay_position.hpp"
#include "report/json.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"

namespace riposte::lab {
namespace {

using replay::TickRecord;
using report::Json;

constexpr int base64 = sodium_base64_VARIANT_ORIGINAL;

/// Turns recorded commands into a scenario's inputs, so that `Script` gives back the very same.
class BranchWriter {
 public:
  explicit BranchWriter(replay::Checkpoint checkpoint)
      : checkpoint_(std::move(checkpoint)), definitions_(checkpoint_.content->definitions) {
    for (auto& entry : checkpoint_.names) entry.second = name_for(entry.first, entry.second);
    for (const sim::Unit& unit : checkpoint_.world.units) controls_[unit.id] = unit.input;
    blocks_ = replay::blocks_of(checkpoint_, "they came before the branch");
  }

  void add(const TickRecord& record) {
    const sim::Commands& commands = record.commands;
    TickRecord comings{.tick = record.tick,
                       .commands = {.despawns = commands.despawns, .spawns = commands.spawns, .acts = commands.acts}};
    for (sim::Spawn& spawn : comings.commands.spawns) spawn.name = name_for(spawn.id, spawn.name);
    if (comings.commands != sim::Commands{}) blocks_.push_back(replay::to_block({&comings, 1}));
    for (const UnitId unit : commands.retirements) write(record.tick, unit, {{"leave", true}});
    for (const sim::Handover& handover : commands.handovers)
      write(record.tick, handover.unit,
            {{"ai", report::text_or_null(definitions_.ais.has(handover.ai) ? definitions_.ais[handover.ai].id : "?")}});
    for (const sim::Choice& choice : commands.choices)
      write(record.tick, choice.unit,
            {{"loadout", definitions_.loadouts.has(choice.loadout) ? definitions_.loadouts[choice.loadout].id : "?"}});
    for (const sim::UnitInput& command : commands.inputs) add(record.tick, command);
  }

  std::size_t size() const { return inputs_.size(); }

  std::string finish(Tick last) const {
    replay::Compressor compressor;
    const Bytes file = replay::to_file(blocks_, compressor);
    std::string text(sodium_base64_encoded_len(file.size(), base64), '\0');
    sodium_bin2base64(text.data(), text.size(), file.data(), file.size(), base64);
    text.pop_back();
    return fmt::format("{{\"ticks\": {},\n \"inputs\": [{}],\n \"start\": \"{}\"}}\n", number(last), inputs_, text);
  }

 private:
  /// Inputs go by name, and two players may have had the same.
  std::string name_for(UnitId unit, std::string name) {
    while (!taken_.insert(name).second) name += fmt::format("#{}", number(unit));
    return names_[unit] = name;
  }

  void add(Tick tick, const sim::UnitInput& command) {
    const sim::Input& input = command.input;
    const sim::Input before = std::exchange(controls_[command.unit], input);
    Json line = Json::object();
    if (input.move_x != before.move_x || input.move_z != before.move_z)
      line["move"] = {report::to_json(Decimal{input.move_x}), report::to_json(Decimal{input.move_z})};
    if (input.aim_yaw != before.aim_yaw || input.aim_pitch != before.aim_pitch)
      line["aim"] = {static_cast<double>(input.aim_yaw.raw) / 1e6, static_cast<double>(input.aim_pitch.raw) / 1e6};
    if (input.rewind != before.rewind) line["rewind"] = input.rewind;
    const sim::Cursor& cursor = input.cursor;
    const auto metres = [&](std::size_t axis) {
      return report::to_json(Decimal{std::int64_t{cursor.point.at(axis)} * 10});
    };
    if (cursor.has_point != before.cursor.has_point || cursor.point != before.cursor.point)
      line["point"] = cursor.has_point ? Json{metres(0), metres(1), metres(2)} : Json();
    if (cursor.unit != before.cursor.unit)
      line["target"] = names_.contains(cursor.unit)  ? Json(names_[cursor.unit])
                       : cursor.unit == UnitId::none ? Json()
                                                     : Json(number(cursor.unit));
    const sim::Buttons holds = input.held & (input.pressed | ~before.held);
    // One that was down goes up without a press, or with one, up and down again.
    const sim::Buttons releases = before.held & ~(input.held ^ input.pressed);
    const std::array<std::pair<const char*, sim::Buttons>, 3> step{
        {{"press", input.pressed & ~input.held}, {"hold", holds}, {"release", releases}}};

    for (std::size_t button = 0; button < definitions_.buttons.size(); ++button) {
      for (const auto& act : step) {
        if ((act.second >> button & 1) == 0) continue;
        if (line.contains(act.first)) write(tick, command.unit, std::exchange(line, Json::object()));
        line[act.first] = definitions_.buttons[button];
      }
    }
    // Even an input that changes nothing is one, since a handover may have come between.
    if (line.empty()) line["move"] = {report::to_json(Decimal{input.move_x}), report::to_json(Decimal{input.move_z})};
    write(tick, command.unit, line);
  }

  void write(Tick tick, UnitId unit, const Json& keys) {
    if (!names_.contains(unit)) return;
    Json line{{"tick", number(tick)}, {"unit", names_[unit]}};
    line.update(keys);
    inputs_.append(inputs_.empty() ? "\n  " : ",\n  ").append(report::to_line(line));
  }

  replay::Checkpoint checkpoint_;
  const sim::Definitions& definitions_;
  std::set<std::string> taken_;
  wire::Names names_;
  std::map<UnitId, sim::Input> controls_;
  std::vector<replay::Block> blocks_;
  std::string inputs_;
};

struct Start {
  replay::Header header;
  std::vector<TickRecord> ticks;
};

Result<Start> unpack(const std::string& text) {
  const Error damaged{"is damaged, or was not written by `riposte replay branch`"};
  Bytes file(text.size());
  std::size_t size = 0;
  if (text.empty() ||
      sodium_base642bin(file.data(), file.size(), text.data(), text.size(), nullptr, &size, nullptr, base64) != 0)
    return damaged;
  file.resize(size);
  auto blocks = replay::BlockReader::open(file);
  if (!blocks) return blocks.error();
  Start start;
  while (!blocks->at_end()) {
    const auto block = blocks->next();
    if (!block) return damaged;
    if (block->kind == replay::BlockKind::header)
      start.header = replay::decode_header(block->bytes).value_or(replay::Header{});
    if (block->kind != replay::BlockKind::ticks) continue;
    // A branch has a block for each tick, with none of what unpacks to far more than its size.
    auto ticks = replay::decode_ticks(block->bytes);
    if (!ticks || ticks->size() != 1 || !ticks->front().events.empty() || !ticks->front().commands.inputs.empty())
      return damaged;
    start.ticks.push_back(std::move(ticks->front()));
  }
  if (start.header.tick_rate == 0 || start.ticks.empty()) return damaged;
  return start;
}

}  // namespace

Result<std::string> write_branch(replay::Reader& reader, Tick tick, Tick until) {
  auto position = replay::go_to(reader, tick);
  if (!position) return position.error();
  if (!position->checkpoint.content)
    return Error{"was recorded under other rules, so its world at that tick cannot be worked out"};
  BranchWriter writer(std::move(position->checkpoint));
  Tick last = tick;
  for (const TickRecord* record = reader.next(); record != nullptr && record->tick <= until && !reader.follows_gap();
       record = reader.next()) {
    writer.add(*record);
    last = record->tick;
    if (writer.size() > max_scenario_bytes / 4 * 3)
      return Error{
          fmt::format("has too many inputs after that for one scenario: give --until {} or less", number(last) - 1)};
  }
  return writer.finish(last);
}

Result<Scenario> read_start(const std::string& text, const pack::Pack* pack) {
  const auto start = unpack(text);
  if (!start) return start.error();
  const auto own = replay::content_of(start->header);
  if (!own) return own.error();
  replay::Keyframe keyframe = start->ticks.front().keyframe.value_or(replay::Keyframe{});
  auto recorded = sim::restore(keyframe.world, (*own)->definitions);
  if (!recorded) return recorded.error();

  Scenario scenario{.content = pack == nullptr ? *own : replay::make_content(*pack, start->header.tick_rate),
                    .is_branch = true,
                    .names = std::move(keyframe.names),
                    .players = std::move(keyframe.players)};
  replay::WorldRemapper remapper(**own, *scenario.content, recorded->arena);
  auto world = remapper.world(*std::move(recorded));
  if (!world) return world.error();
  scenario.world = *std::move(world);
  for (const TickRecord& record : std::span(start->ticks).subspan(1)) {
    auto commands = remapper.commands(record.commands);
    if (!commands) return commands.error();
    if (const Result<> valid = sim::validate_commands(*commands, scenario.world, scenario.content->definitions); !valid)
      return valid.error();
    scenario.commands[record.tick] = *std::move(commands);
  }
  return scenario;
}

}  // namespace riposte::lab
