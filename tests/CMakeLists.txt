# The determinism matrix builds only this, with each toolchain.
add_executable(riposte_verifier golden/verifier.cpp)
target_link_libraries(riposte_verifier PRIVATE riposte_replay)
file(GLOB recordings CONFIGURE_DEPENDS golden/*.rpl)
add_test(NAME GoldenRecordings.VerifyHashForHash COMMAND riposte_verifier ${recordings})
if(RIPOSTE_VERIFIER_ONLY)
  return()
endif()

find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)

# The benchmarks use it too.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|allocations)\\.cpp$")
add_library(riposte_support STATIC ${sources})
target_include_directories(riposte_support PUBLIC .)
target_link_libraries(riposte_support PUBLIC riposte_cli riposte_proto riposte_fmt SQLiteCpp GTest::gmock
                                             OpenSSL::Crypto PkgConfig::ZIP pugixml::pugixml)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(riposte_tests support/main.cpp support/allocations.cpp ${sources})
target_link_libraries(riposte_tests PRIVATE riposte_support ${RAPIDCHECK_LIBRARY})
# Tests spend their time in the product; optimising them further only makes them slow to compile.
target_compile_options(riposte_support PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(riposte_tests PRIVATE $<$<CONFIG:Release>:-O1>)
# Only this file knows where the checkout is, so the others are cached alike wherever it is.
set_source_files_properties(
  support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
                               "RIPOSTE_SOURCE=\"${PROJECT_SOURCE_DIR}\";RIPOSTE_BINARY=\"$<TARGET_FILE:riposte>\"")
add_dependencies(riposte_support riposte)
gtest_discover_tests(riposte_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
add_test(NAME Layers.AreHeldAndTheCheckCanFail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers-test)
add_test(NAME Tutorial.PrintsWhatItSays COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tutorial-test $<TARGET_FILE:riposte>)
set_tests_properties(Tutorial.PrintsWhatItSays PROPERTIES TIMEOUT 600)

add_executable(riposte_renew_streams EXCLUDE_FROM_ALL streams/renew.cpp support/transcript.cpp)
target_include_directories(riposte_renew_streams PRIVATE .)
target_link_libraries(riposte_renew_streams PRIVATE riposte_match riposte_client riposte_fmt)
