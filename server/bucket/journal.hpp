#pragma once

#include "bucket/limits.hpp"
#include "bucket/object_store.hpp"
#include "core/result.hpp"

// A match's journal is a row of objects, each created only if it is not there yet. Whatever a server has to say of the
// match is an entry, so the store puts all of it in one order, and of two servers that would speak next only one can.

namespace riposte::bucket {

/// One run of a server, and how it is reached. A URL is empty if it is not known.
struct ServerAddress {
  std::string name;
  std::string url;
  std::string admin_url;
};

/// What the match was created with.
struct Registration {
  std::string key;
  std::string fingerprint;
  std::string token_key;
};

enum class EntryKind : std::uint8_t {
  segment,  ///< The owner goes on.
  claim,    ///< From here on, there is another owner.
  ask,      ///< The `taker` asks the owner for the match.
  release,  ///< The owner has stopped. The `taker`, if there is one, is about to claim the match.
};

struct Entry {
  EntryKind kind{};
  ServerAddress owner;
  ServerAddress taker;
  Milliseconds interval{};  ///< Within which the owner means to write the next.
  std::string result;       ///< Once one entry has it, all later ones do.
  // Only the first has these two.
  Registration registration;
  std::string level;  ///< The name of one that the recording needs beside it.
  // The recording is cut to `from` bytes, and goes on with `bytes`.
  std::uint64_t from = 0;
  std::string bytes;
};

std::string encode(const Entry& entry);
/// Any bytes are safe. An error continues a sentence about a journal.
Result<Entry> decode_entry(std::string_view object);

/// The entries so far, read.
struct Journal {
  std::size_t entries = 0;
  Entry last;  ///< Without its bytes.
  std::string recording;
  Registration registration;
  std::string level;

  Result<> add(Entry entry);
  Result<> add(std::string_view object);
};

/// Only the last entry. `entries` is 0 if there is no journal.
struct JournalEnd {
  std::size_t entries = 0;
  Entry last;
};

void fetch_journal_end(ObjectStore& store, const std::string& match, std::function<void(Result<JournalEnd>)> done);

/// Its first `entries`.
void fetch_journal(ObjectStore& store, const std::string& match, std::size_t entries,
                   std::function<void(Result<Journal>)> done);

}  // namespace riposte::bucket
