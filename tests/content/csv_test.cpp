#include "import/csv.hpp"

#include <gmock/gmock.h>

#include "import/folder.hpp"
#include "pack/limits.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

pack::Source skills_from(std::string_view text) {
  pack::Source source;
  import::read_csv(text, "skills.csv", "skills", source);
  return source;
}

TEST(Csv, ReadsTheSameTableHoweverItWasSaved) {
  const std::uint64_t plain = checked(skills_from("id,cooldown\na,1.5\nb,\n")).hash();
  for (const char* text : {
           "id,cooldown\r\na,1.5\r\nb,\r\n",
           "id,cooldown\ra,1.5\rb",
           "\xEF\xBB\xBFid,cooldown\na,1.5\nb,",
           "\n\n ID , Cooldown ,,\n\n a , 1.50 ,,\n,,,\nb\n\n",
           "\"cooldown\",\"id\"\n\"\",\"b\"\n\"15e-1\",\"a\"\n",
       }) {
    EXPECT_EQ(checked(skills_from(text)).hash(), plain) << text;
  }
}

TEST(Csv, NumbersRowsAsASpreadsheetDoes) {
  EXPECT_THAT(problems_of(skills_from("id,client_note,cooldown\r\na,\"two\r\nlines\",1\r\n\r\nb,,x\r\n")),
              ElementsAre(HasSubstr("row 4, column cooldown")));
}

TEST(Csv, RefusesWhatItWouldOtherwiseMisread) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"id,cooldown\na,1,5\n", R"(row 2, column 3: "5" is under no header)"},
      {"id,cooldown\na,\"1,5\"\n", R"("1,5" is not a number)"},
      {"id;cooldown\na;1\n", "something other than commas"},
      {"id\tcooldown\na\t1\n", "something other than commas"},
      {std::string("\xFF\xFEi\0d\0", 6), "is UTF-16"},
      {"id,cooldown,COOLDOWN\na,1,2\n", "heads two columns"},
      {"Skills of the realm\nid\na\n", "row 1: must name the table's columns"},
      {"id\na\n\"b\nc\n", "row 3: has a misplaced or unclosed quote"},
      {"id" + std::string(64, ',') + "x\n", "has more than 64 columns"},
  };
  for (const auto& [text, wanted] : cases)
    EXPECT_THAT(problems_of(skills_from(text)), ElementsAre(HasSubstr(wanted))) << text;
}

TEST(Csv, TakesRowsUpToTheLimit) {
  std::string text = "id\n";
  for (std::size_t i = 0; i < pack::max_table_rows; ++i) text += std::to_string(i) + '\n';
  EXPECT_EQ(problems_of(skills_from(text)), Lines{});
  EXPECT_THAT(problems_of(skills_from(text + "one_more\n")), ElementsAre(HasSubstr("200000 rows")));
}

TEST(Csv, KeepsFormulasAsTextThroughASpreadsheet) {
  const pack::SourceTable table{
      .header = {1, {"a"}}, .rows = {{2, {"=1+1", "-x", "@SUM(1)", "'=quoted", "-1.5", "@group", "it's", "a,\"b\""}}}};
  const std::string text = import::write_csv(table);
  EXPECT_EQ(text, "a\n'=1+1,'-x,'@SUM(1),''=quoted,-1.5,@group,it's,\"a,\"\"b\"\"\"\n");
  EXPECT_EQ(skills_from(text).tables.at(0).rows.at(0).cells, table.rows[0].cells);
}

TEST(Folders, ExportAndReadBackToTheSameHash) {
  const TempFolder folder;
  write_text(folder / "Cues.CSV", "moveset,state,time,name\nleft,over,0,x\n");
  const pack::Pack pack = Tables().set("units", "id=red", "name==剑\n\"x\", client_图标=+1 sword").pack();
  ASSERT_TRUE(import::write_folder(pack, folder.path()));
  EXPECT_EQ(checked(import::read_folder(folder.path())).hash(), pack.hash());
  EXPECT_TRUE(read_text(folder / "states.csv").find("idle,1,loop") < read_text(folder / "states.csv").find("burst"));
}

TEST(Folders, PassOverOtherFilesButNotATableInAnotherFormat) {
  const TempFolder folder;
  EXPECT_THAT(problems_of(import::read_folder(folder.path())), ElementsAre(HasSubstr("has no <table>.csv files")));
  for (const char* name : {"README.md", "~$skills.csv", ".~lock.skills.csv#", "._skills.csv"})
    write_text(folder / name, "x");
  write_text(folder / "Skills.CSV", "id\na\n");
  write_text(folder / "cues.csv", "");
  EXPECT_EQ(checked(import::read_folder(folder.path()))["skills"].rows.size(), 1U);
  write_text(folder / "motions.xlsx", "x");
  EXPECT_EQ(problems_of(import::read_folder(folder.path())),
            Lines{"motions.xlsx: is not read; save it as motions.csv"});
}

TEST(Folders, RefuseAFileOverTheLimitWithoutReadingIt) {
  const TempFolder folder;
  write_text(folder / "skills.csv", "id\n");
  std::filesystem::resize_file(folder / "skills.csv", pack::max_file_bytes + 1);
  EXPECT_THAT(problems_of(import::read_folder(folder.path())), ElementsAre(HasSubstr("is larger than the limit")));
}

TEST(Folders, TheBuiltInPackIsTheOneInTheSourceTree) {
  EXPECT_EQ(builtin_pack().hash(), checked(import::read_folder(source_path("packs/builtin"))).hash());
}

}  // namespace
}  // namespace riposte::test
