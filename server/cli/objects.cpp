#include "cli/objects.hpp"

#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::cli {

Result<Bucket> Bucket::open(const std::string& url) {
  Result<bucket::S3Options> options = bucket::s3_options(url);
  if (!options) return options.error();
  Bucket opened;
  opened.key_ = std::exchange(options->prefix, {});
  if (!opened.key_.empty()) opened.key_.pop_back();
  opened.root_ = options->url();
  opened.store_ = std::make_unique<bucket::S3>(*std::move(options));
  return opened;
}

Result<std::optional<std::string>> Bucket::get(const std::string& key) const {
  bucket::Answer answer = store_->ask({bucket::Verb::get, key});
  if (answer.status == bucket::Status::failed) return Error{"cannot be read: " + answer.body};
  return answer.status == bucket::Status::ok ? std::optional(std::move(answer.body)) : std::nullopt;
}

Result<> Bucket::put(const std::string& key, std::string bytes) const {
  const bucket::Answer answer = store_->ask({bucket::Verb::put, key, std::move(bytes)});
  return answer.status == bucket::Status::ok ? Result<>(Done{}) : Error{"cannot be written: " + answer.body};
}

Result<std::vector<std::string>> Bucket::find(std::string_view extension) const {
  const bucket::Answer answer = store_->ask({bucket::Verb::list, key_.empty() ? "" : key_ + '/'});
  if (answer.status != bucket::Status::ok) return Error{"cannot be read: " + answer.body};
  std::vector<std::string> urls;
  for (const bucket::Listed& object : answer.listed) {
    if (ascii_lower(object.key).ends_with(extension)) urls.push_back(url_of(object.key));
  }
  return urls;
}

Result<std::string> read_path(const std::string& path, std::size_t most_bytes) {
  if (!bucket::is_s3_url(path)) return io::read_file(path, most_bytes);
  const Result<Bucket> opened = Bucket::open(path);
  auto bytes = opened ? opened->get(opened->key()) : opened.error();
  if (!bytes) return bytes.error();
  if (!bytes->has_value()) return Error{"is not in the store"};
  std::string text = std::move(*bytes).value_or("");
  if (text.size() > most_bytes) return Error{"is larger than the limit of " + std::to_string(most_bytes) + " bytes"};
  return text;
}

}  // namespace riposte::cli
