#include "pack/load/levels.hpp"

#include <map>
#include <mutex>

#include <fmt/format.h>
#include <xxhash.h>

#include "io/files.hpp"
#include "pack/limits.hpp"

namespace riposte::pack {
namespace {

constexpr std::string_view level_prefix = "mesh-";

bool is_level_name(std::string_view name) {
  return name.starts_with(level_prefix) && name.size() == level_prefix.size() + 32 &&
         name.find_first_not_of("0123456789abcdef", level_prefix.size()) == std::string_view::npos;
}

Result<std::shared_ptr<const sim::Level>> share_level(const std::string& name, Bytes bytes) {
  if (level_name(bytes) != name) return Error{"is a level whose file has been changed or damaged; import it again"};
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const sim::Level>> in_use;
  const std::scoped_lock lock(mutex);
  if (std::shared_ptr<const sim::Level> known = in_use[name].lock()) return known;
  Result<std::shared_ptr<const sim::Level>> level = sim::Level::read(std::move(bytes));
  std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
  if (level) in_use[name] = *level;
  return level;
}

/// Null if the source lacks it.
Result<std::shared_ptr<const sim::Level>> find_level(const Source& source, const std::string& name) {
  if (!is_level_name(name))
    return Error{"is not the name of a level; `riposte content level` imports one, and fills this cell"};
  for (const LevelFinder& find : source.level_finders) {
    std::optional<Result<Bytes>> bytes = find(name);
    if (!bytes) continue;
    return *bytes ? share_level(name, **std::move(bytes)) : Error{"cannot be read: " + bytes->error().message};
  }
  return std::shared_ptr<const sim::Level>();
}

}  // namespace

std::string level_name(ByteView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{}{:016x}{:016x}", level_prefix, hash.high64, hash.low64);
}

std::filesystem::path level_path(const std::filesystem::path& folder, std::string_view name) {
  return folder / "levels" / fmt::format("{}.level", name);
}

Result<> draft_level(const std::filesystem::path& folder, ByteView level, io::Drafts& drafts) {
  const std::filesystem::path file = level_path(folder, level_name(level));
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  if (error) return Error{fmt::format("{}: cannot be written: {}", file.parent_path().string(), error.message())};
  const auto draft = drafts.add(file, {reinterpret_cast<const char*>(level.data()), level.size()});
  return draft ? Result<>(Done{}) : draft.error();
}

LevelFinder levels_in(std::filesystem::path folder) {
  return [folder = std::move(folder)](const std::string& name) -> std::optional<Result<Bytes>> {
    const std::filesystem::path file = level_path(folder, name);
    if (std::error_code absent; !is_level_name(name) || !std::filesystem::exists(file, absent)) return std::nullopt;
    const Result<std::string> bytes = io::read_file(file, max_level_bytes);
    if (!bytes) return Error{file.string() + ": " + bytes.error().message};
    return Bytes(bytes->begin(), bytes->end());
  };
}

void read_levels(const Source& source, Sheets& sheets, Findings& findings) {
  for (const Row& arena : sheets["arenas"].rows) {
    const std::string name(arena.text("level"));
    if (name.empty() || sheets.levels.contains(name)) continue;
    const auto level = find_level(source, name);
    if (!level) {
      findings.add(arena, "level", level.error().message);
    } else if (*level) {
      sheets.levels.emplace(name, *level);
    } else if (!source.may_lack_levels) {
      findings.add(arena, "level",
                   fmt::format("is a level that the pack lacks: its file is {}, beside the tables",
                               level_path({}, name).string()));
    }
  }
}

}  // namespace riposte::pack
