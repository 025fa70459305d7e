#include <fmt/core.h>

#include "cli/commands.hpp"
#include "report/json.hpp"

namespace riposte::cli {

Exit bot(const lab::BotOptions& options, bool json) {
  const auto figures = lab::run_bots(options);
  if (!figures) return refuse(figures.error());
  for (const auto& [reason, count] : figures->error_reasons) {
    complain(fmt::format("{}: {} of {} bots: {}", options.url, count, options.count, printable(reason)));
  }
  if (json) {
    print(report::to_line({{"joined", figures->joined},
                           {"snapshots", figures->snapshots},
                           {"bytes_received", figures->bytes_received},
                           {"hits_seen", figures->hits_seen},
                           {"errors", figures->errors},
                           {"reconnections", figures->reconnections},
                           {"on_udp", figures->on_udp}}));
  } else {
    print(fmt::format(
        "{} of {} bots joined{}: {} snapshots, {} bytes received, {} hits seen, {} reconnections, {} errors",
        figures->joined, options.count, options.udp ? fmt::format(", {} on UDP", figures->on_udp) : "",
        figures->snapshots, figures->bytes_received, figures->hits_seen, figures->reconnections, figures->errors));
  }
  if (figures->joined == 0) return Exit::bad_input;
  return figures->errors == 0 ? Exit::success : Exit::difference;
}

}  // namespace riposte::cli
