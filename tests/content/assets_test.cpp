#include "import/assets.hpp"

#include <gmock/gmock.h>

#include "import/layers.hpp"
#include "support/sheets.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

pack::Source naming_model(const std::string& cell) { return source_of({{"models.csv", "id,file\nm," + cell + "\n"}}); }

import::Assets assets_in(const std::vector<const TempFolder*>& layers) {
  pack::Source source;
  for (const TempFolder* layer : layers) import::add_layer(source, import::read_folder(layer->path()));
  const pack::Pack pack = checked(source);
  return import::assets_of(pack, pack.folders());
}

TEST(Assets, HaveOnePathHoweverItIsTyped) {
  for (const char* typed :
       {"art/a b.GLB", R"(art\a b.GLB)", "./art//a b.GLB", R"(""".\art\a b.GLB""")", "x/../art/a b.GLB"})
    EXPECT_EQ(checked(naming_model(typed))["models"].rows.at(0).text("file"), "art/a b.GLB") << typed;
}

TEST(Assets, MustBeUnderThePacksFolderAndOfTheirKind) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"../a.glb", "is not under the pack's folder"},        {"art/../../a.glb", "is not under the pack's folder"},
      {R"(..\a.glb)", "is not under the pack's folder"},     {"/srv/a.glb", "is not under the pack's folder"},
      {R"(C:\art\a.glb)", "is not under the pack's folder"}, {"https://example.com/a.glb", "is not under the pack's"},
      {"skills.csv", "does not end in one of .glb, .gltf"},  {"a.glb/", "does not end in one of"}};
  for (const auto& [typed, wanted] : cases) {
    const auto pack = pack::Pack::from(naming_model(typed));
    ASSERT_FALSE(pack) << typed;
    EXPECT_THAT(pack::describe(pack.error().at(0)), HasSubstr(wanted));
  }
}

TEST(Assets, ComeFromTheUppermostLayerThatHasThem) {
  const TempFolder base;
  const TempFolder event;
  write_text(base / "sounds.csv", "id,occasion,file\na,hit,a.ogg\nb,hit,b.ogg\nc,hit,c.ogg\n");
  write_text(event / "sounds.csv", "id,volume\na,0.5\n");
  for (const auto& file : {base / "a.ogg", base / "b.ogg", event / "a.ogg", event / "unnamed.ogg"})
    write_text(file, "");
  const import::Assets assets = assets_in({&base, &event});
  EXPECT_THAT(assets.files,
              ElementsAre(testing::Pair("a.ogg", event / "a.ogg"), testing::Pair("b.ogg", base / "b.ogg")));
  ASSERT_EQ(assets.warnings.size(), 1U);
  EXPECT_THAT(pack::describe(assets.warnings[0]),
              HasSubstr(R"(row 4, column file: "c.ogg" is not in the pack's folder)"));
}

TEST(Assets, IncludeOnlyTheBuffersAndImagesOfAGltfThatAreInThePack) {
  const TempFolder folder;
  std::filesystem::create_directory(folder / "art");
  write_text(folder / "models.csv", "id,file\nm,art/m.gltf\nbroken,broken.glb\n");
  write_text(folder / "art/m.gltf",
             R"({"buffers": [{"uri": "a%20b+c.bin"}, {"uri": "../models.csv"}, {"uri": "data:,"}],
    "images": [{"uri": "../skin.png"}, {"uri": "../../out.png"}, {"uri": "gone.png"}, {"uri": 1}, 2]})");
  for (const char* name : {"art/a b+c.bin", "skin.png", "broken.glb"}) write_text(folder / name, "glTF");
  const import::Assets assets = assets_in({&folder});
  EXPECT_THAT(assets.files, ElementsAre(Key("art/a b+c.bin"), Key("art/m.gltf"), Key("broken.glb"), Key("skin.png")));
  Lines warnings;
  for (const pack::Problem& each : assets.warnings) warnings.push_back(each.message);
  EXPECT_THAT(warnings, testing::UnorderedElementsAre(HasSubstr(R"("../models.csv", which does not end in)"),
                                                      HasSubstr(R"("../../out.png", which is not under)"),
                                                      HasSubstr(R"("gone.png", which is not there)")));
}

}  // namespace
}  // namespace riposte::test
