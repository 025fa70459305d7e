#pragma once

#include "bucket/adoption.hpp"

namespace riposte::bucket {

/// Finds the matches that this server should adopt of its own accord.
///
/// The heartbeat of a server that has gone, or that drains, lists its matches. Every server puts the open servers in
/// the same order for each match, and waits for its turn, so they share those out without a word. The first open server
/// also looks every few seconds for a live match that no heartbeat lists, which catches whatever that misses.
class OrphanSearch {
 public:
  struct Orphan {
    std::string match;
    Motive motive{};
    std::string owner;
    Time due;
  };

  OrphanSearch(Node& node, Peers& peers) : node_(node), peers_(peers) {}

  /// `is_own` says whether this server has a match, or is adopting it.
  void advance(bool is_open, const std::function<bool(const std::string&)>& is_own);
  /// One whose turn has come.
  std::optional<Orphan> take_due();
  /// It is not found again until then.
  void pass_over(const std::string& match, Time until) { passed_over_[match] = until; }

 private:
  void read_heartbeat(const std::string& name, Motive motive);
  void share_out(const std::string& match, Motive motive, const std::string& owner);
  void sweep();
  void add(Orphan orphan);

  Node& node_;
  Peers& peers_;
  std::uint64_t looks_seen_ = 0;
  std::set<std::string> read_gone_;  ///< The servers that are gone, and whose heartbeats it has read.
  bool is_sweeping_ = false;
  Time next_sweep_;
  std::map<std::string, Orphan> found_;
  std::map<std::string, Time> passed_over_;
};

}  // namespace riposte::bucket
