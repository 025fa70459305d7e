# replay/ and all below it link only with zstd, and take the rest as headers, so that they build with any toolchain.
# Headers and flatc are the same for every processor, so a cross build finds the host's.
find_program(FLATC flatc REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

add_library(riposte_xxhash INTERFACE)
add_library(riposte_fmt INTERFACE)
if(RIPOSTE_VERIFIER_ONLY)
  target_compile_definitions(riposte_xxhash INTERFACE XXH_INLINE_ALL)
  target_compile_definitions(riposte_fmt INTERFACE FMT_HEADER_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
find_package(fmt REQUIRED)
target_link_libraries(riposte_xxhash INTERFACE PkgConfig::XXHASH)
target_link_libraries(riposte_fmt INTERFACE fmt::fmt)

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS url CONFIG)
find_package(CLI11 REQUIRED)
find_package(CURL 7.86 REQUIRED) # It signs requests to S3.
find_package(OpenSSL 3 REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
find_path(JWT_INCLUDE jwt/jwt.hpp REQUIRED)
# Its package file would also ask for the parts that serve and push, with their own libraries.
find_library(PROMETHEUS_LIBRARY prometheus-cpp-core REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED) # Strict tables.
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip) # Debian's package file for it names programs that it lacks.
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
