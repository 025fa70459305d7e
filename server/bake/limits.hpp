#pragma once

#include <cstddef>

namespace riposte::bake {

/// Bytes in a model, with the buffers that it names.
inline constexpr std::size_t max_model_bytes = std::size_t{512} << 20;

/// Nodes from the one that is followed up to its root. Each is worked out for every sample.
inline constexpr std::size_t max_node_depth = 256;

/// Keyframes in all the channels that move those nodes.
inline constexpr std::size_t max_clip_keyframes = 1'000'000;

/// Metres by which a baked blade or motion may stray from the clip: 5 mm, less a margin for the moments between
/// samples.
inline constexpr double tolerance = 0.0049;

}  // namespace riposte::bake
