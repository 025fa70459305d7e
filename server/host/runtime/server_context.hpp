#pragma once

#include "host/options.hpp"
#include "host/runtime/match_registry.hpp"
#include "host/runtime/pack_cache.hpp"
#include "host/runtime/public_address.hpp"

namespace riposte::host {

class EventStreams;
class FailoverThread;

/// How far a change to a match has come.
enum class Durability : std::uint8_t { stored, waiting, lost };

/// All that a server's join handler and its API work on. Any thread may use it.
struct ServerContext {
  const Options& options;
  const Secret& token_secret;
  PackCache& packs;
  store::Results& results;
  RecordingStore& recordings;
  ResultWriter& result_writer;
  Metrics& metrics;
  MatchRegistry& registry;
  /// Held from the checks on a new match until it is in the registry.
  std::mutex& admission;
  const std::atomic<bool>& is_starting;
  const std::atomic<bool>& is_draining;
  PublicAddress& address;
  EventStreams& event_streams;
  FailoverThread* failover = nullptr;  ///< Null if it has no store.

  bool is_disk_failing() const { return recordings.is_failing() || result_writer.is_failing(); }

  bool is_store_failing() const;

  /// Waits a while for all that the match has recorded to reach the disk, and the store.
  Durability store_now(const std::string& match) const;

  /// It makes the tokens that clients come back with.
  match::IssueToken token_issuer(const std::string& match_key = "") const;

  /// Starts a match on a worker. Its recording must be open in `recordings`, unless the match begins one itself.
  void start_match(std::unique_ptr<match::Match> match) const;
};

/// A match that has its id, seed, labels and the server's defaults, and nothing in it yet.
replay::Checkpoint new_match(const Options& options, PackCache::Shared content, std::string id);

/// From the time and a random part. It goes to clients, so it tells nothing of the seed.
std::string draw_match_id(std::string_view prefix);

/// Ticks between snapshots, at no more than one a tick.
Ticks snapshot_interval_for(int tick_rate, int snapshot_rate);

/// A practice match of `content`, or why it cannot have one.
Result<replay::Checkpoint> new_practice(const Options& options, PackCache::Shared content);

}  // namespace riposte::host
