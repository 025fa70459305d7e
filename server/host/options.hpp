#pragma once

#include <functional>
#include <map>
#include <optional>

#include "bucket/s3_options.hpp"
#include "host/auth/secrets.hpp"
#include "host/latency/conditions.hpp"
#include "host/storage/retention.hpp"
#include "pack/pack.hpp"
#include "sim/limits.hpp"

namespace riposte::host {

/// The models and sounds that a pack names, by those names.
using PackFiles = std::map<std::string, std::filesystem::path, std::less<>>;

/// docs/reference/serve.md says what each means.
struct Options {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 7777;  ///< 0 picks a free one.
  std::string admin_bind = "127.0.0.1";
  std::uint16_t admin_port = 7778;
  std::filesystem::path data = "riposte-data";
  int tick_rate = sim::default_tick_rate;
  int snapshot_rate = 20;
  int interest_radius = 0;  ///< Metres. 0: no limit.
  /// Unset: on only if the game port is bound to loopback, since the practice match admits anyone.
  std::optional<bool> practice;
  std::string arena;  ///< The practice match's, by id. Empty: the open floor.
  std::string mode;   ///< Likewise. Empty: none.
  Retention retention;
  bool log_json = false;
  bool udp = true;
  std::string tls_cert;
  std::string tls_key;
  bool admin_tls = false;
  // What the operator has stated, for a port that is beyond loopback and has no TLS.
  bool tls_proxy = false;
  bool trusted_network = false;
  bool admin_trusted = false;
  SecretSource admin_key;
  SecretSource token_secret;
  SecretSource webhook_secret;
  std::string webhook;
  std::string webhook_ca;
  int workers = 0;  ///< 0: one for each core that it may use.
  int max_matches = 1000;
  int drain_seconds = 0;
  std::uint16_t agones_port = 0;  ///< Of its sidecar, on loopback. 0: there is none.
  int idle_seconds = 60;
  std::optional<NetworkConditions> simulated_network;
  std::optional<bucket::S3Options> store;
  int store_interval = 1000;  ///< Milliseconds.
  bool adopts = true;
  std::string public_url;
  std::string public_admin_url;
  std::string udp_address;
  /// Reads the pack again, for a reload.
  std::function<Result<pack::Pack, pack::Problems>()> read_pack;
  /// What `content check` would warn of.
  std::function<pack::Problems(const pack::Pack&)> find_warnings;
  std::function<PackFiles(const pack::Pack&)> find_files = [](const pack::Pack&) { return PackFiles(); };
  /// If set, it is asked several times a second whether the pack has been saved since it last said so.
  std::function<bool()> is_pack_saved;
};

}  // namespace riposte::host
