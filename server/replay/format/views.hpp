#pragma once

#include <memory>

#include "sim/state/world.hpp"
#include "wire/packed/records.hpp"

// A recording's views: what a spectator saw, each as the changes since the one before. docs/reference/replays.md gives
// the format.

namespace riposte::replay {

/// The table of fields that this release's views are in, packed. Then that of an ending's scoreboard.
const Bytes& view_fields();
const Bytes& scoreboard_fields();

/// What a recording shows of `world`. It uses the memory of `spare` again.
wire::VisibleWorld recorded_view_of(const sim::World& world, const sim::Definitions& definitions,
                                    wire::VisibleWorld spare = {});

/// Both are from `wire::flatten_recorded`. `last` is the view before, which is empty at a keyframe.
Bytes encode_view(const wire::FlatWorld& last, const wire::FlatWorld& view);
/// One with none before it.
Bytes encode_view(const wire::VisibleWorld& view);

/// Reads a recording's views in turn. Any bytes are safe.
class ViewDecoder {
 public:
  /// For a keyframe. With no `fields`, the views that follow are in format 1.
  Result<> restart(const Bytes& fields);
  Result<> take(Tick tick, ByteView view);

  const wire::VisibleWorld& view() const { return view_; }

 private:
  Bytes fields_;
  std::shared_ptr<const wire::RecordReader> records_;
  wire::FlatWorld last_;
  wire::FlatWorld next_;
  wire::VisibleWorld view_;
};

}  // namespace riposte::replay
