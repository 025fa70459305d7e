#pragma once

#include "bucket/journal_writer.hpp"
#include "bucket/orphan_search.hpp"

namespace riposte::bucket {

struct FailoverOptions {
  ServerAddress self;
  Milliseconds interval{1000};
  bool adopts = true;  ///< Of its own accord.
  /// Whether a name from the store can be that of a match.
  std::function<bool(std::string_view)> is_match_id;
};

/// Where a match is, by its journal.
struct Whereabouts {
  enum class Kind : std::uint8_t {
    unknown,  ///< The store cannot be read.
    nowhere,
    running,
    unowned,  ///< It waits to be adopted.
    over,
  };

  Kind kind{};
  ServerAddress server;  ///< That runs it, or is about to.
  std::string result;
};

/// One server's part in keeping matches alive through a store that several share. It has no thread and no clock, and
/// reaches the world only through its store and its host. docs/reference/store.md describes the protocol.
///
/// The store must be destroyed first, or never run again.
class Failover {
 public:
  using OnAdoption = std::function<void(const AdoptionOutcome&)>;

  Failover(ObjectStore& store, MatchHost& host, FailoverOptions options, Time now);

  /// Before the store calls back, and before any other call.
  void set_time(Time now) { node_.now = now; }
  /// After those, and at least every few hundredths of a second.
  void advance();
  void set_address(const std::string& url) { node_.self.url = url; }

  /// Begins the journal of a new match. False if it knows of one with that id already.
  bool begin(const std::string& match, Registration registration);
  /// A match that it has claimed goes on from the first `size` bytes of its file.
  void resume(const std::string& match, std::uint64_t size);
  // For a match that has been lost to another server, these two call back with false.
  void flush(const std::string& match, JournalWriter::OnStored on_stored);
  void finish(const std::string& match, std::string result, JournalWriter::OnStored on_stored);
  /// The match is suspended, and its file is whole.
  void release(const std::string& match);
  void release_all();
  /// The server has let go of a match that it was told to give up.
  void forget(const std::string& match) { node_.leaving.erase(match); }

  /// A second call for one match gets the outcome of the first.
  void adopt(const std::string& match, OnAdoption on_end);
  /// For an unfinished recording that the server has started with. It tries until it knows whose the match is.
  void reclaim(const std::string& match) { unreclaimed_[match] = node_.now; }
  void locate(const std::string& match, std::function<void(Whereabouts)> done);

  /// From now on it adopts nothing, and the others ask for its matches.
  void drain() { is_draining_ = true; }
  void leave(const std::function<void()>& done) { peers_.leave(done); }

  bool is_failing() const;
  /// Whether another server could take a match.
  bool has_takers() const { return peers_.is_in_touch() && !peers_.open_servers().empty(); }
  bool is_idle() const { return writers_.empty() && adoptions_.empty(); }
  /// The matches that it has neither released nor stored a result for.
  std::vector<std::string> unsettled() const;
  /// Nothing if it is not writing that match's journal, or has stored its result.
  std::optional<std::uint64_t> stored_bytes(const std::string& match) const;

 private:
  struct Attempt {
    std::shared_ptr<Adoption> adoption;
    std::vector<OnAdoption> waiting;
  };

  /// A server that has just started is not, though it has yet to see its own heartbeat.
  bool is_cut_off() const { return !peers_.is_in_touch() && node_.now - started_ >= cut_off_time; }
  bool has(const std::string& match) const;
  std::vector<std::string> listed_matches() const;
  void start_adoption(const std::string& match, Motive motive, const std::string& owner);
  void end_adoption(const std::string& match, Motive motive, const AdoptionOutcome& outcome, Adoption::Claimed claimed);
  void adopt_orphans(bool is_open);
  void locate_result(const std::string& match, std::function<void(Whereabouts)> done);

  FailoverOptions options_;
  Node node_;
  Peers peers_{node_};
  OrphanSearch search_{node_, peers_};
  std::map<std::string, std::shared_ptr<JournalWriter>> writers_;
  std::map<std::string, Attempt> adoptions_;
  std::map<std::string, Time> unreclaimed_;  ///< With when to try each.
  bool is_draining_ = false;
  Time started_;
};

}  // namespace riposte::bucket
