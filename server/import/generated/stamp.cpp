#include "import/generated/stamp.hpp"

#include <sstream>

#include <fmt/core.h>
#include <xxhash.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

/// Each line is a hash and what it is of: a model's file, a generated table's, or the word `tables`.
constexpr const char* stamp_file = "stamp.txt";

std::map<std::string, std::string> read_stamp(const fs::path& folder) {
  const Result<std::string> text = io::read_file(folder / stamp_file, pack::max_file_bytes);
  std::istringstream lines(text ? *text : "");
  std::map<std::string, std::string> hashes;
  for (std::string hash, name; lines >> hash && std::getline(lines, name);) hashes[std::string(trimmed(name))] = hash;
  return hashes;
}

/// The first generated table that is not as it was written. Empty if there is none.
fs::path edited_table(const fs::path& folder, const std::map<std::string, std::string>& hashes) {
  for (const auto& [name, hash] : hashes) {
    if (!name.ends_with(".csv")) continue;
    const Result<std::string> text = io::read_file(folder / name, pack::max_file_bytes);
    if (!text || content_hash(*text, true) != hash) return folder / name;
  }
  return {};
}

}  // namespace

std::string content_hash(std::string_view bytes, bool is_text) {
  const std::string text = is_text ? replaced(bytes, "\r", "") : "";
  const std::string_view hashed = is_text ? text : bytes;
  return to_hex(XXH3_64bits(hashed.data(), hashed.size()));
}

std::string why_stale(const fs::path& pack, const Stamp& now) {
  const fs::path folder = generated_folder(pack, Generated::clips);
  std::map<std::string, std::string> hashes = read_stamp(folder);
  if (hashes.empty()) return "it has not been baked";
  if (const fs::path edited = edited_table(folder, hashes); !edited.empty())
    return edited.string() + " is not as the last bake wrote it";
  if (hashes["tables"] != now.tables) return "clips, models or units have changed since the last bake";
  for (const auto& [name, hash] : now.files) {
    if (hashes[name] != hash) return name + " has changed since the last bake";
  }
  return "";
}

BakedFiles baked_files(std::span<const pack::SourceTable> tables, const Stamp& stamp) {
  BakedFiles files;
  std::string& lines = files[stamp_file] = stamp.tables + " tables\n";
  for (const auto& [name, hash] : stamp.files) lines += fmt::format("{} {}\n", hash, name);
  for (const pack::SourceTable& table : tables) {
    const std::string& text = files[table.name + ".csv"] = generated_text(table);
    lines += fmt::format("{} {}.csv\n", content_hash(text, true), table.name);
  }
  return files;
}

Result<BakedFiles> read_baked_files(const fs::path& pack) {
  const auto paths = files_in(generated_folder(pack, Generated::clips));
  if (!paths) return paths.error();
  BakedFiles files;
  for (const fs::path& path : *paths) {
    Result<std::string> text = io::read_file(path, pack::max_file_bytes);
    if (!text) return text.error();
    files[path.filename().string()] = *std::move(text);
  }
  return files;
}

Result<> draft_baked_files(const fs::path& folder, const BakedFiles& files, io::Drafts& drafts) {
  for (const auto& [name, text] : files) {
    if (Result<> drafted = draft_in_folders(folder / name, text, drafts); !drafted) return drafted;
  }
  return Done{};
}

Result<io::Copies> write_baked_clips(const fs::path& pack, std::span<const pack::SourceTable> tables,
                                     const Stamp& stamp) {
  const fs::path folder = generated_folder(pack, Generated::clips);
  const std::map<std::string, std::string> earlier = read_stamp(folder);
  const bool is_untouched = !earlier.empty() && edited_table(folder, earlier).empty();
  io::Drafts drafts;
  if (const Result<> drafted = draft_baked_files(folder, baked_files(tables, stamp), drafts); !drafted)
    return drafted.error();
  if (!is_untouched) return drafts.commit();
  if (const Result<> done = drafts.commit_without_copies(); !done) return done.error();
  return io::Copies();
}

}  // namespace riposte::import
