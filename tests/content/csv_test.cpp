#include "import/sheets/csv.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "import/export.hpp"
#include "pack/limits.hpp"
#include "support/sheets.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using namespace std::string_literals;

pack::Source skills_from(const std::string& text, const std::string& encoding = "") {
  return source_of({{"skills.csv", text}}, encoding);
}

std::string utf16(std::u16string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(is_big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Csv, ReadsTheSameTableHoweverItWasSaved) {
  const std::uint64_t plain = checked(skills_from("id,cooldown\na,1.5\nb,\n")).hash();
  for (const char* text : {
           "id,cooldown\r\na,1.5\r\nb,\r\n",
           "id,cooldown\ra,1.5\rb\r",
           "id,cooldown\r\r\na,1.5\r\r\nb\r\r\n\x1A",
           "\xEF\xBB\xBFid,cooldown\na,1.5\nb,",
           "\n\n ID , Cooldown ,,\n\n a , 1.50 ,,\n,,,\nb\n\n",
           "\"cooldown\",\"id\"\n\"\",\"b\"\n\"15e-1\",\"a\"\n",
           "id;cooldown\na;1,5\nb;\n",
           "id;cooldown\na;1.5\nb;\n",
           "cooldown\tid\n1,5\ta\n\tb\n",
           "id,cooldown\na,\"1,5\"\nb,\n",
           "id，cooldown\na，１．５\nb，\n",
           "sep=:\r\nid:cooldown\r\na:1.5\r\nb:\r\n",
           "\xEF\xBB\xBF\"sep=;\"\nid;cooldown\na;1,5\nb\n",
           "Skills, v2; all of them\nskills\n技能,冷却\nid;cooldown\n#text;number\n#编号;秒\na;1,5\n# unused: c;2\nb\n",
           "#note,id,#,cooldown\n#说明,编号\n#1 pick,a,#REF!,1.5\nonly a note\n#,c,,2\n#off,e,,2\n,b\n,#d,,2\n",
           "client_name,id,cooldown\n#名字,编号\n,a,1.5\n,b\n",
           "Skills table,2026\nid,cooldown\na,1.5\nb\n",
           "##var,id,cooldown\n##type,string,float\n,a,1.5\n,b\n",
           "id,cooldown\na,1.5\nid,cooldown\nb,\n",
           "```csv\nid,cooldown\na,1.5\nb,\n```\n",
       }) {
    EXPECT_EQ(problems_of(skills_from(text)), Lines{}) << text;
    EXPECT_EQ(checked(skills_from(text)).hash(), plain) << text;
  }
}

TEST(Csv, KeepsARowWhoseFirstCellIsTextThatStartsWithAMark) {
  const pack::Pack pack =
      checked(skills_from("client_colour,id,cooldown\n#text,name,seconds\n#ff0000,a,\n#00ff00,b,2\n# more\n"));
  ASSERT_EQ(pack["skills"].rows.size(), 2U);
  EXPECT_EQ(pack["skills"].rows[0].cells.back(), "#ff0000");
  EXPECT_THAT(problems_of(skills_from("client_colour,id,cooldown\n#ff0000,a,1\n#00ff00,b,x\n")),
              ElementsAre(HasSubstr("row 3, column cooldown")));
}

TEST(Csv, ReadsUtf16ByItsByteOrderMarkWhateverEncodingIsGiven) {
  const std::uint64_t chinese = checked(skills_from("id,client_name\n1,长剑\n")).hash();
  for (const bool is_big_endian : {false, true}) {
    const Files files{{"skills.txt", utf16(u"\uFEFFid\tclient_name\r\n1\t长剑\r\n", is_big_endian)}};
    EXPECT_EQ(hash_of(files), chinese);
    EXPECT_EQ(hash_of(files, "cp949"), chinese);
  }
}

TEST(Csv, RefusesAnyOtherEncodingUntilItIsNamed) {
  const std::string start = "id,client_name\n1,";
  for (const auto& [encoding, bytes, name] :
       std::vector<std::array<std::string, 3>>{{"cp949", start + "\xB1\xE2\xBB\xE7\xB4\xDC\xC0\xE5", "기사단장"},
                                               {"windows-1250", start + "\xA3ucznik", "Łucznik"},
                                               {"gb18030", start + "\xB3\xA4\xBD\xA3", "长剑"},
                                               {"cp932", start + "\x8B\x52\x8E\x6D", "騎士"},
                                               {"windows-1252", start + "caf\xE9 \x80", "café €"},
                                               {"utf-16le", utf16(u"id,client_name\n1,Sword", false), "Sword"}}) {
    EXPECT_THAT(problems_of(skills_from(bytes)),
                ElementsAre(testing::ContainsRegex("skills.csv.*--encoding.*Chinese.*Japanese.*Korean.*Windows")));
    EXPECT_EQ(checked(skills_from(bytes, encoding))["skills"].rows.at(0).cells.back(), name);
  }
}

TEST(Csv, RefusesAFileThatIsBothUtf8AndOfTheEncodingGivenUnlessItHasAMark) {
  const std::string either = "id,client_name\n1,\xCF\xB5\xCD\xB3\n";  // 系统 in GBK.
  EXPECT_THAT(problems_of(skills_from(either, "gbk")),
              ElementsAre(HasSubstr("could be UTF-8 or, as --encoding says, gbk")));
  EXPECT_EQ(checked(skills_from("\xEF\xBB\xBF" + either, "gbk")).hash(), checked(skills_from(either)).hash());
  EXPECT_EQ(checked(skills_from(either, "utf-8")).hash(), checked(skills_from(either)).hash());
  EXPECT_EQ(checked(skills_from("id,client_name\n1,a\\b\n", "shift_jis"))["skills"].rows.at(0).cells.back(), "a\\b");
}

TEST(Csv, ReadsANumberHoweverItIsWritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"id,phy_damage\na,0.30000000000000004", "0.3"},
      {"id,phy_damage\na,2E-3", "0.002"},
      {"id,phy_damage\na,\"1,000\"\nb,0.5", "1000"},
      {"id,hit_max\na,\"1,000\"", "1000"},
      {"id,phy_damage\na,0.016667", "0.0167"},
      {"id,phy_damage\na,0.00123456", "0.0012"},
      {"id,phy_damage\na,-4.371139e-08", "0"},
      {"id,phy_damage\na,5.55112E-17", "0"},
      {"id,phy_damage\na,0.00000", "0"},
      {"id,phy_damage\na,1\nb,2\ntotal,4", "1"},
      {"id,targeting\na,Ａｉｍ", "aim"},
      {"id,phy_damage\na,\"-1,234,567.5\"", "-1234567.5"},
      {"id,phy_damage\na,1.125", "1.125"},
      {"id,phy_damage\na,１，０００．０", "1000"},
      {"id,phy_damage\na,−２５", "-25"},
      {"id,phy_damage\na,25%", "0.25"},
      {"id,phy_damage\na,12.35 ％", "0.1235"},
      {"id;phy_damage\na;1.234,5", "1234.5"},
      {"id;phy_damage\na;1\u202F234,5", "1234.5"},
      {"id;phy_damage\na;1'234.5", "1234.5"},
      {"id;phy_damage\na;2,5E-1", "0.25"},
      {"id;phy_damage\na;0,125", "0.125"},
      {"id;phy_damage\na;1,125\nb;0,5", "1.125"},
      {"id;phy_damage\na;1,000\nb;0,250", "1"},
      {"id;phy_damage\na;1,000\nb;0.5", "1000"},
      {"id;hit_max\na;1.500", "1500"},
      {"id,needs_target\na,TRUE", "1"},
      {"id,needs_target\na,Yes", "1"},
      {"id,needs_target\na,是", "1"},
  };
  for (const auto& [text, wanted] : cases) {
    const std::string column = text.substr(3, text.find('\n') - 3);
    ASSERT_EQ(problems_of(skills_from(text)), Lines{}) << text;
    EXPECT_EQ(checked(skills_from(text))["skills"].rows[0].text(column), wanted) << text;
  }
}

TEST(Csv, ReadsAPercentageByWhatItsColumnCounts) {
  const auto with = [](const std::string& rate, const std::string& share) {
    return hash_of(
        {{"attributes.csv", fmt::format("id,hp,crit_rate,mass\na,1,{},{}\n", rate, share)},
         {"growth.csv", fmt::format("attributes,attribute,per_level\na,crit_rate,{}\na,mass,{}\n", rate, share)},
         {"effects.csv", fmt::format("id,duration,slow\ne,1,{}\n", rate)},
         {"modifiers.csv",
          fmt::format("effect,attribute,operation,value\ne,crit_rate,,{}\ne,crit_rate,multiply,{}\n", rate, share)},
         {"settings.csv", fmt::format("key;value\ninput_buffer;{}\n", share)}});
  };
  EXPECT_EQ(with("25%", "25%"), with("25", "0.25"));
}

TEST(Csv, ReadsItsOwnWordsInAnyCaseButNotIdsOrButtons) {
  const auto with = [](bool is_typed) {
    const auto pick = [&](const char* plain, const char* typed) { return std::string(is_typed ? typed : plain); };
    return hash_of(
        {{"attributes.csv", "id,hp\na,1\n"},
         {"units.csv", "id,attributes,moveset,kind\nu,a,m," + pick("hero", "HERO")},
         {"movesets.csv", "id,initial\nm,a\n"},
         {"states.csv", "moveset,id,duration,on_end,ai_allows\nm,Stay,1,Stay,\nm,b,1," +
                            pick("loop,guard trade\nm,a,1,stay,", "Loop,Trade GUARD\nm,a,1,STAY,")},
         {"transitions.csv", "moveset,state,target,trigger\nm,a,b," + pick("press:Fire", "PRESS:Fire")},
         {"sequences.csv", "id,steps\ns," + pick("move:left press:Fire", "Move:LEFT Press:Fire")},
         {"settings.csv", "key,value\n" + pick("input_buffer,0.25", "INPUT_BUFFER,25%")},
         {"effects.csv", "id,duration\ne,1\n"},
         {"modifiers.csv", "effect,attribute,operation,value\n" + pick("e,crit_rate,multiply,1.5\ne,crit_rate,,5",
                                                                       "e,crit_rate,MULTIPLY,150%\ne,Crit_Rate,,5%")}});
  };
  EXPECT_EQ(with(true), with(false));
  const pack::Pack named = Tables().add("states", "id=Stay, duration=1, on_end=Stay").pack();
  EXPECT_EQ(named["states"].starting_with("sword", "Stay").front().text("on_end"), "Stay");
}

TEST(Csv, ReadsAnIdOfDigitsHoweverASpreadsheetWroteIt) {
  const auto with = [](const std::string& id, const std::string& reference) {
    return hash_of({{"skills.csv", fmt::format("id\n{}\n01001\n1001.5\n", id)},
                    {"skill_levels.csv", fmt::format("skill;level\n{};2.0\n", reference)}});
  };
  EXPECT_EQ(with("1001.0", "１００１"), with("1001", "1001"));
  EXPECT_EQ(with("1001.00", "1001,0"), with("1001", "1001"));
}

TEST(Csv, NumbersRowsAsASpreadsheetDoes) {
  EXPECT_THAT(problems_of(skills_from("id,client_note,cooldown\r\na,\"two\r\nlines\",1\r\n\r\nb,,x\r\n")),
              ElementsAre(HasSubstr("row 4, column cooldown")));
}

TEST(Csv, RefusesWhatItWouldOtherwiseMisread) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"id,cooldown\na,1,5\n", R"(row 2, column 3: "5" is under no header)"},
      {"id,cooldown\na,\"1,5\"\nb,0.5\n", R"(row 2, column cooldown: "1,5" has a decimal comma)"},
      {"id,cooldown\na,\"1,00\"\n", R"("1,00" has a decimal comma)"},
      {"id,cooldown\na,\"1,00,0\"\n", R"("1,00,0" is not a number)"},
      {"id,cooldown\na,%\n", R"("%" is not a number)"},
      {"id;cooldown\na;1,125\n", R"(row 2, column cooldown: "1,125" could be 1.125 or 1125)"},
      {"id;cooldown\na;1,000\nb;0,5\n", R"("1,000" could be 1 or 1000)"},
      {"id;cooldown\na;1.000\nb;0,5\n", R"("1.000" could be 1 or 1000)"},
      {"id,cooldown\na,\"1,250\"\n", R"("1,250" could be 1.25 or 1250)"},
      {"id\tcooldown\na\t1.125\n", "could be 1.125 or 1125"},
      {"id,cooldown\na,0.00004\n", R"("0.00004" would be rounded to 0,)"},
      {"id;cooldown\na;0,00004\n", "would be rounded to 0,"},
      {"id,cooldown\na,0.004%\n", "would be rounded to 0,"},
      {"id,cooldown\na,3.33333E-05\n", "would be rounded to 0,"},
      {"id,cooldown\na,1\nb,2.5\nTotal,3.5\n", "row 4: looks like a row of totals"},
      {"id,cooldown\na,0.00014\n", "would be rounded to 0.0001,"},
      {"id,cooldown,range\na,1,2\nb,1", "row 3: stops in the middle of a row"},
      {"id,cooldown\na,5-Jan\n", R"(row 2, column cooldown: "5-Jan" looks like a date)"},
      {"id;cooldown\na;01.05.2026\n", "looks like a date"},
      {"id,cooldown\na,1月5日\n", "looks like a date"},
      {"id,cooldown\n#REF!,1\n", R"(row 2, column id: "#REF!" is a spreadsheet's error)"},
      {"id,client_name\na,#N/A\n", R"("#N/A" is a spreadsheet's error)"},
      {"id,#NAME?\na,1\n", "is not a column"},
      {"cooldown,id\n#####,a\n", R"("#####" is not a number)"},
      {"cooldown,id\n1,#a\n", R"("#a" starts with #)"},
      {"id\n1.23457E+11\n", "a spreadsheet has shortened"},
      {"id\n1001\n1001.0\n", R"(row 3, column id: "1001" is already given in row 2)"},
      {"sep=;\nid;cooldown\na;-1\n", R"(row 2, column cooldown: "-1" is not in the range)"},
      {"a,1\nid,cooldown\nb,2\n", "row 1: looks like a row of the table, but is above its header"},
      {"a,99,\nid,cooldown,range\n", "is above its header"},
      {"id\tcooldown\na\t12.000\n", "could be 12 or 12000"},
      {"id,cooldown\na,20，5\n", "has a decimal comma"},
      {"id,cooldown,range,#note\na,1,000,20\n", "split at its comma"},
      {"id,cooldown\n#N/D,1\n", "a spreadsheet's error"},
      {"id,cooldown\n#溢出!,1\n", "a spreadsheet's error"},
      {"id,cooldown,COOLDOWN\na,1,2\n", "heads two columns"},
      {"Skills of the realm\ntitle\na\n", "row 1: must name the table's columns"},
      {"id\na\n\"b\nc\n", "row 3: has a misplaced or unclosed quote"},
      {"id" + std::string(pack::max_columns, ',') + "x\n", "has more than 128 columns"},
      {"\xFF\xFEi\0d\0\n\0a"s, "is not UTF-16LE text, from line 2 on"},
      {"\xEF\xBB\xBFid\n\xE9\n", "is not UTF-8 text, from line 2 on"},
      {"id,client_name\na,é\nb,\xE9\n", "is not UTF-8 text; save it as CSV UTF-8"},
  };
  for (const auto& [text, wanted] : cases)
    EXPECT_THAT(problems_of(skills_from(text)), ElementsAre(HasSubstr(wanted))) << text;
}

TEST(Csv, TellsARowOfIdsThatIsAboveItsHeaderFromLabels) {
  const auto with = [](const std::string& above) {
    return problems_of(
        source_of({{"skills.csv", "id\na\nb\nc\n"}, {"skill_links.csv", above + "\nskill,linked\na,b\n"}}));
  };
  EXPECT_THAT(with("c,b"), ElementsAre(HasSubstr("is above its header")));
  EXPECT_EQ(with("技能,连带"), Lines{});
}

TEST(Csv, QuotesAFullWidthCommaWhereThatIsTheSeparator) {
  const std::string header = "id，client_note\n";
  const char separator = import::read_csv(header, "", "skills").separator;
  const import::Grid grid = import::read_csv(header + import::csv_line(Lines{"a", "快，狠"}, separator), "", "skills");
  EXPECT_EQ(grid.rows.at(1).cells.at(1).text, "快，狠");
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
  const import::Grid read = import::read_csv(text, "", "skills");
  EXPECT_TRUE(std::ranges::equal(read.rows.at(1).cells, table.rows[0].cells, {}, &import::GridCell::text));
}

TEST(Folders, ExportAndReadBackToTheSameHash) {
  const TempFolder folder;
  write_text(folder / "Cues.CSV", "moveset,state,time,name\nleft,over,0,x\n");
  const pack::Pack pack = Tables().set("units", "id=red", "name==剑\n\"x\", client_图标=+1 sword").pack();
  ASSERT_TRUE(import::export_folder(pack, folder.path(), import::Existing::replace));
  EXPECT_EQ(checked(import::read_folder(folder.path())).hash(), pack.hash());
  EXPECT_THAT(read_text(folder / ".replaced/Cues.CSV"), HasSubstr("left,over"));
  EXPECT_TRUE(read_text(folder / "states.csv").find("idle,1,loop") < read_text(folder / "states.csv").find("burst"));
}

TEST(Folders, PassOverOtherFilesButNotATableInAnotherFormat) {
  const TempFolder folder;
  EXPECT_THAT(problems_of(import::read_folder(folder.path())), ElementsAre(HasSubstr("has no tables")));
  for (const char* name : {"README.md", "~$skills.csv", ".~lock.skills.csv#", "._skills.csv", "~$pack.xlsx",
                           "#notes.csv", "notes.txt", "skills.ods"})
    write_text(folder / name, "x");
  write_text(folder / "Skills.CSV", "id\na\n");
  EXPECT_EQ(checked(import::read_folder(folder.path()))["skills"].rows.size(), 1U);
  write_text(folder / "motions.xls", "x");
  write_text(folder / "skills.tsv", "id\nb\n");
  EXPECT_THAT(problems_of(import::read_folder(folder.path())),
              ElementsAre("motions.xls, table motions: is not read; save it as .xlsx or .csv",
                          HasSubstr("skills.tsv, table skills: is also given by")));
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
