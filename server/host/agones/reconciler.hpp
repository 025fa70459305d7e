#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/result.hpp"
#include "net/http/listener.hpp"

// What a server tells Agones, and when, with no I/O. docs/backend/agones.md gives the same from outside.

namespace riposte::host {

/// What concerns this server in its GameServer object.
struct GameServer {
  struct Counter {
    std::int64_t count = 0;
    std::int64_t capacity = 0;
  };

  std::string state;
  std::string last_allocated;  ///< It changes with each allocation.
  std::optional<Counter> matches;
  std::map<std::string, std::string> requests;  ///< By match: the annotations that still ask for one.
  std::size_t answered_bytes = 0;               ///< Of those that no longer do.
  bool is_retiring = false;                     ///< Its Fleet has been updated or has shrunk, and no longer wants it.
  std::string address;                          ///< Of its node.
  std::string port;                             ///< There, of its first port.
};

/// The sidecar wants a body even where it has no use for one.
net::Request sidecar_request(const char* method, const char* path, std::string body = "{}");

/// One line of the sidecar's `/watch/gameserver`.
Result<GameServer> read_game_server(std::string_view line);

/// Agones is only eventually consistent, so this never counts on having seen each change. It compares the last that it
/// saw with how the server stands, and makes up the difference one request at a time.
class AgonesReconciler {
 public:
  struct ServerStatus {
    std::size_t matches = 0;
    bool has_capacity = true;
    bool owes_results = false;
    std::size_t ended = 0;  ///< Matches, since it started.
  };

  AgonesReconciler(std::int64_t most_matches, net::Clock::duration idle_time)
      : most_matches_(most_matches), idle_time_(idle_time) {}

  /// Gives the requests that are new. Each must be answered.
  std::map<std::string, std::string> see(GameServer seen);
  /// `refusal` is empty if the match is on. Unless it `is_new`, its allocation's place is given back.
  void answer(const std::string& match, const std::string& refusal, bool is_new);

  /// The Fleet's capacity, or the server's own limit if that is less.
  std::int64_t most_matches() const { return full_capacity_.value_or(most_matches_); }

  /// What to send the sidecar now, if anything. Call `finish_request` before calling it again.
  std::optional<net::Request> next(const ServerStatus& server_status, net::Clock::time_point now);
  /// Whether that request is done with, or is to be made again if it is still needed.
  void finish_request(bool is_done);

  /// As of the last `next`: it has been idle for long enough, and no allocation can reach it any more.
  bool is_over() const { return is_over_; }

 private:
  enum class RequestKind : std::uint8_t { ready, allocate, answer, counter, closing };

  std::optional<net::Request> mend_counter(const ServerStatus& server_status, bool is_closing, bool holds_places);
  net::Request begin(RequestKind kind, net::Request request);

  std::int64_t most_matches_;
  net::Clock::duration idle_time_;
  GameServer seen_;
  /// The counter as last seen, with what has been sent since.
  std::optional<GameServer::Counter> told_;
  /// The capacity that the counter had before this lowered it.
  std::optional<std::int64_t> full_capacity_;
  /// Requests that have been given out, until their answer is seen.
  std::set<std::string> taken_;
  std::size_t unanswered_ = 0;
  std::vector<std::pair<std::string, std::string>> answers_;
  std::optional<net::Clock::time_point> idle_since_;
  /// Until then, what the count has beyond the matches is kept for allocations whose request is still to come.
  net::Clock::time_point reserved_until_;
  bool is_newly_allocated_ = false;
  /// Places to give back, for matches that have ended or never began.
  std::int64_t freed_ = 0;
  std::size_t ended_ = 0;
  bool has_said_closing_ = false;
  RequestKind under_way_{};
  bool is_ready_ = false;
  bool is_claimed_ = false;
  bool is_over_ = false;
};

}  // namespace riposte::host
