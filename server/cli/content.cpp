#include <fmt/core.h>

#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "core/hash.hpp"
#include "import/folder.hpp"
#include "pack/reference.hpp"
#include "report/json.hpp"
#include "store/pack_file.hpp"

namespace riposte::cli {
namespace {

using report::Json;

Json to_json(const pack::Problem& problem) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"file", problem.file},
          {"table", or_null(problem.table)},
          {"row", problem.row == 0 ? Json() : Json(problem.row)},
          {"column", or_null(problem.column)},
          {"value", or_null(problem.value)},
          {"message", problem.message},
          {"suggestion", or_null(problem.suggestion)}};
}

Exit report_problems(const pack::Problems& problems, bool json) {
  if (json) {
    Json errors = Json::array();
    for (const pack::Problem& problem : problems) errors.push_back(to_json(problem));
    print(report::to_line({{"ok", false}, {"hash", nullptr}, {"errors", std::move(errors)}}));
  }
  return Exit::bad_input;
}

Exit report_pack(const pack::Pack& pack, const std::string& outcome, bool json) {
  Json rows = Json::object();
  std::size_t total = 0;
  for (const pack::Sheet& sheet : pack.sheets().all) {
    rows[std::string(sheet.table->name)] = sheet.rows.size();
    total += sheet.rows.size();
  }
  const std::string hash = to_hex(pack.hash());
  print(json ? report::to_line({{"ok", true}, {"hash", hash}, {"errors", Json::array()}, {"rows", rows}})
             : fmt::format("{}: {} rows, hash {}", printable(outcome), total, hash));
  return Exit::success;
}

template <class Write>
Exit convert(const std::string& source, const std::string& out, bool json, Write write) {
  const auto pack = open_pack(source);
  if (!pack) return report_problems(pack.error(), json);
  if (const Result<> written = write(*pack, out); !written) {
    complain(written.error().message);
    return report_problems({{.file = out, .message = written.error().message}}, json);
  }
  return report_pack(*pack, "wrote " + out, json);
}

}  // namespace

Exit content_import(const std::string& source, const std::string& out, bool json) {
  return convert(source, out, json, store::write_pack_file);
}

Exit content_export(const std::string& content, const std::string& out, bool json) {
  if (ascii_lower(out).ends_with(".xlsx"))
    return refuse(out, {"workbooks cannot be written; give a folder for CSV files"});
  if (ascii_lower(out).ends_with(".db"))
    return refuse(out, {"export writes a folder of CSV files; `content import` writes SQLite"});
  return convert(content, out, json, import::write_folder);
}

Exit content_check(const std::string& content, bool json) {
  const auto pack = open_pack(content);
  if (!pack) return report_problems(pack.error(), json);
  return report_pack(*pack, (content.empty() ? "the built-in pack" : content) + " is valid", json);
}

Exit content_tables() {
  std::cout << pack::reference_page();
  return Exit::success;
}

}  // namespace riposte::cli
