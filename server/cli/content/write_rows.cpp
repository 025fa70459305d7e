#include "cli/content/write_rows.hpp"

#include "cli/open_pack.hpp"
#include "import/edit.hpp"
#include "import/folder.hpp"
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
  if (source.problems.empty()) import::add_layer(source, {.tables = tables, .level_finders = {find}});
  const auto pack = open_pack(std::move(source));
  return pack ? store::write_pack_file(*pack, file) : Error{};
}

}  // namespace

Result<io::Copies> write_rows(const std::string& pack, const std::vector<pack::SourceTable>& tables,
                              const std::string& encoding, ByteView level) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(pack, error);
  if (error) return Error{pack + ": " + error.message()};
  const std::filesystem::path path = std::filesystem::canonical(pack, error);
  const io::FolderLock turn(is_directory(status) ? path : path.parent_path());
  if (is_directory(status) || import::format_of(pack) != import::Format::other)
    return import::replace_rows(pack, tables, encoding, level);
  return write_to_sqlite(pack, tables, level);
}

}  // namespace riposte::cli
