#pragma once

#include <span>

#include "io/embedded.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): SQLiteCpp's name
class Database;
}

namespace riposte::store {

/// How long to wait for another program, such as an editor, that has a database locked.
inline constexpr int busy_milliseconds = 2000;

/// The files of `migrations/pack`, in order. A database's `user_version` says how many of them it has had.
std::span<const io::EmbeddedFile> pack_migrations();
/// Likewise, those of `migrations/results`.
std::span<const io::EmbeddedFile> results_migrations();

int schema_version(SQLite::Database& database);

/// Runs the migrations that `database` has not had, in one transaction. If one fails, it throws SQLite's exception
/// and the database is as it was.
void migrate(SQLite::Database& database, std::span<const io::EmbeddedFile> migrations);

}  // namespace riposte::store
