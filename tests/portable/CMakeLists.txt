# Built with cmake/Wasm.cmake, by `./dev determinism`.
cmake_minimum_required(VERSION 3.25)
project(riposte_portable LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
include(${root}/cmake/Toolchain.cmake)
include(${root}/cmake/Unity.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/server/core/*.cpp ${root}/server/sim/*.cpp)
add_executable(verify_exported verify_exported.cpp ${sources})
target_include_directories(verify_exported PRIVATE ${root}/server)
target_compile_options(verify_exported PRIVATE -O2)
target_link_options(verify_exported PRIVATE LINKER:--export=verify_exported)
riposte_unity_by_folder(verify_exported)
