#include <csignal>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "host/web/page.hpp"
#include "host/web/replay_server.hpp"
#include "import/assets.hpp"
#include "lab/regression/comparison.hpp"

namespace riposte::cli {
namespace {

/// A recording holds its tables, but not the files that they name.
host::PackFiles files_for_viewer(const pack::Pack& recorded, const pack::Pack* other,
                                 const std::vector<std::string>& given) {
  std::vector<std::filesystem::path> folders;
  if (other != nullptr) folders.assign(other->folders().begin(), other->folders().end());
  folders.insert(folders.end(), given.begin(), given.end());
  import::Assets assets = import::assets_of(recorded, folders);
  if (!assets.warnings.empty())
    complain(fmt::format("{} is not found, nor perhaps other models and sounds; give the pack's folder with --files",
                         in_quotes(assets.warnings.front().value)));
  if (other != nullptr) assets.files.merge(import::assets_of(*other, folders).files);
  return std::move(assets.files);
}

}  // namespace

Exit replay_view(const RecordingFile& file, const PackChoice& content, const std::vector<std::string>& folders,
                 const std::string& bind, std::uint16_t port) {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const auto other = content.layers.empty() ? pack::Problems{} : open_pack(content);
  if (!other && !content.layers.empty()) return Exit::bad_input;
  Result<replay::LoadedReplay> loaded =
      other ? lab::load_compared_replay(file.path(), *other) : replay::load_replay(file.path(), nullptr);
  if (!loaded) return refuse(file.name(), loaded.error());
  for (const auto* lines : {&loaded->timeline.caveats, &loaded->timeline.comparison}) {
    for (const std::string& line : *lines) complain(printable(fmt::format("{}: {}", file.name(), line)));
  }
  const replay::Content* recorded = loaded->recorded->content();
  host::PackFiles files =
      recorded == nullptr ? host::PackFiles() : files_for_viewer(recorded->pack, other ? &*other : nullptr, folders);
  host::ReplayServer server(*std::move(loaded), std::move(files));
  if (const Result<> opened = server.open(bind, port); !opened) return refuse(opened.error());
  complain("for a game: ws://" + server.listener().authority());
  if (host::has_page()) complain("watch at " + host::page_url(server.listener(), false));
  server.run();
  return Exit::success;
}

}  // namespace riposte::cli
