#include <csignal>

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "cli/commands.hpp"
#include "cli/content/bake_pack.hpp"
#include "host/log.hpp"
#include "import/assets.hpp"
#include "import/save_watch.hpp"
#include "io/parse_number.hpp"
#include "study/warnings.hpp"

namespace riposte::cli {
namespace {

/// 0 if the server does not run under Agones.
Result<std::uint16_t> agones_port() {
  const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
  const std::string_view text = variable == nullptr ? "" : variable;
  const std::uint16_t port = io::parse_number<std::uint16_t>(text).value_or(0);
  if (text.empty() || port != 0) return port;
  return Error{"AGONES_SDK_HTTP_PORT: " + in_quotes(text) + " is not a port from 1 to 65535"};
}

}  // namespace

Exit serve(const ServeOptions& given) {
  // Until the server takes these over, it holds nothing that a stop could lose.
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, [](int) { std::_Exit(0); }));
  const PackChoice& content = given.content;
  host::Options options = given.server;
  const Result<std::uint16_t> sidecar = agones_port();
  if (!sidecar) return refuse(sidecar.error());
  options.agones_port = *sidecar;
  if (!given.store.empty()) {
    Result<bucket::S3Options> store = bucket::s3_options(given.store);
    if (!store) return refuse("--store", store.error());
    options.store = *std::move(store);
  }
  host::start_log(options.log_json);
  // A log reader or a terminal that has gone, or a limit on a file's size, must not end the matches.
  for (const int signal : {SIGPIPE, SIGHUP, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));

  // Each client and each recording takes a file descriptor, and the usual soft limit is 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }

  if (given.watch) {
    if (content.layers.empty()) return refuse({"--watch needs a pack to watch: give --content"});
    options.is_pack_saved = [saves = import::SaveWatch(content.layers)]() mutable { return saves.poll(); };
  }
  options.read_pack = [content] { return read_pack(content); };
  options.find_warnings = [content](const pack::Pack& pack) {
    pack::Problems warnings = study::warnings_of(pack);
    std::ranges::move(import::assets_of(pack, pack.folders()).warnings, std::back_inserter(warnings));
    std::ranges::move(warnings_of_generated(content, !pack["clips"].rows.empty()), std::back_inserter(warnings));
    return warnings;
  };
  options.find_files = [](const pack::Pack& pack) { return import::assets_of(pack, pack.folders()).files; };
  auto pack = open_pack(content);
  if (!pack) {
    // Cells that are waiting for a bake look like any other error.
    warn_of(warnings_of_generated(content, true));
    return Exit::bad_input;
  }
  const auto server = host::Server::open(options, *std::move(pack));
  if (!server) return refuse(server.error());
  const Result<> stopped = (*server)->run();
  if (!stopped) spdlog::error("stopped with a loss: {}", stopped.error().message);
  return stopped ? Exit::success : Exit::difference;
}

}  // namespace riposte::cli
