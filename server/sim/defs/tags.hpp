#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace riposte::sim {

/// A tag's place in `Definitions::tags`: first those that every pack has, and then its own by name.
using Tag = std::uint16_t;

/// A bit for each of the first 64 tags. Most packs have no more, and pay for no more.
using TagMask = std::uint64_t;
inline constexpr Tag masked_tags = 64;

inline constexpr std::array<std::string_view, 4> built_in_tags{"stun", "root", "silence", "empty"};
inline constexpr TagMask stun_tag = 1;
inline constexpr TagMask root_tag = 2;
inline constexpr TagMask silence_tag = 4;
/// The weapon in hand has no round to fire.
inline constexpr TagMask empty_tag = 8;

struct Tags {
  TagMask mask = 0;
  std::vector<Tag> more;  ///< Those that have no bit, in order.

  bool empty() const { return mask == 0 && more.empty(); }
  bool has(Tag tag) const { return tag < masked_tags ? (mask >> tag & 1) != 0 : std::ranges::binary_search(more, tag); }

  bool meets(const Tags& other) const {
    return (mask & other.mask) != 0 || std::ranges::any_of(more, [&](Tag tag) { return other.has(tag); });
  }

  void add(Tag tag) {
    if (tag < masked_tags) {
      mask |= TagMask{1} << tag;
    } else if (!has(tag)) {
      more.insert(std::ranges::lower_bound(more, tag), tag);
    }
  }

  void add(const Tags& other) {
    mask |= other.mask;
    for (const Tag tag : other.more) add(tag);
  }

  /// It keeps its memory.
  void clear() {
    mask = 0;
    more.clear();
  }
};

struct TagTest {
  Tags required;   ///< All of them.
  Tags forbidden;  ///< Any of them.

  bool empty() const { return required.empty() && forbidden.empty(); }
};

}  // namespace riposte::sim
