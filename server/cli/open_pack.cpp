#include "cli/open_pack.hpp"

#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "import/folder.hpp"
#include "store/pack_file.hpp"

namespace riposte::cli {
namespace {

pack::Source read_source(const std::string& path) {
  if (path.empty()) return import::builtin_source();
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (std::filesystem::is_directory(status)) return import::read_folder(path);
  if (std::filesystem::is_regular_file(status)) return store::read_pack_file(path);
  return {.problems = {{.file = path, .message = error ? error.message() : "is neither a file nor a folder"}}};
}

}  // namespace

Result<pack::Pack, pack::Problems> read_pack(const std::string& path) { return pack::Pack::from(read_source(path)); }

Result<pack::Pack, pack::Problems> open_pack(const std::string& path) {
  auto pack = read_pack(path);
  if (!pack) {
    for (const pack::Problem& problem : pack.error()) complain(pack::describe(problem));
    if (pack.error().size() > 1) complain(fmt::format("{} problems", pack.error().size()));
  }
  return pack;
}

}  // namespace riposte::cli
