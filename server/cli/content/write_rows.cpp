#include "cli/content/write_rows.hpp"

#include "cli/files.hpp"
#include "cli/open_pack.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/generated/merge.hpp"
#include "import/layers.hpp"
#include "io/folder_lock.hpp"
#include "pack/load/levels.hpp"
#include "store/pack_file.hpp"

namespace riposte::cli {
namespace {

/// Such a file holds only a whole, valid pack.
Result<io::Copies> write_to_sqlite(const std::string& file, const std::vector<pack::SourceTable>& tables,
                                   ByteView level) {
  const auto find = [&](const std::string& name) {
    return name == pack::level_name(level) ? std::optional<Result<Bytes>>(Bytes(level.begin(), level.end()))
                                           : std::nullopt;
  };
  pack::Source source = store::read_pack_file(file);
  if (source.problems.empty()) {
    import::drop_earlier_levels(source.tables, tables);
    import::add_layer(source, {.tables = tables, .level_finders = {find}});
  }
  const auto pack = open_pack(std::move(source));
  return pack ? store::write_pack_file(*pack, file) : Error{};
}

}  // namespace

Result<> write_rows(const std::string& pack, const std::vector<pack::SourceTable>& tables, ByteView level,
                    const ModelCopy& model) {
  if (std::error_code error; !std::filesystem::exists(pack, error))
    return Error{pack + ": " + (error ? error : std::make_error_code(std::errc::no_such_file_or_directory)).message()};
  if (import::format_of(pack) == import::Format::unread) return Error{pack + ": is not read; save it as .xlsx or .csv"};
  const io::FolderLock turn(folder_to_lock(pack));
  io::Drafts drafts;
  Result<> drafted = draft_copies(model, drafts);
  if (drafted && has_generated_rows(pack)) {
    drafted = import::draft_imports(pack, tables, drafts);
    if (drafted && !level.empty()) drafted = pack::draft_level(import::folder_of(pack), level, drafts);
  } else if (drafted) {
    drafted = tell_of_copies(write_to_sqlite(pack, tables, level));
  }
  return drafted ? tell_of_copies(drafts.commit()) : drafted;
}

Result<> tell_of_copies(const Result<io::Copies>& written) {
  if (!written) return written.error();
  tell_of(*written);
  return Done{};
}

bool has_generated_rows(const std::string& pack) {
  std::error_code absent;
  return std::filesystem::is_directory(pack, absent) || import::format_of(pack) != import::Format::other;
}

std::filesystem::path folder_to_lock(const std::string& pack) {
  std::error_code unknown;
  return import::folder_of(std::filesystem::absolute(pack, unknown));
}

}  // namespace riposte::cli
