#pragma once

#include <memory>

#include "bucket/peers.hpp"

namespace riposte::bucket {

/// Why a server sets out to adopt a match.
enum class Motive : std::uint8_t {
  told,            ///< By its backend. It asks the owner, and takes the match if there is no answer.
  owner_draining,  ///< It asks the owner.
  owner_gone,
  unlisted,  ///< No heartbeat lists the match. It takes that only if the journal is released, or stands still.
  own_file,  ///< It has started with an unfinished recording. It goes on with that if no other server has since.
};

struct AdoptionOutcome {
  enum class Kind : std::uint8_t {
    adopted,
    no_journal,
    is_over,
    owned,  ///< Another server has it, or is taking it.
    failed,
  };

  Kind kind{};
  std::string cause;    ///< If it has failed.
  ServerAddress owner;  ///< If it is owned.
};

/// One try at making a match this server's: it reads the journal, and writes a claim as the next entry.
class Adoption : public std::enable_shared_from_this<Adoption> {
 public:
  struct Claimed {
    Journal journal;
    bool keeps_file = false;
    Level level;
  };
  using OnEnd = std::function<void(const AdoptionOutcome&, Claimed)>;

  /// With the two motives that name an owner, it gives up unless that is `owner`.
  Adoption(Node& node, const Peers& peers, std::string match, Motive motive, std::string owner, OnEnd on_end);

  void start();
  void advance();
  /// Has it end as `owned`, rather than wait to see whether a journal stands still.
  void hurry() { is_hurried_ = true; }

  /// Whether the host has been told to expect the match.
  bool is_expected() const { return is_expected_; }

 private:
  using Kind = AdoptionOutcome::Kind;
  using Step = void (Adoption::*)();

  void on_end_read(const JournalEnd& end);
  void check_stalled();
  void fetch();
  void fetch_level();
  bool is_own_file();
  void decide();
  void write(EntryKind kind);
  void send_entry();
  void on_other_entry(const std::string& object);
  void await_release();
  void expect();
  void after(Clock::duration pause, Step step);
  void end(Kind kind, std::string cause = "");
  void fail(const Error& error) { end(Kind::failed, "its journal " + error.message); }

  Node& node_;
  const Peers& peers_;
  std::string match_;
  Motive motive_;
  std::string owner_;
  OnEnd on_end_;
  JournalEnd end_;
  Claimed claimed_;
  Entry entry_;  ///< That it is writing.
  int tries_ = 0;
  bool is_expected_ = false;
  bool has_asked_ = false;
  bool is_hurried_ = false;
  Time answer_due_;  ///< From an owner that it has asked.
  Time give_up_at_;
  Time wake_at_;
  Step next_ = nullptr;
};

}  // namespace riposte::bucket
