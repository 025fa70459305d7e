#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include <pugixml.hpp>

#include "core/result.hpp"

struct zip;

// An xlsx file is a zip of XML parts, which name each other through parts of relationships.

namespace riposte::import {

using Xml = std::unique_ptr<pugi::xml_document>;

/// Without its namespace's prefix, which each program chooses for itself.
std::string_view local_name(const char* name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name);

struct Relationship {
  std::string kind;  ///< The last word of its type, such as `worksheet`.
  std::string part;
};

/// Errors continue a sentence about the file.
class Package {
 public:
  /// It refuses one of more than `max_workbook_bytes` before it unpacks anything.
  static Result<Package> open(const std::filesystem::path& file);

  Result<Xml> read(const std::string& part);
  /// By id. Those of the package itself are those of the part with no name.
  Result<std::map<std::string, Relationship>> relationships_of(const std::string& part);

  bool has(const std::string& part) const;

 private:
  struct Discard {
    void operator()(zip* archive) const;
  };

  Error failure(const std::string& what) const;

  std::unique_ptr<zip, Discard> archive_;
  std::size_t bytes_read_ = 0;
};

}  // namespace riposte::import
