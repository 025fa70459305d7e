#include "sim/ai/pathfinder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/hash.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

constexpr std::int32_t straight_cost = 100;
constexpr std::int32_t diagonal_cost = 141;
constexpr std::size_t most_nodes = 8'000;
constexpr std::size_t table_size = 16'384;
/// How many cells along the way it looks for the furthest that it can walk straight to, and how far it tries a
/// straight line to the goal.
constexpr std::size_t lookahead_cells = 32;
constexpr std::int64_t straight_cells = 128;

struct Move {
  std::int64_t ahead = 0;
  std::int64_t right = 0;
};
constexpr std::array<Move, 8> moves{{{1, 0}, {1, 1}, {1, -1}, {0, 1}, {0, -1}, {-1, 1}, {-1, -1}, {-1, 0}}};

/// A cell's place on the lattice, packed: each part has 20 bits, which no search can outgrow.
constexpr std::int64_t key_step(const Move& move) { return move.ahead * (std::int64_t{1} << 20) + move.right; }
constexpr std::int64_t key_at(std::int64_t cell, Fixed height) {
  return cell + (height.raw >> Fixed::fraction_bits) * (std::int64_t{1} << 40);
}

}  // namespace

class Pathfinder::Search {
 public:
  Search(Pathfinder& memory, const Arena& arena, const Body& body, const Vec3& from, const Vec3& goal)
      : memory_(memory), arena_(arena), body_(body), from_(from), goal_(goal), cell_(body.radius * Fixed::ratio(5, 4)) {
    // The lattice is turned, by quarters, toward the goal. So ties fall the same way for both sides of an arena.
    const Vec3 toward = goal - from;
    const bool along_x = abs(toward.x) > abs(toward.z);
    ahead_ = along_x ? Vec3{.x = toward.x < zero ? -cell_ : cell_} : Vec3{.z = toward.z < zero ? -cell_ : cell_};
    right_ = {ahead_.z, zero, -ahead_.x};
  }

  std::int64_t strides() const { return strides_; }

  bool is_straight() {
    const Vec3 way = flat(goal_ - from_);
    const Fixed distance = length(way) - near();
    const Fixed tried = std::clamp(distance, zero, cell_ * straight_cells);
    const auto end = walk_straight(arena_, from_, arena_.on_plane(normalized(way) * tried), body_, strides_);
    return end && (tried < distance || has_arrived(*end));
  }

  /// The node at the goal, or else the nearest to it.
  std::uint32_t run() {
    memory_.nodes_.clear();
    memory_.open_.clear();
    memory_.table_.assign(table_size, 0);
    reach({from_, key_at(0, from_.y)});
    OpenNode nearest = memory_.open_.front();
    while (!memory_.open_.empty() && strides_ < max_search_strides && memory_.nodes_.size() < most_nodes) {
      std::ranges::pop_heap(memory_.open_, std::ranges::greater{});
      const OpenNode next = memory_.open_.back();
      memory_.open_.pop_back();
      if (std::exchange(memory_.nodes_[next.node].is_closed, true)) continue;
      if (has_arrived(memory_.nodes_[next.node].at)) return next.node;
      if (next.remaining < nearest.remaining) nearest = next;
      expand(next.node);
    }
    return nearest.node;
  }

  /// The furthest place early on the way to `last` that it can walk straight to.
  Vec3 first_corner(std::uint32_t last) {
    std::vector<Vec3>& way = memory_.way_;
    way.clear();
    for (std::uint32_t node = last; node != 0; node = memory_.nodes_[node].parent)
      way.push_back(memory_.nodes_[node].at);
    if (way.empty()) return from_;
    std::ranges::reverse(way);
    std::size_t good = 0;
    for (std::size_t bad = std::min(way.size(), lookahead_cells); bad - good > 1;) {
      const std::size_t middle = (good + bad) / 2;
      const auto end = walk_straight(arena_, from_, way[middle] - from_, body_, strides_);
      (end && abs(end->y - way[middle].y) <= body_.step ? good : bad) = middle;
    }
    return way[good];
  }

 private:
  Fixed near() const { return cell_ + body_.radius; }

  bool has_arrived(const Vec3& at) const {
    const Vec3 waist{.y = body_.height / 2};
    return within(flat(goal_ - at), near() + millimetres(1)) && is_level(goal_.y - at.y, body_) &&
           arena_.is_clear(at + waist, goal_ + waist);
  }

  std::int32_t remaining_from(const Vec3& at) const {
    const Vec3 left = goal_ - at;
    const Fixed longer = std::max(abs(left.x), abs(left.z));
    const Fixed shorter = std::min(abs(left.x), abs(left.z));
    const Fixed cost = longer * straight_cost + shorter * (diagonal_cost - straight_cost) + abs(left.y) * straight_cost;
    return static_cast<std::int32_t>(cost.raw / cell_.raw);
  }

  std::uint16_t& slot_of(std::int64_t key) {
    for (auto i = static_cast<std::size_t>(mix(static_cast<std::uint64_t>(key)));; ++i) {
      std::uint16_t& slot = memory_.table_[i % table_size];
      if (slot == 0 || memory_.nodes_[slot - 1U].key == key) return slot;
    }
  }

  bool is_beaten(std::int64_t key, std::int32_t cost) {
    const std::uint16_t slot = slot_of(key);
    return slot != 0 && (memory_.nodes_[slot - 1U].is_closed || memory_.nodes_[slot - 1U].cost <= cost);
  }

  void reach(const Node& node) {
    std::uint16_t& slot = slot_of(node.key);
    if (slot == 0) {
      memory_.nodes_.emplace_back();
      slot = static_cast<std::uint16_t>(memory_.nodes_.size());
    }
    memory_.nodes_[slot - 1U] = node;
    const std::int32_t remaining = remaining_from(node.at);
    memory_.open_.push_back({node.cost + remaining, remaining, slot - 1U});
    std::ranges::push_heap(memory_.open_, std::ranges::greater{});
  }

  void expand(std::uint32_t index) {
    const Node node = memory_.nodes_[index];
    for (const Move& move : moves) {
      const std::int64_t cell = node.key - key_at(0, node.at.y) + key_step(move);
      const std::int32_t cost = node.cost + (move.ahead != 0 && move.right != 0 ? diagonal_cost : straight_cost);
      if (is_beaten(key_at(cell, node.at.y), cost)) continue;
      const Vec3 way = ahead_ * Fixed::whole(move.ahead) + right_ * Fixed::whole(move.right);
      const auto end = walk_straight(arena_, node.at, way, body_, strides_);
      if (end && !is_beaten(key_at(cell, end->y), cost)) reach({*end, key_at(cell, end->y), cost, index});
    }
  }

  Pathfinder& memory_;
  const Arena& arena_;
  Body body_;
  Vec3 from_;
  Vec3 goal_;
  Fixed cell_;
  Vec3 ahead_;
  Vec3 right_;
  std::int64_t strides_ = 0;
};

std::optional<Vec3> Pathfinder::next_corner(const Arena& arena, const Body& body, const Vec3& from, const Vec3& goal,
                                            std::int64_t& strides) {
  const auto on_the_ground = [&](const Vec3& at) { return Vec3{at.x, arena.ground_under(at, body), at.z}; };
  Search search(*this, arena, body, on_the_ground(from), on_the_ground(arena.on_plane(goal)));
  const auto corner = search.is_straight() ? std::nullopt : std::optional(search.first_corner(search.run()));
  strides += search.strides();
  return corner;
}

}  // namespace riposte::sim
