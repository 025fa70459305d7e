#include "import/xlsx/package.hpp"

#include <fstream>

#include <fmt/core.h>
#include <zip.h>

#include "core/text.hpp"
#include "io/files.hpp"
#include "pack/limits.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

Error too_large() { return {fmt::format("is larger than the limit of {} bytes, unpacked", pack::max_workbook_bytes)}; }

Error why_not_zip(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return {"cannot be opened: " + io::last_system_error()};
  std::string start(4, '\0');
  stream.read(start.data(), std::ssize(start));
  if (start == "\xD0\xCF\x11\xE0") return {"has a password, or is of the old .xls format; save it as plain .xlsx"};
  return {start.starts_with("PK") ? "is a damaged or half-written workbook" : "is not an xlsx workbook"};
}

}  // namespace

std::string_view local_name(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

void Package::Discard::operator()(zip* archive) const { zip_discard(archive); }

Result<Package> Package::open(const fs::path& file) {
  std::error_code unknown;
  if (fs::file_size(file, unknown) > pack::max_workbook_bytes && !unknown) return too_large();
  Package package;
  package.archive_.reset(zip_open(file.c_str(), ZIP_RDONLY, nullptr));
  if (!package.archive_) return why_not_zip(file);
  std::uint64_t left = pack::max_workbook_bytes;
  zip_stat_t entry{};
  for (zip_uint64_t index = 0; zip_stat_index(package.archive_.get(), index, 0, &entry) == 0; ++index) {
    if (entry.size > left) return too_large();
    left -= entry.size;
  }
  return package;
}

Error Package::failure(const std::string& what) const { return {what + ": " + zip_strerror(archive_.get())}; }

bool Package::has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

Result<Xml> Package::read(const std::string& part) {
  const std::string damaged = "is a damaged workbook: its part " + in_quotes(part);
  zip_stat_t entry{};
  if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &entry) != 0) return Error{damaged + " is missing"};
  // Any number of sheets can name the same part.
  bytes_read_ += entry.size;
  if (bytes_read_ > 8 * pack::max_workbook_bytes) return too_large();
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                 zip_fclose);
  if (!stream) return failure(damaged + " cannot be read");
  std::unique_ptr<void, pugi::deallocation_function> bytes(pugi::get_memory_allocation_function()(entry.size + 1),
                                                           pugi::get_memory_deallocation_function());
  // Asking for a byte more reaches the checksum, and shows a part that is larger than it says.
  const auto size = static_cast<zip_int64_t>(entry.size);
  char more = 0;
  if (!bytes || zip_fread(stream.get(), bytes.get(), entry.size) != size || zip_fread(stream.get(), &more, 1) != 0)
    return Error{damaged + " has the wrong size or checksum"};
  Xml xml = std::make_unique<pugi::xml_document>();
  const pugi::xml_parse_result parsed = xml->load_buffer_inplace_own(
      bytes.release(), entry.size, pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata);
  if (!parsed) return Error{fmt::format("{} is not XML: {}", damaged, parsed.description())};
  return xml;
}

Result<std::map<std::string, Relationship>> Package::relationships_of(const std::string& part) {
  const Result<Xml> xml = read((fs::path(part).parent_path() / "_rels" / fs::path(part).filename()).string() + ".rels");
  if (!xml) return xml.error();
  std::map<std::string, Relationship> found;
  for (const pugi::xml_node each : children_named((*xml)->document_element(), "Relationship")) {
    const fs::path target = fs::path(part).parent_path() / each.attribute("Target").value();
    found[each.attribute("Id").value()] = {fs::path(each.attribute("Type").value()).filename(),
                                           target.lexically_normal().relative_path()};
  }
  return found;
}

}  // namespace riposte::import
