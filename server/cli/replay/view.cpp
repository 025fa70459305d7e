#include <csignal>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "host/web/page.hpp"
#include "host/web/replay_server.hpp"

namespace riposte::cli {

Exit replay_view(const std::string& file, const PackChoice& content, const std::string& bind, std::uint16_t port) {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const auto other = content.layers.empty() ? pack::Problems{} : open_pack(content);
  if (!other && !content.layers.empty()) return Exit::bad_input;
  Result<replay::LoadedReplay> loaded = replay::load_replay(file, other ? &*other : nullptr);
  if (!loaded) return refuse(file, loaded.error());
  for (const std::string& caveat : loaded->caveats) complain(fmt::format("{}: {}", file, caveat));
  for (const wire::Mark& mark : loaded->timeline.marks) {
    if (mark.kind == wire::MarkKind::parting)
      complain(fmt::format("{}: {} at tick {}", file, mark.text, number(mark.tick)));
  }
  host::ReplayServer server(*std::move(loaded));
  if (const Result<> opened = server.open(bind, port); !opened) return refuse(opened.error());
  complain("for a game: ws://" + server.listener().authority());
  if (host::has_page()) complain("watch at " + host::page_url(server.listener(), false));
  server.run();
  return Exit::success;
}

}  // namespace riposte::cli
