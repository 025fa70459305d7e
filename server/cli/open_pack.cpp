#include "cli/open_pack.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"
#include "import/folder.hpp"
#include "import/layers.hpp"
#include "store/pack_file.hpp"

namespace riposte::cli {
namespace {

pack::Source read_layer(const std::string& path, const std::string& encoding) {
  if (path == ":builtin") return import::builtin_source();
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (std::filesystem::is_directory(status)) return import::read_folder(path, encoding);
  if (!std::filesystem::is_regular_file(status))
    return {.problems = {{.file = path, .message = error ? error.message() : "is neither a file nor a folder"}}};
  return import::format_of(path) == import::Format::other ? store::read_pack_file(path)
                                                          : import::read_spreadsheet(path, encoding);
}

}  // namespace

std::string PackChoice::name() const {
  return layers.empty() ? "the built-in pack" : fmt::format("{}", fmt::join(layers, " + "));
}

pack::Source read_source(const PackChoice& choice) {
  if (choice.layers.empty()) return import::builtin_source();
  pack::Source source;
  for (const std::string& path : choice.layers) {
    pack::Source layer = read_layer(path, choice.encoding);
    // Without one layer, what the others refer to cannot be judged.
    if (layer.tables.empty()) return layer;
    import::add_layer(source, std::move(layer));
  }
  return source;
}

Result<pack::Pack, pack::Problems> read_pack(const PackChoice& choice) { return pack::Pack::from(read_source(choice)); }

Result<pack::Pack, pack::Problems> open_pack(pack::Source source) {
  auto pack = pack::Pack::from(std::move(source));
  if (!pack) {
    for (const pack::Problem& problem : pack.error()) complain(pack::describe(problem));
    if (pack.error().size() > 1) complain(fmt::format("{} problems", pack.error().size()));
  }
  return pack;
}

void warn_of(const pack::Problems& warnings) {
  for (const pack::Problem& warning : warnings) complain("warning: " + pack::describe(warning));
}

}  // namespace riposte::cli
