#pragma once

#include <filesystem>
#include <set>

#include "import/generated/stamp.hpp"
#include "io/drafts.hpp"
#include "pack/pack.hpp"

namespace riposte::import {

/// What an export does about a file that is there already, and differs. Someone may have edited it.
enum class Existing : std::uint8_t { refuse, replace };

/// A pack's typed rows, and the files of the rows that its `clips` gave. Together they are the whole pack.
struct BakedApart {
  std::vector<pack::SourceTable> tables;
  BakedFiles clips;
};

// Each writes every table, empty ones too, with the files that they name. It replaces no file until all have been
// written. Errors name the file. With `apart`, the baked rows stay generated, so that the next bake replaces them.

Result<io::Copies> export_folder(const pack::Pack& pack, const std::filesystem::path& folder,
                                 Existing existing = Existing::refuse, const BakedApart* apart = nullptr);
Result<io::Copies> export_workbook(const pack::Pack& pack, const std::filesystem::path& file,
                                   Existing existing = Existing::refuse, const BakedApart* apart = nullptr);

/// The files and folders beside an exported workbook that are part of its pack.
std::set<std::string> companions_of(const pack::Pack& pack, const std::filesystem::path& workbook, bool has_baked_rows);

/// Copies the models and sounds that the pack names to the same paths under `folder`, unless they are there.
Result<> draft_assets(const pack::Pack& pack, const std::filesystem::path& folder, io::Drafts& drafts);
Result<> draft_copy(const std::filesystem::path& from, const std::filesystem::path& to, io::Drafts& drafts);

}  // namespace riposte::import
