#include "import/xlsx/write_workbook.hpp"

#include <algorithm>

#include <xlsxwriter.h>

#include "core/text.hpp"
#include "import/xlsx/xlsx_cells.hpp"
#include "pack/schema/reference.hpp"
#include "pack/schema/tables.hpp"

namespace riposte::import {
namespace {

/// 2000-01-01. With a fixed date, the same pack gives the same bytes.
constexpr std::time_t creation_time = 946'684'800;
constexpr std::size_t widest_column = 40;

struct Formats {
  lxw_format* header;
  lxw_format* text;  ///< So that an id such as 1-2 does not become a date when it is typed.
};

class SheetWriter {
 public:
  SheetWriter(lxw_worksheet* sheet, const pack::SourceTable& table, Formats formats)
      : sheet_(sheet), table_(table), described_(*pack::find_table(table.name)), formats_(formats) {}

  void write() {
    worksheet_freeze_panes(sheet_, 1, 0);
    for (std::size_t place = 0; place < table_.header.cells.size(); ++place) write_column(place);
  }

 private:
  void write_column(std::size_t place) {
    const auto at = static_cast<lxw_col_t>(place);
    const std::string& name = table_.header.cells[place];
    const pack::Column* column = place < described_.columns.size() ? &described_.columns[place] : nullptr;
    if (pack::may_be_stat(described_, name)) column = &pack::stat_column();
    const bool is_numeric = column != nullptr && pack::is_numeric(column->type);
    worksheet_write_string(sheet_, 0, at, escaped_for_cell(name).c_str(), formats_.header);
    const std::string note =
        column == nullptr ? "Text for clients. The simulation ignores it." : pack::note_on(*column);
    lxw_comment_options box{};
    box.x_scale = 2.5;
    box.y_scale = 1.8;
    worksheet_write_comment_opt(sheet_, 0, at, note.c_str(), &box);

    std::size_t width = name.size();
    lxw_row_t row = 0;
    for (const pack::SourceRow& each : table_.rows) {
      const std::string& text = each.cells[place];
      width = std::max(width, text.size());
      ++row;
      if (text.empty()) continue;
      if (is_numeric && !pack::is_formula(*column, text)) {
        worksheet_write_number(sheet_, row, at, std::stod(text), nullptr);
      } else {
        worksheet_write_string(sheet_, row, at, escaped_for_cell(text).c_str(), formats_.text);
      }
    }
    worksheet_set_column(sheet_, at, at, static_cast<double>(std::min(width, widest_column) + 3),
                         is_numeric ? nullptr : formats_.text);
  }

  lxw_worksheet* sheet_;
  const pack::SourceTable& table_;
  const pack::Table& described_;
  Formats formats_;
};

}  // namespace

Result<> write_workbook(std::span<const pack::SourceTable> tables, const std::filesystem::path& file) {
  lxw_workbook* book = workbook_new(file.c_str());
  if (book == nullptr) return Error{"there is not enough memory"};
  lxw_doc_properties properties{};
  properties.created = creation_time;
  workbook_set_properties(book, &properties);
  const Formats formats{workbook_add_format(book), workbook_add_format(book)};
  format_set_bold(formats.header);
  format_set_bg_color(formats.header, 0xE7ECF2);
  format_set_bottom(formats.header, LXW_BORDER_THIN);
  format_set_num_format(formats.text, "@");
  for (const pack::SourceTable& table : tables)
    SheetWriter(workbook_add_worksheet(book, table.name.c_str()), table, formats).write();
  const lxw_error error = workbook_close(book);
  if (error != LXW_NO_ERROR) return Error{lxw_strerror(error)};
  return Done{};
}

}  // namespace riposte::import
