# What the builds of the predictor and of the C++ SDK share, when each is built alone for a game.
option(RIPOSTE_STRICT "Use the project's warnings, as errors, and have any targets for tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(RIPOSTE_STRICT)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
  include(${CMAKE_CURRENT_LIST_DIR}/Toolchain.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
