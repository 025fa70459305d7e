#pragma once

#include <functional>
#include <span>

#include "core/bytes.hpp"
#include "replay/limits.hpp"

// A table of integers in few bits: each column gets the code that suits its values. docs/reference/replays.md gives the
// format.

namespace riposte::replay {

/// Rows can take no bits at all, so this keeps what they unpack to near the size of the largest block.
inline constexpr std::size_t most_packed_rows = max_block_bytes / 64;

/// `cells` has `width` for each row, and each is less than 2^40 from zero. No rows give no bytes.
Bytes pack_rows(std::span<const std::int64_t> cells, std::size_t width);

/// False if the bytes are no such table, or as soon as `take` refuses a row.
bool unpack_rows(ByteView bytes, std::size_t width, const std::function<bool(std::span<const std::int64_t>)>& take);

}  // namespace riposte::replay
