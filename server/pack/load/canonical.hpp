#pragma once

#include "core/bytes.hpp"
#include "pack/load/rows.hpp"
#include "pack/load/source.hpp"

namespace riposte::pack {

/// These bytes give a pack's hash. They name their tables and columns and leave defaults out, so neither the order
/// of rows nor a column added in a later release changes them.
Bytes write_canonical(const Sheets& sheets);

/// `file` is what problems will call the bytes.
Source read_canonical(ByteView bytes, const std::string& file);

}  // namespace riposte::pack
