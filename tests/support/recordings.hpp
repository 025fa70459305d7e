#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "replay/format/records.hpp"

namespace riposte::test {

/// It throws if the file cannot be written.
void write_blocks(const std::filesystem::path& file, const std::vector<replay::Block>& blocks);

/// All but the index.
std::vector<replay::Block> read_blocks(const std::filesystem::path& file);

/// Plants a change in one tick of a recording, with every checksum right.
void change_tick(const std::filesystem::path& file, int tick, const std::function<void(replay::TickRecord&)>& change);
/// The same for every tick of `blocks`.
void change_ticks(std::vector<replay::Block>& blocks, const std::function<void(replay::TickRecord&)>& change);

/// The visible state that the server recorded, by tick.
std::map<Tick, wire::VisibleWorld> recorded_views(const std::filesystem::path& file);
std::vector<Event> recorded_events(const std::filesystem::path& file);

/// By name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace riposte::test
