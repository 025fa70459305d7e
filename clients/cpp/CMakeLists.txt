# The C++ SDK alone, for another platform than the server's, such as Windows with cmake/MinGW.cmake. The server's own
# build does not read this file.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
include(${root}/cmake/Version.cmake)
project(riposte_sdk VERSION ${version} LANGUAGES C CXX)

if(MSVC)
  message(FATAL_ERROR "The C++ SDK needs __int128, which MSVC lacks. Build it with MinGW-w64.")
endif()
include(${root}/cmake/Standalone.cmake)
include(${root}/cmake/InstallSdk.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(FLATC flatc REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_path(SODIUM_INCLUDE sodium.h REQUIRED)
find_path(BOOST_INCLUDE boost/url/src.hpp PATHS /usr/include REQUIRED)
find_path(FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h PATHS /usr/include REQUIRED)

# These two are only headers, so a cross build takes the host's. It must not see the host's C library beside them.
set(headers_only ${PROJECT_BINARY_DIR}/headers_only)
file(MAKE_DIRECTORY ${headers_only})
file(CREATE_LINK ${BOOST_INCLUDE}/boost ${headers_only}/boost SYMBOLIC)
file(CREATE_LINK ${FLATBUFFERS_INCLUDE}/flatbuffers ${headers_only}/flatbuffers SYMBOLIC)
file(CONFIGURE OUTPUT boost/url.cpp CONTENT "#include <boost/url/src.hpp>\n")
add_subdirectory(${root}/proto proto)

set(patterns core sim wire replicate predict client)
list(TRANSFORM patterns REPLACE ".+" "${root}/server/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
# The rest of net is the server's side, which calls Linux directly.
foreach(name IN ITEMS loop stream http/url udp/packets udp/paths udp/udp_socket websocket/client_websocket)
  list(APPEND sources ${root}/server/net/${name}.cpp)
endforeach()

add_library(riposte_sdk STATIC ${sources} ${PROJECT_BINARY_DIR}/boost/url.cpp)
riposte_unity_by_folder(riposte_sdk)
target_include_directories(riposte_sdk PRIVATE ${root}/server)
target_include_directories(riposte_sdk SYSTEM PRIVATE ${headers_only} ${PROJECT_BINARY_DIR}/proto/include
                           ${OPENSSL_INCLUDE_DIR} ${SODIUM_INCLUDE})
add_dependencies(riposte_sdk riposte_proto_headers)
if(WIN32)
  # Windows 10. Beast's templates make more sections than a plain object file can have.
  target_compile_definitions(riposte_sdk PRIVATE _WIN32_WINNT=0x0A00)
  target_compile_options(riposte_sdk PRIVATE -Wa,-mbig-obj)
endif()
riposte_install_sdk(riposte_sdk)
