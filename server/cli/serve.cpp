#include <csignal>

#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "host/log.hpp"

namespace riposte::cli {

Exit serve(const std::string& content, const host::Options& options) {
  host::start_log(options.log_json);
  // A log reader that has gone, or a limit on a file's size, must not end the matches.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));

  auto pack = open_pack(content);
  if (!pack) return Exit::bad_input;
  const auto server = host::Server::open(options, *std::move(pack));
  if (!server) return refuse(server.error());
  (*server)->run();
  return Exit::success;
}

}  // namespace riposte::cli
