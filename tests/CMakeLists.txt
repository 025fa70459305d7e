# The determinism matrix builds only this, with each toolchain.
add_executable(riposte_verifier golden/verifier.cpp)
target_link_libraries(riposte_verifier PRIVATE riposte_replay)
file(GLOB recordings CONFIGURE_DEPENDS golden/*.rpl)
add_test(NAME GoldenRecordings.VerifyHashForHash COMMAND riposte_verifier ${recordings})
if(RIPOSTE_VERIFIER_ONLY)
  return()
endif()

# For the builds of portable/, which cannot read a recording. The second is here only to be linted.
add_executable(riposte_export_recording EXCLUDE_FROM_ALL portable/export_recording.cpp)
target_link_libraries(riposte_export_recording PRIVATE riposte_replay)
add_library(riposte_verify_exported OBJECT EXCLUDE_FROM_ALL portable/verify_exported.cpp)
target_link_libraries(riposte_verify_exported PRIVATE riposte_sim)
target_include_directories(riposte_verify_exported PRIVATE .)
target_include_directories(riposte_export_recording PRIVATE .)

find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)
if("address" IN_LIST riposte_sanitizers)
  add_compile_definitions(RIPOSTE_ASAN)
elseif("thread" IN_LIST riposte_sanitizers)
  add_compile_definitions(RIPOSTE_TSAN)
endif()

# The benchmarks use it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|allocations)\\.cpp$")
add_library(riposte_support STATIC ${sources})
target_include_directories(riposte_support PUBLIC .)
target_link_libraries(riposte_support PUBLIC riposte_host riposte_lab riposte_import riposte_bake riposte_study
                                             riposte_proto riposte_fmt SQLiteCpp GTest::gmock
                                             OpenSSL::Crypto PkgConfig::ZIP pugixml::pugixml)

file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|.*_test)\\.cpp$")
add_library(riposte_fuzz_targets STATIC ${sources})
target_link_libraries(riposte_fuzz_targets PUBLIC riposte_support spdlog::spdlog)
# Only the preset `fuzz` can link this.
add_executable(riposte_fuzzer EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(riposte_fuzzer PRIVATE riposte_fuzz_targets -fsanitize=fuzzer)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(riposte_tests support/main.cpp support/allocations.cpp ${sources})
target_link_libraries(riposte_tests PRIVATE riposte_fuzz_targets ${RAPIDCHECK_LIBRARY} ${MESHOPTIMIZER_LIBRARY})
riposte_unity_by_folder(riposte_tests)
riposte_link_hot_first(riposte_tests)
# Tests spend their time in the product, but for those that work out a reference of their own on every tick.
riposte_optimise(-O1 -O0 riposte_support)
riposte_optimise(-O0 -O0 riposte_fuzz_targets riposte_tests)
# Only this file knows where the checkout is, so the others are cached alike wherever it is.
set_source_files_properties(
  support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
                               "RIPOSTE_SOURCE=\"${PROJECT_SOURCE_DIR}\";RIPOSTE_BINARY=\"$<TARGET_FILE:riposte>\"")
add_dependencies(riposte_tests riposte)
gtest_discover_tests(riposte_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
add_test(NAME Layers.AreHeldAndTheCheckCanFail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers-test)
add_test(NAME Manual.HasNoBrokenLink COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/links-test)
add_test(NAME Manual.HasShortGuidesAndNoUntestedBlock COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/shape-test)
add_test(NAME ManualCommands.CheckCanFail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/run-page-test $<TARGET_FILE:riposte>)
# Pages pack the SDK and play in real time, so they need the page's tools and a build at full speed.
if(RIPOSTE_PAGE AND NOT riposte_sanitizers)
  file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
  foreach(page IN LISTS pages ITEMS README.md examples/README.md)
    file(STRINGS ${PROJECT_SOURCE_DIR}/${page} commands REGEX "^(```sh|<!-- test:)")
    if(commands)
      add_test(NAME ManualCommands.${page} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/run-page $<TARGET_FILE:riposte>
                                                   ${PROJECT_SOURCE_DIR}/${page})
      set_tests_properties(ManualCommands.${page} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endif()

# For the preset `races`. The rest have one thread, and would only make it slow.
file(GLOB sources CONFIGURE_DEPENDS host/*_test.cpp cli/*_test.cpp lab/balance_test.cpp releases/*_test.cpp)
if("thread" IN_LIST riposte_sanitizers)
  add_executable(riposte_threaded_tests support/main.cpp ${sources})
  target_link_libraries(riposte_threaded_tests PRIVATE riposte_support spdlog::spdlog ${RAPIDCHECK_LIBRARY})
  riposte_unity_by_folder(riposte_threaded_tests)
  riposte_link_hot_first(riposte_threaded_tests)
  riposte_optimise(-O0 -O0 riposte_threaded_tests)
  add_dependencies(riposte_threaded_tests riposte)
  gtest_discover_tests(riposte_threaded_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX "Races." PROPERTIES TIMEOUT 600)
endif()

add_executable(riposte_record_session EXCLUDE_FROM_ALL portable/record_session.cpp)
target_link_libraries(riposte_record_session PRIVATE riposte_support)
riposte_optimise(-O0 -O0 riposte_record_session riposte_export_recording)

add_executable(riposte_keep_release EXCLUDE_FROM_ALL releases/keep.cpp)
target_link_libraries(riposte_keep_release PRIVATE riposte_support)
add_dependencies(riposte_keep_release riposte)

add_executable(riposte_renew_streams EXCLUDE_FROM_ALL streams/renew.cpp support/host/transcript.cpp)
target_include_directories(riposte_renew_streams PRIVATE .)
target_link_libraries(riposte_renew_streams PRIVATE riposte_match riposte_client riposte_fmt)
