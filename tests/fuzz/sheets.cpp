#include "fuzz/targets.hpp"
#include "import/folder.hpp"
#include "import/sheets/csv.hpp"
#include "import/sheets/encoding.hpp"
#include "import/sheets/layout.hpp"
#include "pack/compile/compile.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"
#include "support/workbooks.hpp"

namespace riposte::test::fuzz {
namespace {

/// What is accepted must compile, and come back from an export as the same pack.
bool take(pack::Source source) {
  const auto pack = pack::Pack::from(std::move(source));
  if (!pack) {
    for (const pack::Problem& problem : pack.error()) pack::describe(problem);
    return false;
  }
  pack::compile(*pack, 60);
  pack::Source exported;
  for (const pack::SourceTable& table : pack->to_tables()) {
    if (table.rows.empty()) continue;
    import::add_table(import::read_csv(*import::decode(import::write_csv(table), ""), "", table.name), exported);
  }
  ensure(checked(std::move(exported)).hash() == pack->hash(), "an export reads back as the same pack");
  return true;
}

// ---- A byte that picks a table of the duel pack, and then the file that takes its place.

bool read_csv_file(std::string_view input) {
  static const pack::Source duel = import::read_folder(source_path("tests/packs/duel"));
  std::string bytes(input);
  const std::string table(pack::all_tables()[take_byte(bytes) % pack::all_tables().size()].name);
  const Result<std::string> decoded = import::decode(std::move(bytes), "");
  if (!decoded) return false;
  pack::Source source = duel;
  std::erase_if(source.tables, [&](const pack::SourceTable& each) { return each.name == table; });
  import::csv_records(*decoded);
  import::add_table(import::read_csv(*decoded, "input.csv", table), source);
  return take(std::move(source));
}

Inputs csv_seeds() {
  Inputs seeds;
  const auto add = [&](std::string_view table, const std::string& text) {
    seeds.push_back(static_cast<char>(pack::find_table(table) - pack::all_tables().data()) + text);
  };
  for (const pack::SourceTable& table : Tables().pack().to_tables()) {
    if (!table.rows.empty()) add(table.name, import::write_csv(table));
  }
  add("skills",
      "sep=;\r\nSkills\r\nID;Cooldown;client_note;#why\r\nslash;0,5;\"a\r\n\"\"b\";x\r\nthrust;50%\r\nburst;1e1\r\n");
  add("arenas", std::string("\xFF\xFEi\0d\0\t\0f\0l\0o\0o\0r\0\n\0a\0\t\0n\0o\0", 28));
  add("resources", "id,max\n法力,100\n");
  return seeds;
}

// ---- A whole zip; or since a mutation would fail its checksums, the names and the texts of its parts in turn.

bool read_workbook(std::string_view input) {
  static const TempFolder folder;
  const std::filesystem::path file = folder / "input.xlsx";
  std::filesystem::remove(file);
  if (input.starts_with("PK")) {
    write_text(file, input);
  } else {
    Parts parts;
    const Inputs pieces = pieces_of(input);
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
      const std::string& name = pieces[i - 1];
      if (!name.empty() && name.size() < 100 && std::ranges::all_of(name, [](char c) { return c > ' '; }))
        parts[name] = pieces[i];
    }
    if (parts.empty()) return false;
    write_zip(file, parts);
  }
  return take(import::read_spreadsheet(file));
}

Inputs workbook_seeds() {
  const std::filesystem::path real = source_path("tests/content/workbooks/forms.xlsx");
  const std::string sheet =
      sheet_data({{"id", "cooldown", "client_note"},
                  {R"(<c t="s"><v>0</v></c>)", R"(<c r="B2" s="1"><f>1/2</f><v>0.5</v></c>)", "_x000A_"},
                  {"b", "", R"(<c t="b"><v>1</v></c>)"}});
  Inputs seeds{read_text(real)};
  for (const Parts& parts :
       {read_zip(real), workbook_parts({{"skills", sheet + R"(<mergeCells><mergeCell ref="B2:B3"/></mergeCells>)"}},
                                       "<si><r><t>a</t></r><rPh><t>x</t></rPh></si>")}) {
    Inputs pieces;
    for (const auto& part : parts) {
      if (!part.first.starts_with("docProps")) pieces.insert(pieces.end(), {part.first, part.second});
    }
    seeds.push_back(joined(pieces));
  }
  return seeds;
}

}  // namespace

const Target csv{"csv", read_csv_file, csv_seeds};
const Target xlsx{"xlsx", read_workbook, workbook_seeds};

}  // namespace riposte::test::fuzz
