riposte_layer(core)
riposte_layer(sim USES core)
riposte_layer(pack USES sim LINKS riposte_fmt riposte_xxhash)
riposte_layer(wire USES core LINKS riposte_proto)
riposte_layer(replay USES pack wire LINKS riposte_proto riposte_fmt riposte_xxhash ${ZSTD_LIBRARY})

# This flag refuses any floating point. On x86 it lets some through, so the ARM64 build is the proof.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(riposte_core PRIVATE -mgeneral-regs-only)
  target_compile_options(riposte_sim PRIVATE -mgeneral-regs-only)
endif()

if(RIPOSTE_VERIFIER_ONLY)
  return()
endif()

riposte_layer(store USES pack LINKS riposte_fmt SQLiteCpp SQLite::SQLite3)
riposte_layer(import USES pack LINKS riposte_fmt ${CSV_LIBRARY})
riposte_layer(report USES replay LINKS riposte_fmt)
riposte_layer(match USES replay LINKS riposte_fmt)
riposte_layer(net LINKS Boost::headers Threads::Threads)
riposte_layer(client USES wire net)
riposte_layer(host USES match net store report LINKS spdlog::spdlog Threads::Threads)
riposte_layer(lab USES report client LINKS riposte_fmt)
riposte_layer(cli USES host lab import LINKS riposte_fmt spdlog::spdlog)
target_link_libraries(riposte_report PUBLIC nlohmann_json::nlohmann_json)

riposte_embed(riposte_store riposte::store::pack_migrations ${PROJECT_SOURCE_DIR}/migrations/pack/*.sql)
riposte_embed(riposte_import riposte::import::builtin_files ${PROJECT_SOURCE_DIR}/packs/builtin/*.csv)

add_executable(riposte cli/main.cpp)
target_link_libraries(riposte PRIVATE riposte_cli CLI11::CLI11)
