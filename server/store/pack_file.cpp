#include "store/pack_file.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "core/text.hpp"
#include "core/version.hpp"
#include "pack/limits.hpp"
#include "store/migrations.hpp"

namespace riposte::store {
namespace {

namespace fs = std::filesystem;

/// "RIPK", which the first migration puts in the file's header.
constexpr int application_id = 0x5249504B;
std::string identifier(std::string_view name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// An absolute path cannot be taken for one of SQLite's special names, such as `:memory:` or `file:...`.
SQLite::Database open(const fs::path& file, int flags) {
  SQLite::Database database(fs::absolute(file).string(), flags, busy_milliseconds);
  sqlite3* handle = database.getHandle();
  for (const int off : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(handle, off, 0, nullptr);
  }
  // A virtual table runs SQL of its module's, and one may pass for a plain table in a schema that was forged.
  sqlite3_drop_modules(handle, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, 1 << 20);
  return database;
}

int application_of(SQLite::Database& database) { return database.execAndGet("PRAGMA application_id").getInt(); }

/// A file with no marks at all passes: it may have been made by hand from the tables' reference.
Result<> check_marks(SQLite::Database& database) {
  const int application = application_of(database);
  const int version = schema_version(database);
  if ((application != 0 && application != application_id) || version < 0) {
    return Error{"is a SQLite database, but not a Riposte pack"};
  }
  if (version > std::ssize(pack_migrations())) {
    return Error{fmt::format("is from a newer release: it has pack format version {}, and Riposte {} reads up to {}",
                             version, release_version, pack_migrations().size())};
  }
  return Done{};
}

std::string cell_text(const SQLite::Column& cell) {
  return cell.isFloat() ? fmt::format("{}", cell.getDouble()) : cell.getString();
}

void read_rows(SQLite::Database& database, const std::string& name, pack::SourceTable& table) {
  // table_info leaves out generated columns, so their expressions never run.
  std::vector<std::string> selected;
  SQLite::Statement columns(database, "SELECT name FROM pragma_table_info(?)");
  columns.bind(1, name);
  while (columns.executeStep()) {
    table.header.cells.push_back(columns.getColumn(0).getString());
    selected.push_back(identifier(table.header.cells.back()));
  }
  if (selected.size() > pack::max_columns) return;
  SQLite::Statement rows(database, fmt::format("SELECT {} FROM {} NOT INDEXED LIMIT {}", fmt::join(selected, ","),
                                               identifier(name), pack::max_table_rows + 1));
  while (rows.executeStep()) {
    pack::SourceRow row{.number = table.rows.size() + 1};
    for (int i = 0; i < rows.getColumnCount(); ++i) row.cells.push_back(cell_text(rows.getColumn(i)));
    table.rows.push_back(std::move(row));
  }
}

constexpr std::string_view levels_table = "level_files";
constexpr std::size_t level_part_bytes = std::size_t{512} << 10;

/// One that is over the limit is cut short there, and so does not match its name.
pack::LevelFinder read_level_files(SQLite::Database& database) {
  const auto levels = std::make_shared<std::map<std::string, Bytes>>();
  SQLite::Statement parts(database, "SELECT name, bytes FROM level_files NOT INDEXED ORDER BY name, part");
  while (parts.executeStep()) {
    Bytes& level = (*levels)[parts.getColumn(0).getString()];
    const std::string part = parts.getColumn(1).getString();
    if (level.size() + part.size() <= pack::max_level_bytes) level.insert(level.end(), part.begin(), part.end());
  }
  return [levels](const std::string& name) {
    return levels->contains(name) ? std::optional<Result<Bytes>>(levels->at(name)) : std::nullopt;
  };
}

void insert_levels(SQLite::Database& database, const pack::Levels& levels) {
  SQLite::Statement insert(database, "INSERT INTO level_files VALUES (?, ?, ?)");
  for (const auto& [name, level] : levels) {
    const ByteView bytes = level->bytes();
    for (std::size_t start = 0; start < bytes.size(); start += level_part_bytes) {
      insert.reset();
      insert.bind(1, name);
      insert.bind(2, static_cast<std::int64_t>(start / level_part_bytes));
      insert.bind(3, &bytes[start], static_cast<int>(std::min(level_part_bytes, bytes.size() - start)));
      insert.exec();
    }
  }
}

pack::Source read_tables(SQLite::Database& database, const std::string& file) {
  pack::Source source{.folders = {std::filesystem::path(file).parent_path()}};
  SQLite::Statement schema(database,
                           "SELECT name, rootpage > 0 FROM sqlite_schema WHERE type IN ('table', 'view') "
                           "AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name");
  while (schema.executeStep()) {
    const std::string name = schema.getColumn(0).getString();
    pack::SourceTable table{.file = file, .name = ascii_lower(name), .is_stored = true};
    const bool stored = schema.getColumn(1).getInt() != 0;
    if (table.name == levels_table && stored) {
      source.level_finders.push_back(read_level_files(database));
      continue;
    }
    if (pack::find_table(table.name) == nullptr) {
      if (!stored) continue;  // A designer's own view does no harm unread.
    } else if (stored) {
      read_rows(database, name, table);
    } else {
      source.problems.push_back({.file = file, .table = name, .message = "must be a plain table, not a view"});
      table.incomplete = true;
    }
    source.tables.push_back(std::move(table));
  }
  if (source.tables.empty()) source.problems.push_back({.file = file, .message = "has no tables"});
  return source;
}

void copy(SQLite::Database& from, SQLite::Database& to) {
  if (SQLite::Backup(to, from).executeStep() != SQLITE_DONE) throw SQLite::Exception("the database is locked");
}

/// A column that may hold a formula keeps whatever type it is given, so a number is given as one.
void bind_cell(SQLite::Statement& insert, int place, const std::string& text, bool takes_numbers) {
  const std::optional<Decimal> value = takes_numbers ? parse_decimal(text) : std::nullopt;
  if (!value) {
    if (!text.empty()) insert.bind(place, text);
  } else if (value->is_whole()) {
    insert.bind(place, value->whole_part());
  } else {
    insert.bind(place, static_cast<double>(value->raw) / Decimal::scale);
  }
}

void insert_rows(SQLite::Database& database, const pack::SourceTable& table) {
  const pack::Table& described = *pack::find_table(table.name);
  std::vector<std::string> columns;
  std::vector<bool> takes_numbers;
  for (const std::string& column : table.header.cells) {
    columns.push_back(identifier(column));
    const bool is_stat = pack::may_be_stat(described, column);
    takes_numbers.push_back(is_stat || (described.find(column) && pack::is_numeric(described[column].type)));
    if (!described.find(column)) {
      database.exec(fmt::format("ALTER TABLE {} ADD COLUMN {} {}", identifier(table.name), columns.back(),
                                is_stat ? "ANY" : "TEXT"));
    }
  }
  const std::vector<char> marks(columns.size(), '?');
  SQLite::Statement insert(database, fmt::format("INSERT INTO {} ({}) VALUES ({})", identifier(table.name),
                                                 fmt::join(columns, ","), fmt::join(marks, ",")));
  for (const pack::SourceRow& row : table.rows) {
    insert.reset();
    insert.clearBindings();
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      bind_cell(insert, static_cast<int>(i + 1), row.cells[i], takes_numbers[i]);
    insert.exec();
  }
}

SQLite::Database build_in_memory(const pack::Pack& pack) {
  SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
  migrate(database, pack_migrations());
  // With the keys enforced, each new parent would scan its child tables for rows that were waiting for it.
  database.exec("PRAGMA foreign_keys = OFF");
  {
    SQLite::Transaction transaction(database);
    for (const pack::SourceTable& table : pack.to_tables()) insert_rows(database, table);
    insert_levels(database, pack.levels());
    transaction.commit();
  }
  if (SQLite::Statement(database, "PRAGMA foreign_key_check").executeStep())
    throw SQLite::Exception("a reference breaks the schema");
  return database;
}

/// The bytes of its file, with whatever is still in its log.
std::string bytes_of(SQLite::Database& database) {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> bytes(sqlite3_serialize(database.getHandle(), "main", &size, 0),
                                                              sqlite3_free);
  if (!bytes) throw SQLite::Exception("its contents cannot be read, to keep a copy of them");
  return {bytes.get(), bytes.get() + size};
}

Result<io::Copies> replace_contents(const pack::Pack& pack, const fs::path& file) {
  const auto refuse = [&](const std::string& message) { return Error{file.string() + ": " + message}; };
  try {
    SQLite::Database built = build_in_memory(pack);
    SQLite::Database target = open(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    if (auto marks = check_marks(target); !marks) return refuse(marks.error().message);
    io::Copies copies;
    if (target.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() > 0) {
      if (application_of(target) == 0)
        return refuse("is a SQLite database that Riposte did not write; move it away first");
      // The header counts the writes to the file, so it differs even where the contents do not.
      constexpr std::size_t header_bytes = 100;
      const std::string old = bytes_of(target);
      if (old.compare(header_bytes, std::string::npos, bytes_of(built), header_bytes) != 0) {
        const Result<fs::path> kept = io::keep_copy(file, old);
        if (!kept) return kept.error();
        copies.push_back(*kept);
      }
    }
    copy(built, target);
    return copies;
  } catch (const SQLite::Exception& failure) {
    return refuse(fmt::format("cannot be written: {}", failure.what()));
  }
}

}  // namespace

pack::Source read_pack_file(const fs::path& file) {
  const auto refuse = [&](std::string message) {
    return pack::Source{.problems = {{.file = file.string(), .message = std::move(message)}}};
  };
  try {
    SQLite::Database database = open(file, SQLite::OPEN_READONLY);
    database.exec("BEGIN");  // One view of all tables, even while an editor saves.
    if (auto marks = check_marks(database); !marks) return refuse(marks.error().message);
    // Migrations only add tables, columns with defaults, and values that a column takes, so the tables of any earlier
    // version read as they are.
    return read_tables(database, file.string());
  } catch (const SQLite::Exception& failure) {
    if (failure.getErrorCode() == SQLITE_NOTADB)
      return refuse("is not a pack: give a folder of tables, an .xlsx workbook or a SQLite file");
    return refuse(fmt::format("cannot be read: {}", failure.what()));
  }
}

Result<io::Copies> write_pack_file(const pack::Pack& pack, const fs::path& file) {
  std::error_code ignored;
  const bool existed = fs::symlink_status(file, ignored).type() != fs::file_type::not_found;
  Result<io::Copies> written = replace_contents(pack, file);
  if (!written && !existed) fs::remove(file, ignored);
  return written;
}

}  // namespace riposte::store
