#include "cli/recording_file.hpp"

#include <cstdlib>
#include <fstream>

#include "bucket/journal.hpp"
#include "bucket/keys.hpp"
#include "cli/objects.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "pack/load/levels.hpp"
#include "replay/reader.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;

/// A server's store, with the keys that it has under its prefix.
Result<bucket::Journal> journal_in(const std::string& store_url, const std::string& match) {
  Result<bucket::S3Options> options = bucket::s3_options(store_url);
  if (!options) return options.error();
  bucket::S3 store(*std::move(options));
  Result<bucket::Journal> journal = Error{"is not in the store"};
  store.wait_for([&](const bucket::OnAnswer& done) {
    const auto finish = [&journal, done](Result<bucket::Journal> read) {
      journal = read ? std::move(read) : Error{"is not in the store, and its journal " + read.error().message};
      done({});
    };
    bucket::fetch_journal_end(store, match, [&, finish, done](const Result<bucket::JournalEnd>& end) {
      if (!end) return finish(end.error());
      end->entries == 0 ? done({}) : bucket::fetch_journal(store, match, end->entries, finish);
    });
  });
  return journal;
}

Result<> write_temporary(const fs::path& file, const std::string& bytes) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (std::ofstream(file, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush()) return Done{};
  return Error{"cannot be copied to " + file.string() + ": " + io::last_system_error()};
}

}  // namespace

struct RecordingFile::TemporaryFolder {
  TemporaryFolder() {
    std::error_code unknown;
    std::string pattern = (fs::temp_directory_path(unknown) / "riposte-XXXXXX").string();
    if (mkdtemp(pattern.data()) != nullptr) path = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    if (!path.empty()) fs::remove_all(path, ignored);
  }

  fs::path path;
  std::optional<replay::BlockWriter> writer;  ///< It tells readers that the match is still being recorded.
};

/// The folder is laid out as a data folder is, so that a reader finds the level.
Result<RecordingFile> RecordingFile::open(const std::string& name) {
  RecordingFile file;
  file.name_ = file.path_ = name;
  if (!bucket::is_s3_url(name)) return file;
  const Result<Bucket> opened = Bucket::open(name);
  if (!opened) return opened.error();
  const fs::path key = opened->key();
  if (key.empty()) return Error{"is a bucket, and not a recording"};
  file.folder_ = std::make_shared<TemporaryFolder>();
  if (file.folder_->path.empty()) return Error{"cannot be copied to a temporary folder: " + io::last_system_error()};
  file.path_ = (file.folder_->path / "replays" / key.filename()).string();

  const std::string prefix = (key.parent_path().parent_path() / "").string();
  auto bytes = opened->get(opened->key());
  if (!bytes) return bytes.error();
  // A match that is still on has only its journal.
  const Result<bucket::Journal> journal =
      *bytes ? bucket::Journal{} : journal_in(opened->url_of(prefix), key.stem().string());
  if (!journal) return journal.error();
  if (const Result<> copied = write_temporary(file.path_, std::move(*bytes).value_or(journal->recording)); !copied)
    return copied.error();
  if (journal->entries > 0) {
    if (auto writer = replay::BlockWriter::reopen(file.path_, journal->recording.size(), {}))
      file.folder_->writer.emplace(*std::move(writer));
  }

  const Result<replay::Reader> reader = replay::Reader::open(file.path_);
  const std::string level =
      reader && reader->header().level.empty() ? fs::path(reader->header().level_name).filename().string() : "";
  if (level.empty()) return file;
  const auto beside = opened->get(prefix + bucket::level_key(level));
  if (!beside) return Error{"has a level that " + beside.error().message};
  const Result<> copied =
      *beside ? write_temporary(pack::level_path(file.folder_->path, level), beside->value_or("")) : Done{};
  return copied ? Result<RecordingFile>(std::move(file)) : copied.error();
}

std::string RecordingFile::with_name(const std::string& text) const {
  return folder_ ? replaced(text, path_, name_) : text;
}

}  // namespace riposte::cli
