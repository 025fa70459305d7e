# Only `./dev bench` builds this. docs/reference/performance.md says what it measures.
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riposte_bench EXCLUDE_FROM_ALL ${sources} ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
set_source_files_properties(${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
riposte_link_hot_first(riposte_bench)
target_include_directories(riposte_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(riposte_bench PRIVATE riposte_support spdlog::spdlog PkgConfig::BULLET ${RECAST_LIBRARY}
                                            ${DETOUR_LIBRARY})
add_dependencies(riposte_bench riposte)
