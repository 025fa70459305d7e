#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "lab/play.hpp"
#include "report/event_lines.hpp"

namespace riposte::cli {

Exit run(const std::string& scenario, const std::string& content, const std::string& record, bool quiet) {
  auto pack = open_pack(content);
  if (!pack) return Exit::bad_input;
  const auto script = lab::read_scenario(scenario, *std::move(pack));
  if (!script) return refuse(script.error());

  const wire::Description& description = script->content->description;
  const wire::Names names = lab::names_in(*script);
  lab::PlayOptions options{record, {{"scenario", std::filesystem::path(scenario).filename().string()}}};
  if (!quiet) {
    options.on_tick = [&](const sim::World& /*world*/, std::span<const Event> events) {
      for (const Event& event : events) print(report::event_line(event, description, names));
    };
  }
  const auto world = lab::play(*script, options);
  if (!world) return refuse(world.error());
  print(report::end_line(replay::ending_of(*world), description, names));
  return Exit::success;
}

}  // namespace riposte::cli
