riposte_layer(core)
riposte_layer(sim BY_FOLDER USES core)
riposte_layer(io USES core LINKS riposte_fmt)
riposte_layer(pack COLD schema USES sim io LINKS riposte_fmt riposte_xxhash)
riposte_layer(wire USES core LINKS riposte_proto)
riposte_layer(replicate USES sim wire)
riposte_layer(replay USES pack replicate LINKS riposte_proto riposte_fmt riposte_xxhash ${ZSTD_LIBRARY})

# This flag refuses any floating point. On x86 it lets some through, so the ARM64 build is the proof.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(riposte_core PRIVATE -mgeneral-regs-only)
  target_compile_options(riposte_sim PRIVATE -mgeneral-regs-only)
endif()

if(RIPOSTE_VERIFIER_ONLY)
  return()
endif()

riposte_layer(store USES pack LINKS riposte_fmt SQLiteCpp SQLite::SQLite3)
riposte_layer(import USES pack LINKS riposte_fmt ${CSV_LIBRARY} PkgConfig::ZIP pugixml::pugixml ${XLSXWRITER_LIBRARY}
              Boost::url nlohmann_json::nlohmann_json riposte_xxhash)
riposte_layer(bake USES pack LINKS riposte_fmt Boost::url PkgConfig::SODIUM ${MESHOPTIMIZER_LIBRARY} PkgConfig::ASSIMP)
riposte_layer(study USES pack LINKS riposte_fmt)
riposte_layer(report USES replay LINKS riposte_fmt pugixml::pugixml)
riposte_layer(match USES replay LINKS riposte_fmt)
riposte_layer(net LINKS Boost::url Threads::Threads OpenSSL::SSL PkgConfig::SODIUM)
riposte_layer(bucket USES io LINKS riposte_fmt riposte_xxhash CURL::libcurl Boost::url pugixml::pugixml PkgConfig::SODIUM
              nlohmann_json::nlohmann_json)
riposte_layer(predict USES replicate)
riposte_layer(client USES predict net)
riposte_layer(host USES match net store report bucket LINKS spdlog::spdlog Threads::Threads OpenSSL::Crypto PkgConfig::SODIUM
              Boost::url riposte_xxhash)
riposte_layer(lab USES report client LINKS riposte_fmt Threads::Threads PkgConfig::SODIUM)
riposte_layer(cli USES host lab import bake study LINKS riposte_fmt spdlog::spdlog CLI11::CLI11 riposte_xxhash)
target_link_libraries(riposte_match PUBLIC Boost::headers)
target_link_libraries(riposte_bake PUBLIC nlohmann_json::nlohmann_json)
target_link_libraries(riposte_report PUBLIC nlohmann_json::nlohmann_json)
target_link_libraries(riposte_host PUBLIC ${PROMETHEUS_LIBRARY})

riposte_embed(riposte_store riposte::store::pack_migrations ${PROJECT_SOURCE_DIR}/migrations/pack/*.sql)
riposte_embed(riposte_store riposte::store::results_migrations ${PROJECT_SOURCE_DIR}/migrations/results/*.sql)
riposte_embed(riposte_host riposte::host::openapi_files ${PROJECT_SOURCE_DIR}/docs/openapi.json)
riposte_embed(riposte_report riposte::report::style_files ${PROJECT_SOURCE_DIR}/server/report/*.css)
riposte_embed(riposte_import riposte::import::builtin_files ${PROJECT_SOURCE_DIR}/packs/builtin/*.csv)
riposte_embed(riposte_import riposte::import::builtin_levels ${PROJECT_SOURCE_DIR}/packs/builtin/levels/*.level)

include(${PROJECT_SOURCE_DIR}/cmake/Predictor.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)
riposte_embed(riposte_host riposte::host::page_files ${page_files})
add_dependencies(riposte_host riposte_page)

add_executable(riposte cli/main.cpp)
target_link_libraries(riposte PRIVATE riposte_cli CLI11::CLI11)
riposte_link_hot_first(riposte)

riposte_optimise(-O2 -O1 riposte_pack)
riposte_optimise(-O2 -O0 riposte_host riposte_net riposte_client riposte_import riposte_bake riposte_report)
riposte_optimise(-O1 -O0 riposte riposte_cli riposte_lab riposte_store riposte_study riposte_bucket)

include(${PROJECT_SOURCE_DIR}/cmake/Sdk.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Package.cmake)
