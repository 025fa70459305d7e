#include "support/workbooks.hpp"

#include <fmt/core.h>
#include <zip.h>

#include "core/ensure.hpp"

namespace riposte::test {
namespace {

constexpr const char* kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

std::string link(const std::string& id, const char* kind, const std::string& target) {
  return fmt::format(R"(<Relationship Id="{}" Type="{}/{}" Target="{}"/>)", id, kinds, kind, target);
}

}  // namespace

Parts workbook_parts(const std::vector<std::pair<std::string, std::string>>& sheets, const std::string& strings) {
  Parts parts;
  std::string list;
  std::string links = link("t", "sharedStrings", "/xl/text.xml") + link("s", "styles", "styles.xml");
  for (const auto& [name, xml] : sheets) {
    const std::string id = fmt::format("w{}", parts.size() + 1);
    list += fmt::format(R"(<x:sheet name="{}" sheetId="{}" r:id="{}"/>)", name, parts.size() + 1, id);
    links += link(id, "worksheet", id + ".xml");
    parts[fmt::format("xl/{}.xml", id)] = fmt::format("<worksheet>{}</worksheet>", xml);
  }
  parts["[Content_Types].xml"] = "<Types/>";
  parts["_rels/.rels"] = fmt::format("<Relationships>{}</Relationships>", link("b", "officeDocument", "xl/book.xml"));
  parts["xl/book.xml"] = fmt::format("<x:workbook><x:sheets>{}</x:sheets></x:workbook>", list);
  parts["xl/_rels/book.xml.rels"] = fmt::format("<Relationships>{}</Relationships>", links);
  parts["xl/text.xml"] = fmt::format("<sst>{}</sst>", strings);
  parts["xl/styles.xml"] = R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-804]m&quot;月&quot;d"/>
    <numFmt numFmtId="165" formatCode="[Red]0.0&quot; seconds&quot;\s_m"/><numFmt numFmtId="166" formatCode="[h]"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="10"/><xf numFmtId="16"/><xf numFmtId="164"/><xf numFmtId="165"/>
    <xf numFmtId="166"/></cellXfs></styleSheet>)";
  return parts;
}

std::string sheet_data(const std::vector<std::vector<std::string>>& rows) {
  std::string xml = "<sheetData>";
  for (const std::vector<std::string>& row : rows) {
    xml += "<row>";
    for (const std::string& cell : row)
      xml += cell.starts_with('<') ? cell : fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
    xml += "</row>";
  }
  return xml + "</sheetData>";
}

void write_zip(const std::filesystem::path& file, const Parts& parts) {
  zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : parts) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
  }
  ensure(zip_close(archive) == 0, "the zip is written");
}

Parts read_zip(const std::filesystem::path& file) {
  zip_t* archive = zip_open(file.c_str(), ZIP_RDONLY, nullptr);
  ensure(archive != nullptr, "it is a zip");
  Parts parts;
  zip_stat_t entry{};
  for (zip_uint64_t index = 0; zip_stat_index(archive, index, 0, &entry) == 0; ++index) {
    std::string& bytes = parts[entry.name] = std::string(entry.size, '\0');
    zip_file_t* stream = zip_fopen_index(archive, index, 0);
    zip_fread(stream, bytes.data(), bytes.size());
    zip_fclose(stream);
  }
  zip_discard(archive);
  return parts;
}

}  // namespace riposte::test
