#include "import/edit_workbook.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "import/edit_plan.hpp"

namespace riposte::import {
namespace {

/// With the prefix that `beside` has.
std::string name_like(pugi::xml_node beside, std::string_view name) {
  const std::string_view whole = beside.name();
  return std::string(whole.substr(0, whole.find(':') + 1)).append(name);
}

pugi::xml_node add_child(pugi::xml_node parent, std::string_view name, pugi::xml_node before = {}) {
  const std::string whole = name_like(parent, name);
  return before.empty() ? parent.append_child(whole.c_str()) : parent.insert_child_before(whole.c_str(), before);
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.remove_attribute(name);
  node.append_attribute(name) = value.c_str();
}

class SheetEditor {
 public:
  /// Every row and cell is made to say where it is, so that others can come and go between them.
  explicit SheetEditor(pugi::xml_node worksheet)
      : data_(child_named(worksheet, "sheetData")), merged_(merged_areas(worksheet)) {
    for_each_cell(worksheet, [](pugi::xml_node cell, Place place) {
      set(cell, "r", to_string(place));
      set(cell.parent(), "r", std::to_string(place.row));
      return true;
    });
    for (const pugi::xml_node row : children_named(data_, "row")) rows_.emplace(row.attribute("r").as_ullong(), row);
    worksheet.remove_child(child_named(worksheet, "dimension"));
  }

  Result<> write(Place place, const GridCell& value) {
    pugi::xml_node row = row_at(place.row);
    const pugi::xml_node next = row.find_child([&](pugi::xml_node each) {
      return parse_place(each.attribute("r").value()).value_or(place).column >= place.column;
    });
    const bool is_there = next.attribute("r").value() == to_string(place);
    const bool is_merged = std::ranges::any_of(merged_, [&](const Area& area) {
      return area.first.row <= place.row && place.row <= area.last.row && area.first.column <= place.column &&
             place.column <= area.last.column;
    });
    if (is_merged) return Error{fmt::format("cell {} is merged, so it is not replaced", to_string(place))};
    if (!value.text.empty()) fill(add_child(row, "c", next), place, value);
    if (is_there) row.remove_child(next);
    return Done{};
  }

 private:
  pugi::xml_node row_at(std::size_t number) {
    auto next = rows_.lower_bound(number);
    if (next == rows_.end() || next->first != number) {
      next =
          rows_.emplace(number, add_child(data_, "row", next == rows_.end() ? pugi::xml_node() : next->second)).first;
      set(next->second, "r", std::to_string(number));
    }
    next->second.remove_attribute("spans");
    return next->second;
  }

  static void fill(pugi::xml_node cell, Place place, const GridCell& value) {
    set(cell, "r", to_string(place));
    if (value.kind != CellKind::number) set(cell, "t", "inlineStr");
    pugi::xml_node holder =
        value.kind == CellKind::number ? add_child(cell, "v") : add_child(add_child(cell, "is"), "t");
    holder.text() = escaped_for_cell(value.text).c_str();
  }

  pugi::xml_node data_;
  std::vector<Area> merged_;
  std::map<std::size_t, pugi::xml_node> rows_;
};

Result<> edit_sheet(const Grid& grid, const pack::SourceTable& table, pugi::xml_node worksheet) {
  const Result<EditPlan> plan = plan_edit(grid, table);
  if (!plan) return plan.error();
  SheetEditor editor(worksheet);
  for (const auto& entry : plan->rows) {
    const auto old = std::ranges::lower_bound(grid.rows, entry.first, {}, &GridRow::number);
    const bool was_there = old != grid.rows.end() && old->number == entry.first;
    for (std::size_t column = 0; column < entry.second.size(); ++column) {
      const GridCell& cell = entry.second[column];
      if (cell.text == (was_there && column < old->cells.size() ? old->cells[column].text : "")) continue;
      if (Result<> written = editor.write({entry.first, column}, cell); !written) return written;
    }
  }
  return Done{};
}

/// The three parts that must all know of a sheet.
class Index {
 public:
  static Result<Index> read(Workbook& book) {
    Index index;
    index.parts_ = {book.main_part(), Package::relationships_part(book.main_part()), "[Content_Types].xml"};
    for (const std::string& part : index.parts_) {
      Result<Xml> xml = book.package().read(part);
      if (!xml) return xml.error();
      index.xml_.push_back(*std::move(xml));
    }
    return index;
  }

  /// Gives its part, and starts `sheet` as an empty one.
  std::string add(const std::string& name, pugi::xml_document& sheet) {
    const pugi::xml_node book = xml_[0]->document_element();
    const pugi::xml_node sheets = child_named(book, "sheets");
    unsigned id = 0;
    for (const pugi::xml_node each : sheets) id = std::max(id, each.attribute("sheetId").as_uint());
    const std::string own = fmt::format("{}{}", name, ++id);
    const std::string part = fmt::format("xl/worksheets/{}.xml", own);
    pugi::xml_node entry = add_child(sheets, "sheet");
    set(entry, "name", name);
    set(entry, "sheetId", std::to_string(id));
    set(entry, "xmlns:r", relationships);
    set(entry, "r:id", own);
    const pugi::xml_node link = add_child(xml_[1]->document_element(), "Relationship");
    set(link, "Id", own);
    set(link, "Type", std::string(relationships) + "/worksheet");
    set(link, "Target", "/" + part);
    const pugi::xml_node type = add_child(xml_[2]->document_element(), "Override");
    set(type, "PartName", "/" + part);
    set(type, "ContentType", "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml");
    const pugi::xml_node root = sheet.append_child("worksheet");
    set(root, "xmlns", "http://schemas.openxmlformats.org/spreadsheetml/2006/main");
    add_child(root, "sheetData");
    is_changed_ = true;
    return part;
  }

  Result<> write(Package& package) const {
    for (std::size_t i = 0; is_changed_ && i < parts_.size(); ++i) {
      if (Result<> written = package.write(parts_[i], *xml_[i]); !written) return written;
    }
    return Done{};
  }

 private:
  static constexpr const char* relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  std::vector<std::string> parts_;
  std::vector<Xml> xml_;
  bool is_changed_ = false;
};

/// Their saved values would go stale, and nothing here can calculate new ones.
Result<> refuse_formulas_on(Workbook& book, const Workbook::Sheet& sheet) {
  const auto parts = book.package().relationships_of(book.main_part());
  if (!parts) return parts.error();
  for (const auto& entry : *parts) {
    if (entry.second.kind != "worksheet") continue;
    const Result<Xml> xml = book.package().read(entry.second.part);
    if (!xml) return xml.error();
    const pugi::xml_node formula = (*xml)->find_node([&](pugi::xml_node node) {
      return local_name(node.name()) == "f" &&
             (entry.second.part == sheet.part || ascii_lower(node.text().get()).find(sheet.table) != std::string::npos);
    });
    if (!formula.empty()) {
      return Error{fmt::format(
          "has the formula {}, which may depend on the sheet {}; bake into a folder, and use that as a layer",
          in_quotes(formula.text().get()), sheet.table)};
    }
  }
  return Done{};
}

Result<> edit_table(Workbook& book, Index& index, const pack::SourceTable& table,
                    std::map<std::string, Xml>& edited_parts) {
  const auto sheet = std::ranges::find(book.sheets(), table.name, &Workbook::Sheet::table);
  const bool is_new = sheet == book.sheets().end();
  const Result<Grid> grid = is_new ? Grid{.table = table.name} : book.read(*sheet);
  if (!grid) return grid.error();
  if (const Result<EditPlan> plan = plan_edit(*grid, table); plan && plan->rows.empty()) return Done{};
  if (Result<> free = is_new ? Done{} : refuse_formulas_on(book, *sheet); !free) return free;
  Result<Xml> xml = is_new ? std::make_unique<pugi::xml_document>() : book.package().read(sheet->part);
  if (!xml) return xml.error();
  const std::string part = is_new ? index.add(table.name, **xml) : sheet->part;
  if (const Result<> edited = edit_sheet(*grid, table, (*xml)->document_element()); !edited)
    return Error{fmt::format("sheet {}: {}", table.name, edited.error().message)};
  edited_parts[part] = *std::move(xml);
  return Done{};
}

}  // namespace

Result<> edit_workbook(Workbook& book, const std::vector<const pack::SourceTable*>& tables) {
  Result<Index> index = Index::read(book);
  if (!index) return index.error();
  // A part that has been written cannot be read again, so none is until all are ready.
  std::map<std::string, Xml> parts;
  for (const pack::SourceTable* table : tables) {
    if (Result<> edited = edit_table(book, *index, *table, parts); !edited) return edited;
  }
  for (const auto& [part, xml] : parts) {
    if (Result<> written = book.package().write(part, *xml); !written) return written;
  }
  return index->write(book.package());
}

}  // namespace riposte::import
