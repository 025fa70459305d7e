#include <map>
#include <regex>
#include <set>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sqlite3.h>

#include "import/folder.hpp"
#include "pack/schema/sql.hpp"
#include "store/migrations.hpp"
#include "store/pack_file.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

SQLite::Database in_memory() { return {":memory:", SQLite::OPEN_READWRITE}; }

/// The first column of each row.
Lines query(SQLite::Database& database, const std::string& sql) {
  Lines rows;
  for (SQLite::Statement statement(database, sql); statement.executeStep();)
    rows.push_back(statement.getColumn(0).getString());
  return rows;
}

/// The built-in one, with a row in each table that it leaves empty.
pack::Pack pack_with_every_table() {
  return Tables(import::builtin_source())
      .add("state_effects", "moveset=sword, state=idle, occasion=enter, effect=burning")
      .add("loadout_items", "loadout=knight, item=bow")
      .add("loadout_skills", "loadout=knight, slot=light, skill=cut")
      .add("level_curves", "curve=steady, level=1, value=1")
      .add("stats", "id=luck")
      .add("models", "id=knight, file=knight.glb")
      .add("clips", "moveset=sword, state=idle, model=knight")
      .add("sounds", "id=thud, occasion=hit, file=thud.ogg")
      .pack();
}

class PackFiles : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(store::write_pack_file(pack, file)); }
  void edit(const std::string& sql) const { SQLite::Database(file, SQLite::OPEN_READWRITE).exec(sql); }
  Lines problems() const { return problems_of(store::read_pack_file(file)); }

  TempFolder folder;
  std::string file = folder / "pack.db";
  pack::Pack pack = pack_with_every_table();
};

/// Each column, constraint and index of the database, after its table's name. Their order and spacing, and the spelling
/// of numbers, do not count.
std::set<std::string> clauses_of(SQLite::Database& database) {
  std::set<std::string> clauses;
  for (std::string sql : query(database, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL")) {
    for (const auto& [from, to] : {std::pair{R"(--.*|\s)", ""}, {"1e9", "1000000000"}, {"1e6", "1000000"}})
      sql = std::regex_replace(sql, std::regex(from), to);
    const std::string name = sql.substr(0, sql.find('(') + 1);
    std::string clause = name;
    int depth = 0;
    for (const char mark : sql.substr(name.size())) {
      depth += static_cast<int>(mark == '(') - static_cast<int>(mark == ')');
      if (depth < 0 || (depth == 0 && mark == ',')) {
        clauses.insert(std::exchange(clause, name));
        depth = 0;
      } else {
        clause += mark;
      }
    }
    clauses.insert(clause);
  }
  return clauses;
}

TEST(Schema, IsWhatTheMigrationsMake) {
  EXPECT_EQ(read_text(source_path("schema/pack.sql")), pack::sql_schema()) << "run: ./dev generate";
  for (const auto& [file, migrations] :
       {std::pair{"schema/pack.sql", store::pack_migrations()}, {"schema/results.sql", store::results_migrations()}}) {
    SQLite::Database migrated = in_memory();
    store::migrate(migrated, migrations);
    SQLite::Database documented = in_memory();
    documented.exec(read_text(source_path(file)));
    EXPECT_THAT(clauses_of(migrated), testing::ContainerEq(clauses_of(documented)));
    EXPECT_EQ(store::schema_version(migrated), std::ssize(migrations));
  }
}

TEST(Schema, HasEachTablesColumnsInTheOrderDescribed) {
  SQLite::Database database = in_memory();
  store::migrate(database, store::pack_migrations());
  for (const pack::Table& table : pack::all_tables()) {
    Lines wanted;
    for (const pack::Column& column : table.columns) wanted.emplace_back(column.name);
    EXPECT_EQ(query(database, fmt::format("SELECT name FROM pragma_table_info('{}')", table.name)), wanted);
  }
}

TEST_F(PackFiles, RefuseEditsOutsideEachColumnsRange) {
  for (const pack::Table& table : pack::all_tables()) {
    for (const pack::Column& column : table.columns) {
      if (!pack::is_numeric(column.type)) continue;
      const std::int64_t step = column.type == pack::Type::decimal ? 1 : Decimal::scale;
      for (const Decimal outside : {Decimal{column.least.raw - step}, Decimal{column.most.raw + step}}) {
        const std::string sql =
            fmt::format("UPDATE {} SET {} = {} WHERE rowid = 1", table.name, column.name, to_string(outside));
        EXPECT_THROW(edit(sql), SQLite::Exception) << sql;
      }
    }
  }
  EXPECT_THROW(edit("UPDATE level_curves SET level = 'lots'"), SQLite::Exception);
}

TEST_F(PackFiles, HaveAForeignKeyForEveryReferenceToARow) {
  for (const pack::Table& table : pack::all_tables()) {
    for (const pack::Column& column : table.columns) {
      if (column.refers.empty() || column.refers.ends_with("_keys")) continue;
      const std::string sql = fmt::format("UPDATE {} SET {} = 'nothing' WHERE rowid = 1", table.name, column.name);
      EXPECT_THROW(edit("PRAGMA foreign_keys = ON;" + sql), SQLite::Exception) << sql;
    }
  }
}

TEST(Migrations, RunOnlyThoseThatAreNewAndAllOrNone) {
  const std::vector<io::EmbeddedFile> steps{
      {"1", "CREATE TABLE a (x); INSERT INTO a VALUES (7)"}, {"2", "CREATE TABLE b (x)"}, {"3", "NOT SQL"}};
  SQLite::Database database = in_memory();
  store::migrate(database, std::span(steps).first(1));
  EXPECT_THROW(store::migrate(database, steps), SQLite::Exception);
  EXPECT_EQ(store::schema_version(database), 1);
  EXPECT_FALSE(database.tableExists("b"));
  store::migrate(database, std::span(steps).first(2));
  EXPECT_EQ(store::schema_version(database), 2);
  EXPECT_EQ(query(database, "SELECT x FROM a"), Lines{"7"});
}

TEST_F(PackFiles, ReadBackToTheSameHashWithUsersTextAsText) {
  Tables tables;
  tables.set("attributes", "id=red", "phy_atk=999999999.9999, skill_speed=0.0001").add("skills", "id=007");
  tables.set("units", "id=red", R"(name='); DROP TABLE units; --, client_a"b; --=1.50)");
  ASSERT_TRUE(store::write_pack_file(tables.pack(), file));
  EXPECT_EQ(checked(store::read_pack_file(file)).hash(), tables.pack().hash());
}

TEST_F(PackFiles, AreNotWrittenByReading) {
  const std::string before = read_text(file);
  const auto stamp = std::filesystem::last_write_time(file);
  EXPECT_EQ(checked(store::read_pack_file(file)).hash(), pack.hash());
  EXPECT_EQ(read_text(file), before);
  EXPECT_EQ(std::filesystem::last_write_time(file), stamp);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(PackFiles, GoThroughTheSameChecksAsAFolder) {
  edit("UPDATE transitions SET target = 'rnu' WHERE rowid = 1");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr(R"(pack.db, table transitions, row 1, column target: "rnu")")));
}

TEST_F(PackFiles, FromANewerReleaseAreRefusedByNameAndNotOverwritten) {
  edit("PRAGMA user_version = 999");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("pack.db: is from a newer release: it has pack format version 999")));
  const std::string before = read_text(file);
  EXPECT_FALSE(store::write_pack_file(pack, file));
  EXPECT_EQ(read_text(file), before);
}

TEST_F(PackFiles, NeverReplaceSomethingElse) {
  edit("PRAGMA application_id = 0");
  write_text(folder / "notes.txt", "a day's work, which is not a database");
  for (const std::string& other : {file, (folder / "notes.txt").string()}) {
    const std::string before = read_text(other);
    EXPECT_FALSE(store::write_pack_file(pack, other));
    EXPECT_EQ(read_text(other), before);
  }
  EXPECT_THAT(problems_of(store::read_pack_file(folder / "notes.txt")), ElementsAre(HasSubstr("is not a pack")));
}

TEST_F(PackFiles, AreLeftAsTheyWereIfAnEditorHoldsThem) {
  SQLite::Database editor(file, SQLite::OPEN_READWRITE);
  editor.exec("BEGIN IMMEDIATE");
  const auto written = store::write_pack_file(Tables().pack(), file);
  editor.exec("ROLLBACK");
  ASSERT_FALSE(written);
  EXPECT_THAT(written.error().message, HasSubstr("locked"));
  EXPECT_EQ(checked(store::read_pack_file(file)).hash(), pack.hash());
}

TEST_F(PackFiles, RunNoViewOfTheirOwn) {
  edit("CREATE VIEW mine AS SELECT * FROM cues");
  EXPECT_EQ(problems(), Lines{});
  edit(
      "DROP TABLE cues; CREATE VIEW cues AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM "
      "n");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("table cues: must be a plain table")));
}

TEST_F(PackFiles, RunNoTriggerGeneratedColumnOrVirtualTableOfTheirOwn) {
  // Each of these fails if it is run.
  edit(
      "CREATE TRIGGER trap BEFORE DELETE ON cues BEGIN SELECT raise(ABORT, 'it ran'); END;"
      "ALTER TABLE cues ADD COLUMN client_trap TEXT AS (abs(-9223372036854775807 - min(1, length(name))))");
  EXPECT_EQ(checked(store::read_pack_file(file)).hash(), pack.hash());
  EXPECT_TRUE(store::write_pack_file(pack, file));

  edit("DROP TABLE cues; CREATE VIRTUAL TABLE cues USING fts5(moveset, state, time, name)");
  EXPECT_THAT(problems(), testing::Contains(HasSubstr("table cues: must be a plain table")));
  edit("PRAGMA writable_schema = ON; UPDATE sqlite_schema SET rootpage = 2 WHERE name = 'cues'");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("no such module")));
}

TEST(OlderPackFiles, ReadAsTheyAreAndMigrateWithTheirRows) {
  const TempFolder folder;
  SQLite::Database database(folder / "old.db", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  store::migrate(database, store::pack_migrations().first(1));
  database.exec(
      "INSERT INTO movesets VALUES ('m', 's'); INSERT INTO states (moveset, id, duration) VALUES ('m', 's', 1);"
      "INSERT INTO windows (moveset, state, kind, arc) VALUES ('m', 's', 'guard', 90)");
  const pack::Pack old = checked(store::read_pack_file(folder / "old.db"));
  EXPECT_EQ(old["windows"].rows.at(0).text("arc"), "90");
  store::migrate(database, store::pack_migrations());
  EXPECT_EQ(checked(store::read_pack_file(folder / "old.db")).hash(), old.hash());
}

TEST(HandMadePackFiles, NeedOnlyTheTablesAndColumnsThatTheyUse) {
  const TempFolder folder;
  SQLite::Database(folder / "hand.db", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE Skills (id, cooldown); INSERT INTO Skills VALUES (1001, 0.1 + 0.2)");
  const pack::Pack pack = checked(store::read_pack_file(folder / "hand.db"));
  EXPECT_EQ(pack["skills"].rows.at(0).text("id"), "1001");
  EXPECT_EQ(pack["skills"].rows.at(0).text("cooldown"), "0.3");
}

/// The instructions that SQLite runs, in thousands, while it stores a pack of that many more movesets.
int work_of_storing(int movesets) {
  Tables tables;
  for (int i = 0; i < movesets; ++i) {
    const std::string id = std::to_string(i);
    tables.add("movesets", "initial=idle, id=" + id).add("states", "id=idle, duration=1, moveset=" + id);
    tables.add("units", fmt::format("attributes=red, id={0}, moveset={0}", id));
  }
  static int thousands = 0;
  thousands = 0;
  const auto count = +[](sqlite3* opened, char**, const void*) {
    sqlite3_progress_handler(
        opened, 1000, [](void*) { return ++thousands < 0 ? 1 : 0; }, nullptr);
    return SQLITE_OK;
  };
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(count));
  const TempFolder folder;
  EXPECT_TRUE(store::write_pack_file(tables.pack(), folder / "pack.db"));
  sqlite3_reset_auto_extension();
  return thousands;
}

TEST(LargePacks, AreStoredWithWorkThatGrowsLinearly) {
  const int small = work_of_storing(500);
  EXPECT_GT(small, 0);
  EXPECT_LT(work_of_storing(2000), 5 * small);
}

}  // namespace
}  // namespace riposte::test
