#include "sim/collision/box_tree.hpp"

#include <ranges>
#include <utility>

namespace riposte::sim {

/// It splits each node where the surface areas of the halves, times their counts, come to the least.
class BoxTree::Builder {
 public:
  Builder(std::span<const GridBox> boxes, std::vector<Node>& nodes) : nodes_(nodes) {
    items_.reserve(boxes.size());
    for (const GridBox& box : boxes) items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
  }

  void build(std::vector<std::uint32_t>& order) {
    nodes_.push_back(node_of(0, static_cast<std::uint32_t>(items_.size())));
    split(0, 1);
    nodes_.shrink_to_fit();
    for (const Item& item : items_) order.push_back(item.place);
  }

 private:
  static constexpr std::uint32_t leaf_size = 4;
  static constexpr std::size_t bin_count = 16;

  struct Item {
    GridBox box;
    std::uint32_t place = 0;
  };

  struct Bin {
    GridBox bounds;
    std::int64_t count = 0;

    void add(const Bin& other) {
      if (other.count == 0) return;
      if (count == 0) bounds = other.bounds;
      bounds.add(other.bounds);
      count += other.count;
    }

    Wide cost() const {
      const auto side = [&](std::size_t axis) { return std::int64_t{bounds.most[axis]} - bounds.least[axis] + 1; };
      return Wide{side(0) * side(1) + side(1) * side(2) + side(2) * side(0)} * count;
    }
  };

  /// Bins divide the span of the items' centres along one axis.
  struct Cut {
    std::size_t axis = 0;
    std::int64_t start = 0;
    std::int64_t scale = 0;
    std::size_t bins_before = 0;

    std::size_t bin_of(const Item& item) const {
      return static_cast<std::size_t>((item.box.least[axis] + item.box.most[axis] - start) * scale >> 32);
    }
  };

  Node node_of(std::uint32_t first, std::uint32_t count) const {
    Node node{items_[first].box, first, count};
    for (const Item& item : std::span(items_).subspan(first, count)) node.bounds.add(item.box);
    return node;
  }

  static Cut best_cut(std::span<const Item> items) {
    Cut best;
    Wide least = -1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [low, high] = std::ranges::minmax(
          items | std::views::transform([&](const Item& item) { return item.box.least[axis] + item.box.most[axis]; }));
      Cut cut{axis, low, (std::int64_t{bin_count} << 32) / (std::int64_t{high} - low + 1)};
      std::array<Bin, bin_count> bins{};
      for (const Item& item : items) bins.at(cut.bin_of(item)).add({item.box, 1});
      std::array<Bin, bin_count> after = bins;
      for (std::size_t i = bin_count - 1; i-- > 0;) after.at(i).add(after.at(i + 1));
      Bin before;
      for (cut.bins_before = 1; cut.bins_before < bin_count; ++cut.bins_before) {
        before.add(bins.at(cut.bins_before - 1));
        const Wide cost = before.cost() + after.at(cut.bins_before).cost();
        if (before.count == 0 || after.at(cut.bins_before).count == 0 || (least >= 0 && cost >= least)) continue;
        least = cost;
        best = cut;
      }
    }
    return best;
  }

  void split(std::size_t index, std::size_t depth) {
    const Node node = nodes_[index];
    if (node.count <= leaf_size) return;
    const std::span<Item> items = std::span(items_).subspan(node.first, node.count);
    // Halving what is left keeps the tree within its depth, however the boxes lie.
    const Cut cut = depth < most_depth / 2 ? best_cut(items) : Cut{};
    std::uint32_t before = cut.bins_before == 0 ? node.count / 2 : 0;
    for (std::size_t i = 0; cut.bins_before != 0 && i < items.size(); ++i) {
      if (cut.bin_of(items[i]) < cut.bins_before) std::swap(items[i], items[before++]);
    }
    std::array children{node_of(node.first, before), node_of(node.first + before, node.count - before)};
    if (children[1].bounds.most[1] > children[0].bounds.most[1]) std::swap(children[0], children[1]);
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index] = {node.bounds, first, 0};
    nodes_.insert(nodes_.end(), children.begin(), children.end());
    split(first, depth + 1);
    split(first + 1, depth + 1);
  }

  std::vector<Node>& nodes_;
  std::vector<Item> items_;
};

BoxTree::BoxTree(std::span<const GridBox> boxes, std::vector<std::uint32_t>& order) {
  order.clear();
  if (!boxes.empty()) Builder(boxes, nodes_).build(order);
}

}  // namespace riposte::sim
