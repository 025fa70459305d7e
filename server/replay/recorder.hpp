#pragma once

#include <span>
#include <vector>

#include "replay/content.hpp"
#include "replay/records.hpp"

namespace riposte::replay {

/// Turns a match into blocks. It does no I/O: its owner takes the blocks and has them written.
class Recorder {
 public:
  /// `world` is the match's, before tick 0.
  Recorder(std::shared_ptr<const Content> content, const sim::World& world, Labels labels);

  /// Takes each tick in turn from 0: the world after it, and what went in and came out.
  void add(const sim::World& world, const sim::Commands& commands, std::span<const Event> events);

  /// Ends the block in progress, so that all ticks so far can be written.
  void flush();

  /// Ends the recording.
  void close(const sim::World& world);

  /// The blocks that are ready, in order.
  std::vector<Block> take_blocks();

 private:
  std::shared_ptr<const Content> content_;
  wire::Names names_;
  wire::VisibleWorld last_view_;
  std::vector<TickRecord> ticks_;
  std::size_t events_in_block_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace riposte::replay
