#pragma once

#include "predict/carried.hpp"
#include "replicate/owner_state.hpp"
#include "wire/packed/inputs.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::predict {

/// Makes the world that prediction starts from: a snapshot's, in which the player's own unit is exact.
class StartWorld {
 public:
  /// The snapshot must have an `own` and an owner state. `applied` is the last frame that it had used, if the client
  /// still has that. It uses the memory of `world` again. Any snapshot is safe.
  Result<> make(const wire::SnapshotReader& snapshot, const wire::TickFrame* applied,
                const sim::Definitions& definitions, sim::World& world);

 private:
  Result<> take_mount(const sim::Definitions& definitions, sim::World& world);
  void add_things(const wire::VisibleWorld& view, const sim::Definitions& definitions, const sim::World& world);

  CarriedUnits carried_;
  replicate::OwnerRecords owner_;
};

/// The first field that prediction answers for in which two units differ, or nothing. A unit that `has_company` is
/// pushed and turned by others whose places were rounded, so a little is allowed for that.
std::string first_difference(const sim::Unit& predicted, const sim::Unit& real, bool has_company);

}  // namespace riposte::predict
