#pragma once

#include <span>

#include "pack/embedded.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): SQLiteCpp's name
class Database;
}

namespace riposte::store {

/// The files of `migrations/pack`, in order. A database's `user_version` says how many of them it has had.
std::span<const pack::EmbeddedFile> pack_migrations();
/// Likewise, those of `migrations/results`.
std::span<const pack::EmbeddedFile> results_migrations();

int schema_version(SQLite::Database& database);

/// Runs the migrations that `database` has not had, in one transaction. If one fails, it throws SQLite's exception
/// and the database is as it was.
void migrate(SQLite::Database& database, std::span<const pack::EmbeddedFile> migrations);

}  // namespace riposte::store
