include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# All that a game is given: the client's classes, and the plain values that they take and give.
set(riposte_public_headers
    client/client.hpp client/interpolation.hpp client/server_clock.hpp client/session.hpp client/standing.hpp
    core/bytes.hpp core/ensure.hpp core/event.hpp core/ids.hpp core/result.hpp
    predict/picture.hpp
    wire/description.hpp wire/limits.hpp wire/messages.hpp wire/own.hpp wire/packed/inputs.hpp wire/visible.hpp)

# riposte_install_sdk(TARGET [NEEDS_BOOST_URL]) installs that library as Riposte::client, with the public headers and a
# CMake package. Without NEEDS_BOOST_URL, the library has that code inside it.
function(riposte_install_sdk target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NEEDS_BOOST_URL" "" "")
  set(needs Threads::Threads OpenSSL::SSL Riposte::sodium)
  if(arg_NEEDS_BOOST_URL)
    list(APPEND needs Boost::url)
  endif()
  if(WIN32)
    list(APPEND needs crypt32 mswsock ws2_32)
  endif()
  list(TRANSFORM needs REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
  target_link_libraries(${target} INTERFACE ${needs})
  target_compile_features(${target} INTERFACE cxx_std_20)
  set_target_properties(${target} PROPERTIES EXPORT_NAME client LINKER_LANGUAGE CXX)

  set(include ${CMAKE_CURRENT_BINARY_DIR}/sdk/riposte)
  file(REMOVE_RECURSE ${include})
  foreach(header IN LISTS riposte_public_headers)
    _riposte_copy_header(${header} ${include})
  endforeach()
  file(WRITE ${include}/client.hpp "#pragma once\n\n#include <riposte/client/client.hpp>\n")

  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Riposte)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RiposteConfig.cmake.in RiposteConfig.cmake @ONLY)
  write_basic_package_version_file(RiposteConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS ${target} EXPORT Riposte ARCHIVE COMPONENT sdk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT Riposte NAMESPACE Riposte:: FILE RiposteTargets.cmake DESTINATION ${package} COMPONENT sdk)
  install(DIRECTORY ${include} TYPE INCLUDE COMPONENT sdk)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/RiposteConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/RiposteConfigVersion.cmake
          DESTINATION ${package} COMPONENT sdk)
endfunction()

# Installed, the headers name each other under riposte/, so that a game's own core/ or wire/ is not in their way.
function(_riposte_copy_header header folder)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../server/${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCHALL "#include \"[^\"]+" internal "${text}")
  list(TRANSFORM internal REPLACE "#include \"" "")
  list(REMOVE_ITEM internal ${riposte_public_headers})
  if(internal)
    message(FATAL_ERROR "server/${header} is a public header of the C++ SDK, so it may not include ${internal}.")
  endif()
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <riposte/\\1>" text "${text}")
  file(WRITE ${folder}/${header} "${text}")
endfunction()
