#include "cli/commands.hpp"
#include "lab/scenario/expectations.hpp"
#include "report/event_lines.hpp"

namespace riposte::cli {

Exit run(const std::string& scenario, const PackChoice& content, const std::string& record, bool quiet, bool explains) {
  auto pack = open_pack(content);
  if (!pack) return Exit::bad_input;
  const auto script = lab::read_scenario(scenario, *std::move(pack),
                                         content.layers.empty() ? lab::BranchPack::own : lab::BranchPack::given);
  if (!script) return refuse(script.error());

  const wire::Description& description = script->content->description;

  lab::PlayOptions options{record, {{"scenario", std::filesystem::path(scenario).filename().string()}}};
  options.explains = explains;
  wire::Names everyone;
  if (!quiet) {
    options.on_tick = [&](const lab::Played& so_far, std::span<const Event> events) {
      report::remember_names(everyone, so_far.names);
      for (const report::Json& line :
           report::explained_events(so_far.world.tick, events, so_far.explanations, description, everyone))
        print(report::to_line(line));
    };
  }
  const auto checked = lab::play_and_check(*script, options);
  if (!checked) return refuse(checked.error());
  const lab::Played& played = checked->played;
  print(report::end_line(replay::ending_of(played.world, script->content->definitions), description, played.names));
  for (const std::string& line : checked->unmet) complain(std::string(scenario).append(": ").append(line));
  return checked->unmet.empty() ? Exit::success : Exit::difference;
}

}  // namespace riposte::cli
