#pragma once

#include <cstddef>

#include "core/angle.hpp"

namespace riposte::pack {

/// Bytes in one table's file. With the next three, it bounds the memory that reading a pack can take.
inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_table_rows = 200'000;
inline constexpr std::size_t max_columns = 128;
inline constexpr std::size_t max_text_bytes = 4096;

/// Bytes in a workbook, unpacked; and again in the text of its cells, which may share it.
inline constexpr std::size_t max_workbook_bytes = std::size_t{256} << 20;

/// Rows, blank ones aside, that can stand above a header.
inline constexpr std::size_t max_title_rows = 32;

/// Bytes in a pack's canonical form, which every recording holds.
inline constexpr std::size_t max_pack_bytes = std::size_t{64} << 20;

/// Bytes in the file of one level. A recording holds it, and so does a message to each client.
inline constexpr std::size_t max_level_bytes = std::size_t{64} << 20;

/// Bytes in an id or a name. Every client is sent them all.
inline constexpr std::size_t max_id_bytes = 128;

/// Rows of one table that apply to one state. Every tick of a unit in that state looks through them.
inline constexpr std::size_t max_rows_per_state = 256;

/// Rows of one table that belong to one skill, one effect or one rule. Each use or application looks through them.
inline constexpr std::size_t max_rows_per_ability = 32;

/// Bytes in a formula, and how deeply its brackets, its signs and the constants that it names may nest. They bound the
/// stack that reading it takes.
inline constexpr std::size_t max_formula_bytes = 1024;
inline constexpr std::size_t max_formula_depth = 24;

/// Splashes that can follow from one projectile, each from the last. They may all come on one tick.
inline constexpr std::size_t max_splash_depth = 8;

/// Past this, "the shorter way" between two keys hangs on their last decimal place.
inline constexpr Angle max_turn_between_keys = Angle::degrees(170);

/// Names compared, over all problems, in search of suggestions. Problems past it are listed without one.
inline constexpr std::size_t max_suggestion_work = 2'000'000;

}  // namespace riposte::pack
