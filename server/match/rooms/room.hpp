#pragma once

#include <functional>

#include "match/match.hpp"

namespace riposte::match {

/// What a valid token grants.
struct TokenClaims {
  std::string match;
  std::uint16_t seat = 0;             ///< 0: to watch.
  UnitId unit{};                      ///< If given, the seat is granted only while this is its unit.
  std::optional<std::uint16_t> team;  ///< A spectator sees only what this team sees.
  int delay = 0;                      ///< Seconds by which a spectator is behind the match.
  friend bool operator==(const TokenClaims&, const TokenClaims&) = default;
};

/// Makes the token with which a client can come back.
using IssueToken = std::function<std::string(const TokenClaims&)>;

/// A client that asks to join.
struct JoinRequest {
  ClientId client{};
  wire::Join join;
  std::optional<TokenClaims> claims;
  wire::UdpOffer udp;
};

/// A connection's first message. Any bytes are safe.
Result<wire::Join, wire::Refusal> read_join(ByteView message);

/// `address` is empty if it is not known.
inline wire::Goodbye moved_to(const std::string& address) {
  return {"the match has moved to another server", true, address};
}

/// A match, with the rules for who may enter it and when it ends. This is all that a host drives.
class Room {
 public:
  explicit Room(IssueToken issue_token) : issue_token_(std::move(issue_token)) {}
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  virtual ~Room() = default;

  /// Welcomes or refuses it.
  void join(JoinRequest request, Output& output);
  /// Takes any bytes from a client that has joined. A bad message gets an error, and ends that connection only.
  void receive(ClientId client, ByteView message, Transport transport, Output& output);
  /// The client's connection is gone. Its seat waits for it.
  void drop(ClientId client);

  /// The seat must be there, and not kicked already.
  void kick(std::uint16_t seat, const std::string& reason, Output& output);

  /// Once each tick period, unless it is idle.
  virtual void tick(Output& output) = 0;
  /// Whether ticks can stop until someone joins.
  virtual bool is_idle() const = 0;
  /// Whether its match is on: it can be joined, changed and ended.
  virtual bool is_open() const { return match_ != nullptr; }

  /// It must be open.
  virtual void end(Cause cause, Output& output) = 0;
  /// The pack has changed. A room that can do so starts afresh on the new one, and keeps its clients. It must be open.
  virtual void restart(Output& /*output*/) {}
  /// The FinishedMatch that it gave out has been stored.
  virtual void announce(Output& /*output*/) {}
  /// The server is stopping. Its clients are told to come back.
  virtual void suspend(Output& output);
  /// Likewise, but the match goes on at `address`, which may be empty if that is not known. It must be open.
  void hand_over(const std::string& address, Output& output);
  /// Another server has taken the match. Its clients are sent there, and nothing more is recorded.
  void give_up(const std::string& address, Output& output);
  /// After a fault: refuses every client, and keeps what was recorded.
  virtual void fail(Output& output);

  /// Null if it has none at the moment.
  Match* match() const { return match_.get(); }

 protected:
  /// A seat that is there, or 0 for a spectator.
  virtual Result<std::uint16_t, wire::Refusal> find_seat(const JoinRequest& request, Output& output) = 0;
  /// Its client has said that it is leaving, or was refused; or with `is_kicked`, is not to come back.
  virtual void vacate(std::uint16_t seat, bool is_kicked) = 0;

  /// Welcomes the client, in the epoch after the one that its Join names.
  void admit(JoinRequest request, std::uint16_t seat, Output& output);
  void set_match(std::unique_ptr<Match> match) { match_ = std::move(match); }
  /// Those who are still admitted, with their seats. It forgets them all.
  std::vector<std::pair<JoinRequest, std::uint16_t>> take_joined();

 private:
  void disconnect(ClientId client, const wire::ServerMessage& last, Output& output);

  IssueToken issue_token_;
  std::unique_ptr<Match> match_;
  std::map<ClientId, JoinRequest> joined_;
};

}  // namespace riposte::match
