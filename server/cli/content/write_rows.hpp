#pragma once

#include <string>
#include <vector>

#include "cli/content/copy_model.hpp"
#include "pack/load/source.hpp"

namespace riposte::cli {

/// Puts the rows of a single bake or of a level among a pack's generated rows, or into its SQLite file. It tells of
/// the copies that it keeps. An empty error has been told already.
Result<> write_rows(const std::string& pack, const std::vector<pack::SourceTable>& tables, ByteView level = {},
                    const ModelCopy& model = {});

/// Says where the earlier versions of files have been kept, if the writing went well.
Result<> tell_of_copies(const Result<io::Copies>& written);

/// Whether this kind of pack can have them: a folder or a spreadsheet can, and a SQLite file cannot.
bool has_generated_rows(const std::string& pack);

/// Commands that write to one pack take turns by it.
std::filesystem::path folder_to_lock(const std::string& pack);

}  // namespace riposte::cli
