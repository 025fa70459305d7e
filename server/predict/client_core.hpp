#pragma once

#include "predict/event_matcher.hpp"
#include "wire/packed/input_sender.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::sim {
struct Definitions;
}

namespace riposte::predict {

class Predictor;

/// What stays the same through a match.
struct ClientContent {
  std::shared_ptr<const wire::RecordReader> records;
  int tick_rate = 0;
  std::shared_ptr<const sim::Definitions> definitions;  ///< Null if it cannot predict.
  std::string fault;                                    ///< Why not, if it was sent tables.
};

/// From a Tables message. Any bytes are safe.
Result<ClientContent> content_of_tables(ByteView message);

/// A client's packed messages and its prediction, with no I/O. The C++ SDK and riposte.h are both built on it. `now` is
/// the client's steady clock, in seconds.
class ClientCore {
 public:
  ClientCore();
  ClientCore(ClientCore&& other) noexcept;
  ClientCore& operator=(ClientCore&& other) noexcept;
  ~ClientCore();

  /// Epoch 0 is none.
  void start_epoch(std::uint32_t epoch, ClientContent content);
  /// Until the next epoch. What is still only predicted is withdrawn.
  void stop_predicting();
  std::uint32_t epoch() const { return epoch_; }

  /// Takes a Snapshot or an Events message, and adds the events that are new to `events`. True if it gave a newer
  /// world.
  Result<bool> receive(ByteView message, double now, std::vector<Event>& events);
  const wire::SnapshotReader& snapshots() const { return snapshots_; }

  void tap(std::uint32_t buttons) { sender_.tap(buttons); }
  /// Returns how many frames it made.
  std::size_t update(const wire::InputFrame& controls, double now);
  Bytes inputs(double now, bool by_stream);

  /// Whether its pictures are predicted.
  bool is_predicting() const;
  /// Why they are not, if something has gone wrong.
  const std::string& fault() const { return content_.fault; }
  /// False if it has nothing to predict. It uses the memory of `picture` again.
  bool draw(double now, Picture& picture);

  /// The oldest that waits. While it does not predict, each of the server's events is unforeseen.
  std::optional<PredictedEvent> take_event() { return matcher_->take(); }
  std::optional<Correction> take_correction();

 private:
  template <class Call>
  void guarded(Call call);

  std::uint32_t epoch_ = 0;
  ClientContent content_;
  wire::SnapshotReader snapshots_;
  wire::InputSender sender_;
  std::unique_ptr<EventMatcher> matcher_;
  std::unique_ptr<Predictor> predictor_;
  std::deque<Correction> corrections_;
};

}  // namespace riposte::predict
