cmake_minimum_required(VERSION 3.25)

include(cmake/Version.cmake)
project(riposte VERSION ${version} LANGUAGES C CXX)

option(RIPOSTE_TESTS "Build the tests" ON)
option(RIPOSTE_PAGE "Build the browser client into the program, which takes Node" ON)
option(RIPOSTE_VERIFIER_ONLY "Build only replay/ and below, with the small verifier, for other toolchains" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Unity.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

add_subdirectory(proto)
add_subdirectory(server)
if(RIPOSTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT RIPOSTE_VERIFIER_ONLY)
    add_subdirectory(bench)
  endif()
endif()
