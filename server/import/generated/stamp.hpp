#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "io/drafts.hpp"
#include "pack/load/source.hpp"

// The rows that the table `clips` gives are kept with the hashes of what they were baked from. Those tell whether the
// rows are stale, on any machine and whatever the files' times.

namespace riposte::import {

struct Stamp {
  std::string tables;                        ///< The hash of the cells that the bake reads.
  std::map<std::string, std::string> files;  ///< That of each file, by its path in the pack.
};

/// Git may change the line ends of text, so with `is_text` they do not count.
std::string content_hash(std::string_view bytes, bool is_text);

/// Why the pack's baked clips are not what a bake would give now, as a clause. Empty if they are. A file that `now`
/// lacks is taken to be as it was.
std::string why_stale(const std::filesystem::path& pack, const Stamp& now);

/// The text of each file in a folder of baked clips, by its name.
using BakedFiles = std::map<std::string, std::string>;

BakedFiles baked_files(std::span<const pack::SourceTable> tables, const Stamp& stamp);
Result<BakedFiles> read_baked_files(const std::filesystem::path& pack);
Result<> draft_baked_files(const std::filesystem::path& folder, const BakedFiles& files, io::Drafts& drafts);

/// Replaces them all. Copies are kept only if someone has edited them. Errors name the file.
Result<io::Copies> write_baked_clips(const std::filesystem::path& pack, std::span<const pack::SourceTable> tables,
                                     const Stamp& stamp);

}  // namespace riposte::import
