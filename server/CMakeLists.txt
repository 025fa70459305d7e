riposte_layer(core)
riposte_layer(sim USES core)
riposte_layer(pack USES sim LINKS riposte_fmt riposte_xxhash)
riposte_layer(wire USES core LINKS riposte_proto)
riposte_layer(replay USES pack wire LINKS riposte_proto riposte_fmt riposte_xxhash ${ZSTD_LIBRARY})

# A tick is many small functions in many files, so it gains much from being optimised as a whole. The SDK's layers must
# stay plain objects, for other compilers to link.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CROSSCOMPILING)
  target_compile_options(riposte_sim PRIVATE -flto)
  target_link_options(riposte_sim INTERFACE -flto=auto)
endif()

# This flag refuses any floating point. On x86 it lets some through, so the ARM64 build is the proof.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(riposte_core PRIVATE -mgeneral-regs-only)
  target_compile_options(riposte_sim PRIVATE -mgeneral-regs-only)
endif()

if(RIPOSTE_VERIFIER_ONLY)
  return()
endif()

riposte_layer(store USES pack LINKS riposte_fmt SQLiteCpp SQLite::SQLite3)
riposte_layer(import USES pack LINKS riposte_fmt ${CSV_LIBRARY} PkgConfig::ZIP pugixml::pugixml ${XLSXWRITER_LIBRARY})
riposte_layer(bake USES pack LINKS riposte_fmt ${TINYGLTF_LIBRARY})
riposte_layer(study USES pack LINKS riposte_fmt)
riposte_layer(report USES replay LINKS riposte_fmt pugixml::pugixml)
riposte_layer(match USES replay LINKS riposte_fmt)
riposte_layer(net LINKS Boost::headers Threads::Threads OpenSSL::SSL PkgConfig::SODIUM)
riposte_layer(client USES wire net)
riposte_layer(host USES match net store report LINKS spdlog::spdlog Threads::Threads OpenSSL::Crypto PkgConfig::SODIUM)
riposte_layer(lab USES report client LINKS riposte_fmt Threads::Threads PkgConfig::SODIUM)
riposte_layer(cli USES host lab import bake study LINKS riposte_fmt spdlog::spdlog CLI11::CLI11)
target_link_libraries(riposte_match PUBLIC Boost::headers)
target_link_libraries(riposte_report PUBLIC nlohmann_json::nlohmann_json)
target_link_libraries(riposte_host PUBLIC ${PROMETHEUS_LIBRARY})

riposte_embed(riposte_store riposte::store::pack_migrations ${PROJECT_SOURCE_DIR}/migrations/pack/*.sql)
riposte_embed(riposte_store riposte::store::results_migrations ${PROJECT_SOURCE_DIR}/migrations/results/*.sql)
riposte_embed(riposte_host riposte::host::openapi_files ${PROJECT_SOURCE_DIR}/docs/openapi.json)
riposte_embed(riposte_report riposte::report::style_files ${PROJECT_SOURCE_DIR}/server/report/*.css)
riposte_embed(riposte_import riposte::import::builtin_files ${PROJECT_SOURCE_DIR}/packs/builtin/*.csv)

include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)
riposte_embed(riposte_host riposte::host::page_files ${page_files})
add_dependencies(riposte_host riposte_page)

add_executable(riposte cli/main.cpp)
target_link_libraries(riposte PRIVATE riposte_cli CLI11::CLI11)

# Under a sanitizer, optimising these doubles the time to compile them, and the tests spend little in them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(target riposte riposte_cli riposte_host riposte_lab riposte_net riposte_store riposte_study)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Sdk.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Package.cmake)
