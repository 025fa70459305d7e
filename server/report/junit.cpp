#include "report/junit.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <pugixml.hpp>

#include "core/ids.hpp"
#include "core/text.hpp"

namespace riposte::report {
namespace {

/// XML has no way to write a control character, nor U+FFFE or U+FFFF.
std::string writable(const std::string& text) {
  constexpr std::string_view unknown = "\xEF\xBF\xBD";
  return replaced(replaced(printable(text), "\xEF\xBF\xBE", unknown), "\xEF\xBF\xBF", unknown);
}

}  // namespace

std::string to_junit(const std::string& suite, const std::vector<TestCase>& cases) {
  using Status = TestCase::Status;
  pugi::xml_document document;
  pugi::xml_node parent = document.root();
  for (const char* name : {"testsuites", "testsuite"}) {
    parent = parent.append_child(name);
    parent.append_attribute("name") = suite.c_str();
    parent.append_attribute("tests") = cases.size();
    parent.append_attribute("failures") = std::ranges::count(cases, Status::failed, &TestCase::status);
    parent.append_attribute("errors") = std::ranges::count(cases, Status::error, &TestCase::status);
  }
  parent.append_attribute("skipped") = std::ranges::count(cases, Status::skipped, &TestCase::status);
  for (const TestCase& each : cases) {
    pugi::xml_node node = parent.append_child("testcase");
    node.append_attribute("classname") = suite.c_str();
    node.append_attribute("name") = writable(each.name).c_str();
    if (each.lines.empty()) continue;
    constexpr std::array elements{"system-out", "skipped", "failure", "error"};
    pugi::xml_node detail = node.append_child(elements.at(number(each.status)));
    if (each.status != Status::passed) detail.append_attribute("message") = writable(each.lines.front()).c_str();
    std::string text;
    for (const std::string& line : each.lines) text.append(writable(line)).append("\n");
    detail.text() = text.c_str();
  }
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace riposte::report
