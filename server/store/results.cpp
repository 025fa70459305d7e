#include "store/results.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

#include "core/text.hpp"

namespace riposte::store {
namespace {

template <class... Values>
int run(SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  return statement.exec();
}

}  // namespace

Results::Results(std::unique_ptr<SQLite::Database> database) : database_(std::move(database)) {}
Results::~Results() = default;

Result<std::unique_ptr<Results>> Results::open(const std::filesystem::path& path) {
  const auto fault = [&](const std::string& cause) {
    return Error{fmt::format("{}: {}", printable(path.string()), cause)};
  };
  try {
    // Absolute, so that SQLite takes no name for one of its special ones.
    auto database = std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                                       SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
    const int version = schema_version(*database);
    if (version < 0 || version > std::ssize(results_migrations()))
      return fault(fmt::format("is from a newer release: it has schema version {}, and this one knows up to {}",
                               version, results_migrations().size()));
    // With a write-ahead log, no reader holds up a write. Each commit is synced, and is copied into the main file at
    // once unless a reader is in the way, so that a plain copy of that file has it.
    database->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1");
    migrate(*database, results_migrations());
    return std::unique_ptr<Results>(new Results(std::move(database)));
  } catch (const SQLite::Exception& failure) {
    return fault(std::string("cannot be opened: ") + failure.what());
  }
}

template <class Work>
Result<> Results::change(Work work) {
  const std::scoped_lock lock(mutex_);
  try {
    SQLite::Transaction transaction(*database_);
    work(*database_);
    transaction.commit();
    return Done{};
  } catch (const SQLite::Exception& failure) {
    return Error{fmt::format("{}: cannot be written: {}", printable(database_->getFilename()), failure.what())};
  }
}

template <class Read, class... Values>
void Results::select(const char* sql, Read read, const Values&... values) {
  const std::scoped_lock lock(mutex_);
  SQLite::Statement statement(*database_, sql);
  if constexpr (sizeof...(values) > 0) SQLite::bind(statement, values...);
  while (statement.executeStep()) read(statement);
}

Result<> Results::register_match(const MatchRegistration& registration) {
  return change([&](SQLite::Database& database) {
    run(database, "INSERT INTO matches VALUES (?, nullif(?, ''), ?, nullif(?, ''))", registration.match,
        registration.key, registration.fingerprint, registration.token_key);
  });
}

Result<> Results::unbook(const std::string& match) {
  return change([&](SQLite::Database& database) { run(database, "DELETE FROM matches WHERE id = ?", match); });
}

Result<> Results::try_writing() {
  return change([](SQLite::Database& database) {
    database.exec("INSERT INTO matches (id) VALUES (''); DELETE FROM matches WHERE id = ''");
  });
}

Result<> Results::store(const std::string& match, const std::string& body, std::int64_t now, bool to_deliver) {
  return change([&](SQLite::Database& database) {
    run(database, "INSERT OR IGNORE INTO matches (id) VALUES (?)", match);
    const int added =
        run(database, "INSERT OR IGNORE INTO results (match, finished, body) VALUES (?, ?, ?)", match, now, body);
    if (added > 0 && to_deliver) run(database, "INSERT OR REPLACE INTO deliveries (match) VALUES (?)", match);
  });
}

Result<> Results::note_attempt(const std::string& match, bool is_last) {
  return change([&](SQLite::Database& database) {
    if (is_last) {
      run(database, "DELETE FROM deliveries WHERE match = ?", match);
    } else {
      run(database, "UPDATE deliveries SET attempts = attempts + 1 WHERE match = ?", match);
    }
  });
}

bool Results::is_booked(const std::string& match) {
  bool found = false;
  select(
      "SELECT 1 FROM matches WHERE id = ?", [&](SQLite::Statement&) { found = true; }, match);
  return found;
}

std::optional<Results::MatchRegistration> Results::registration_where(const char* column, const std::string& value) {
  std::optional<MatchRegistration> found;
  select(
      fmt::format("SELECT id, request_key, fingerprint, token_key FROM matches WHERE {} = ?", column).c_str(),
      [&](SQLite::Statement& row) {
        found = MatchRegistration{row.getColumn(0).getString(), row.getColumn(1).getString(),
                                  row.getColumn(2).getString(), row.getColumn(3).getString()};
      },
      value);
  return found;
}

bool Results::is_owed(const std::string& match) {
  bool found = false;
  select(
      "SELECT 1 FROM deliveries WHERE match = ?", [&](SQLite::Statement&) { found = true; }, match);
  return found;
}

std::vector<std::string> Results::unfinished() {
  std::vector<std::string> found;
  select("SELECT id FROM matches WHERE id NOT IN (SELECT match FROM results)",
         [&](SQLite::Statement& row) { found.push_back(row.getColumn(0).getString()); });
  return found;
}

std::optional<std::string> Results::result_of(const std::string& match) {
  std::optional<std::string> found;
  select(
      "SELECT body FROM results WHERE match = ?", [&](SQLite::Statement& row) { found = row.getColumn(0).getString(); },
      match);
  return found;
}

std::vector<Results::Stored> Results::results_after(std::int64_t number, int most) {
  std::vector<Stored> found;
  select(
      "SELECT number, body FROM results WHERE number > ? ORDER BY number LIMIT ?",
      [&](SQLite::Statement& row) {
        found.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getString()});
      },
      number, most);
  return found;
}

std::vector<Results::Delivery> Results::undelivered() {
  std::vector<Delivery> found;
  select("SELECT match, attempts FROM deliveries JOIN results USING (match) ORDER BY number",
         [&](SQLite::Statement& row) {
           found.push_back({row.getColumn(0).getString(), row.getColumn(1).getInt()});
         });
  return found;
}

}  // namespace riposte::store
