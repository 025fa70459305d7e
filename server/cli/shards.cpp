#include "cli/shards.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "cli/files.hpp"
#include "cli/objects.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "io/parse_number.hpp"
#include "lab/limits.hpp"

namespace riposte::cli {
namespace {

using report::Json;

std::string shard_name(std::size_t index, std::size_t count) {
  return fmt::format("shard-{}-of-{}.json", index, count);
}

std::string checksum_of(const Json& work, const Json& results) {
  const std::string text = report::to_line(work) + report::to_line(results);
  return to_hex(XXH3_64bits(text.data(), text.size()));
}

/// Its checksum vouches for its shape, so that those who merge can count on that.
Result<Json> read_shard(const std::string& path) {
  const Result<std::string> text = read_path(path, lab::max_shard_bytes);
  if (!text) return text.error();
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 32; };
  Json shard = Json::parse(*text, is_shallow, false);
  if (!shard.is_object() || !shard["work"].is_object() || !shard["results"].is_array() ||
      shard["checksum"] != checksum_of(shard["work"], shard["results"]))
    return Error{"is not the report of a shard, or has been changed"};
  if (shard["release"] != release_version) return Error{"is from another release of Riposte"};
  return shard;
}

}  // namespace

std::string Sharding::parse(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto first = io::parse_number<std::size_t>(std::string_view(text).substr(0, slash));
  const auto second = slash == std::string::npos ? std::nullopt : io::parse_number<std::size_t>(text.substr(slash + 1));
  if (!first || !second || *first >= *second || *second > lab::max_shards)
    return fmt::format("must be like 0/4: an index from 0, and how many shards there are, up to {}", lab::max_shards);
  index = *first;
  count = *second;
  return "";
}

Result<> write_shard(const Sharding& sharding, const Json& work, Json results) {
  const std::string checksum = checksum_of(work, results);
  const std::string text = report::to_line({{"release", release_version},
                                            {"shard", sharding.index},
                                            {"shards", sharding.count},
                                            {"work", work},
                                            {"checksum", checksum},
                                            {"results", std::move(results)}}) +
                           '\n';
  const std::string path = (std::filesystem::path(sharding.out) / shard_name(sharding.index, sharding.count)).string();
  if (text.size() > lab::max_shard_bytes)
    return Error{fmt::format("{}: would be over {} bytes; use more shards", path, lab::max_shard_bytes)};
  if (std::error_code error; !bucket::is_s3_url(path)) std::filesystem::create_directories(sharding.out, error);
  return write_output(path, text);
}

Result<MergedShards> merge_shards(const std::string& folder, std::string_view command) {
  std::map<std::size_t, Json> shards;
  Json first;
  for (const Found& file : find_files({folder}, ".json", "reports of shards")) {
    const std::string path = file.path.string();
    if (file.fault.empty() && !file.is_named && !file.path.filename().string().starts_with("shard-")) continue;
    Result<Json> shard = file.fault.empty() ? read_shard(path) : Error{file.fault};
    if (!shard) return Error{path + ": " + shard.error().message};
    if ((*shard)["work"]["command"] != command) return Error{fmt::format("{}: is not of `{}`", path, command)};
    if (first.is_null()) first = {{"file", path}, {"work", (*shard)["work"]}, {"shards", (*shard)["shards"]}};
    if ((*shard)["work"] != first["work"] || (*shard)["shards"] != first["shards"] ||
        !(*shard)["shard"].is_number_unsigned() ||
        !shards.emplace((*shard)["shard"].get<std::size_t>(), std::move((*shard)["results"])).second)
      return Error{fmt::format("{}: is not of the same run as {}; give each run a folder of its own", path,
                               first["file"].get<std::string>())};
  }
  if (!first["shards"].is_number_unsigned()) return Error{folder + ": has no reports of shards"};
  MergedShards merged{first["work"], Json::array()};
  const auto count = first["shards"].get<std::size_t>();
  for (std::size_t index = 0; index < count; ++index) {
    if (!shards.contains(index)) return Error{fmt::format("{}: lacks {}", folder, shard_name(index, count))};
    for (Json& result : shards[index]) merged.results.push_back(std::move(result));
  }
  return merged;
}

}  // namespace riposte::cli
