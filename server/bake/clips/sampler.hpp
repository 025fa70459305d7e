#pragma once

#include "bake/model/model.hpp"

namespace riposte::bake {

/// A node during a clip, in the simulation's space and time.
class NodeSampler {
 public:
  static Result<NodeSampler> of(const Model& model, const std::string& node, std::size_t clip, double scale);

  /// From the node's own space.
  Blade carry(const Blade& blade, double time) const;
  /// Degrees that it has turned to the right since the clip began, from -180 to 180. Leaning does not count.
  double turn_at(double time) const;
  /// The node's scale along each axis at rest; or if the clip never has that, the nearest that it does have.
  Point usual_scale() const;
  /// Whether the blade ever leaves where it starts.
  bool moves(const Blade& blade) const;
  /// The times of its keyframes.
  std::vector<double> corners() const;

 private:
  NodeSampler(Chain chain, const Point& rest_scale, double seconds, double scale)
      : chain_(std::move(chain)), rest_scale_(rest_scale), seconds_(seconds), scale_(scale) {}

  Chain chain_;
  Point rest_scale_;
  double seconds_;
  double scale_;
};

}  // namespace riposte::bake
