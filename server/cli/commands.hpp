#pragma once

#include <string>
#include <vector>

#include "cli/open_pack.hpp"
#include "cli/recording_file.hpp"
#include "cli/shards.hpp"
#include "cli/terminal.hpp"
#include "core/ids.hpp"
#include "host/server.hpp"
#include "lab/bot_run.hpp"

// One function for each command, apart from the parsing of its flags, which is slow to compile.

namespace riposte::cli {

struct ServeOptions {
  host::Options server;
  PackChoice content;
  bool watch = false;
  std::string store;
};

struct HealthOptions {
  host::Options server;  ///< For where its admin port is.
  bool ready = false;
  bool json = false;
};

struct TokenOptions {
  std::string match;
  std::uint16_t seat = 0;
  bool spectator = false;
  int team = -1;
  int delay = 0;
  std::int64_t seconds = 3600;
  std::filesystem::path data = host::Options{}.data;
  host::SecretSource secret;
  bool json = false;
};

/// For `replay verify` and `test`.
struct CheckOptions {
  std::vector<std::string> paths;
  PackChoice content;
  std::string junit;
  int threads = 0;  ///< 0: one for each core.
  // Only for `replay verify`.
  Sharding sharding;
};

/// docs/reference/commands.md says what each means.
struct BalanceOptions {
  std::vector<std::string> sides;
  PackChoice content;
  std::vector<std::string> against;
  std::string sweep;
  std::string arena;
  std::string mode;
  int tick_rate = sim::default_tick_rate;
  int seconds = 0;  ///< 0: not given.
  std::uint64_t seed = 1;
  int count = 0;
  double precision = 0;  ///< In percentage points.
  int threads = 0;
  std::string csv;
  std::string html;
  std::string record;
  Sharding sharding;
};

Exit serve(const ServeOptions& given);
Exit health(const HealthOptions& options);
Exit token(const TokenOptions& options);
Exit bot(const lab::BotOptions& options, bool json);
Exit run(const std::string& scenario, const PackChoice& content, const std::string& record, bool quiet, bool explains);
Exit test(const CheckOptions& options, bool json);
Exit balance(const BalanceOptions& options, bool json);

Exit replay_verify(const CheckOptions& options, bool json);
Exit replay_diff(const RecordingFile& first, const RecordingFile& second, bool json);
Exit replay_state(const RecordingFile& file, Tick tick, bool json);
Exit replay_branch(const RecordingFile& file, Tick tick, Tick until, const std::string& out);
Exit replay_view(const RecordingFile& file, const PackChoice& content, const std::vector<std::string>& folders,
                 const std::string& bind, std::uint16_t port);
Exit replay_export(const RecordingFile& file, const std::string& out);
Exit replay_events(const RecordingFile& file);
Exit replay_info(const RecordingFile& file, bool json);

}  // namespace riposte::cli
