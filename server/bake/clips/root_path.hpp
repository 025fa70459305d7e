#pragma once

#include "bake/clips/bake.hpp"
#include "bake/clips/fit.hpp"
#include "bake/clips/sampler.hpp"

namespace riposte::bake {

struct RootKey {
  Decimal time;
  Point travel;     ///< Since the clip began, in the space that the unit had then.
  double turn = 0;  ///< Degrees to the right, likewise. It may pass a whole turn.
};

/// How a clip's root moves its unit, as rows of `motions` can say it: at an even pace from each key to the next. Tracks
/// are taken relative to this, and not to the root itself, so that the errors of the two do not add up.
class RootPath {
 public:
  /// If the request has no root, the unit stays at the origin.
  static Result<RootPath> of(const Model& model, std::size_t clip, const BakeRequest& request);

  const std::vector<RootKey>& keys() const { return keys_; }
  Blade in_unit_space(const Blade& blade, double time) const;
  /// The track of a blade that is given in the node's own space.
  Result<std::vector<Key>> follow(const NodeSampler& node, const Blade& blade, Search search) const;

 private:
  Point start_;
  std::vector<RootKey> keys_{{Decimal{}}, {Decimal::whole(1)}};
};

}  // namespace riposte::bake
