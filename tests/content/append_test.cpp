#include "import/append.hpp"

#include <gmock/gmock.h>

#include "import/export.hpp"
#include "support/sheets.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class Appending : public testing::Test {
 protected:
  std::string append() const {
    io::Drafts drafts;
    Result<> done = import::append_rows(folder.path(), std::vector{curve}, "", drafts);
    if (done) done = drafts.commit_without_copies();
    return done ? read_text(folder / "curve_keys.csv") : done.error().message;
  }

  std::string append_to(const std::string& text) const {
    write_text(folder / "curve_keys.csv", text);
    return append();
  }

  TempFolder folder;
  pack::SourceTable curve{.name = "curve_keys",
                          .header = {1, {"curve", "time", "value"}},
                          .rows = {{2, {"c", "0.25", "-1.125"}}, {3, {"c", "0.5", "2"}}}};
};

TEST_F(Appending, KeepsAllThatIsThereAndWritesAsTheFileDoes) {
  EXPECT_EQ(append(), "curve,time,value\nc,0.25,-1.125\nc,0.5,2\n");
  const std::string typed = "sep=;\r\nCurves\r\nValue;#why;Curve;Time\r\n#x\r\n\r\n0,5;\"=A1\r\n\";d;0,2";
  EXPECT_EQ(append_to(typed), typed + "\r\n-1,1250;;c;0,25\r\n2;;c;0,5\r\n");
  EXPECT_EQ(checked(import::read_folder(folder.path()))["curve_keys"].rows.at(0).text("value"), "-1.125");
  EXPECT_EQ(append_to("curve,time\nd,0.1,,stray\n"), "curve,time,,,value\nd,0.1,,stray\nc,0.25,,,-1.125\nc,0.5,,,2\n");
}

TEST_F(Appending, LeavesATableThatItCannotReadAsItIs) {
  EXPECT_THAT(append_to("curve,time\n\"c"), HasSubstr("unclosed quote"));
  EXPECT_EQ(read_text(folder / "curve_keys.csv"), "curve,time\n\"c");
}

TEST_F(Appending, IsRefusedWhereASpreadsheetWouldUndoIt) {
  for (const char* lock : {"~$curve_keys.csv", ".~lock.curve_keys.csv#"}) {
    write_text(folder / lock, "");
    EXPECT_THAT(append_to("curve,time\n"), HasSubstr("is open in a spreadsheet"));
    std::filesystem::remove(folder / lock);
  }
}

TEST_F(Appending, NeverChangesAWorkbook) {
  ASSERT_TRUE(import::export_workbook(Tables().pack(), folder / "all.xlsx"));
  const std::string before = read_text(folder / "all.xlsx");
  EXPECT_THAT(append(), HasSubstr("all.xlsx: has the table curve_keys, and a workbook is never changed"));
  EXPECT_EQ(read_text(folder / "all.xlsx"), before);
}

TEST_F(Appending, WritesThroughALinkAndKeepsPermissions) {
  write_text(folder / "#shared.csv", "curve,time,value\nd,0.1,0\n");
  std::filesystem::permissions(folder / "#shared.csv", std::filesystem::perms(0600));
  std::filesystem::create_symlink("#shared.csv", folder / "curve_keys.csv");
  append();
  EXPECT_EQ(read_text(folder / "#shared.csv"), "curve,time,value\nd,0.1,0\nc,0.25,-1.125\nc,0.5,2\n");
  EXPECT_EQ(std::filesystem::status(folder / "#shared.csv").permissions(), std::filesystem::perms(0600));
}

}  // namespace
}  // namespace riposte::test
