#include "report/state.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/hash.hpp"
#include "replay/playback/replay_position.hpp"
#include "report/findings.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::cli {
namespace {

using report::Json;
using report::shown;

void print_unit(const Json& unit) {
  std::string line = fmt::format("{} ({}, team {}): hp {} of {}, in {} at {}", shown(unit["name"]), shown(unit["type"]),
                                 unit["team"].dump(), unit["hp"].dump(), unit["max_hp"].dump(), shown(unit["state"]),
                                 unit["time"].dump());
  for (const Json& layer : unit["layers"])
    line += fmt::format(" and {} at {}", shown(layer["state"]), layer["time"].dump());
  for (const char* key : {"position", "yaw", "weapon", "lock", "effects", "resources", "cooldowns", "items"}) {
    if (unit.contains(key) && !unit[key].empty()) line += fmt::format(", {} {}", key, shown(unit[key]));
  }
  print(printable(line));
}

}  // namespace

Exit replay_state(const RecordingFile& file, Tick tick, bool json) {
  auto reader = replay::Reader::open(file.path());
  if (!reader) return refuse(file.name(), reader.error());
  const auto position = replay::go_to(*reader, tick);
  if (!position) return refuse(file.name(), position.error());
  const replay::Checkpoint& checkpoint = position->checkpoint;
  const bool is_exact = checkpoint.content != nullptr;
  Json state = is_exact ? report::world_json(checkpoint.world, *checkpoint.content, checkpoint.names)
                        : report::view_json(position->view, reader->header().description, checkpoint.names);
  state["hash"] = is_exact ? Json(to_hex(sim::hash(checkpoint.world))) : Json();
  if (!is_exact)
    complain(fmt::format("{}: was recorded under other rules, so this is what a client saw of tick {}", file.name(),
                         state["tick"].dump()));
  if (json) {
    print(report::to_line(state));
    return Exit::success;
  }
  print(fmt::format("tick {}, hash {}", state["tick"].dump(), shown(state["hash"])));
  for (const Json& unit : state["units"]) print_unit(unit);
  for (const Json& thing : state["things"])
    print(printable(fmt::format("{} {}: {}, position {}", shown(thing["type"]), thing["id"].dump(),
                                shown(thing["stage"]), thing["position"].dump())));
  if (state.contains("result")) print("result " + state["result"].dump());
  return Exit::success;
}

}  // namespace riposte::cli
