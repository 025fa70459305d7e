#include "store/migrations.hpp"

#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

namespace riposte::store {

int schema_version(SQLite::Database& database) { return database.execAndGet("PRAGMA user_version").getInt(); }

void migrate(SQLite::Database& database, std::span<const io::EmbeddedFile> migrations) {
  SQLite::Transaction transaction(database);
  for (auto had = static_cast<std::size_t>(schema_version(database)); had < migrations.size(); ++had) {
    database.exec(std::string(migrations[had].text));
    database.exec("PRAGMA user_version = " + std::to_string(had + 1));
  }
  transaction.commit();
}

}  // namespace riposte::store
