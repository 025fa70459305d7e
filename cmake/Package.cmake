# What `cmake --install` and CPack take: the component `server`, beside the `sdk` of Sdk.cmake.
install(TARGETS riposte COMPONENT server)
install(FILES ${PROJECT_SOURCE_DIR}/packaging/riposte.service DESTINATION lib/systemd/system COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        COMPONENT server)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR}
        COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto ${PROJECT_SOURCE_DIR}/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/riposte
        COMPONENT server PATTERN CMakeLists.txt EXCLUDE)

# riposte_notices(COMPONENT FOLDER LIBRARY...) installs the notices of libraries that have code inside that component,
# by their Debian packages. One that is only loaded brings its own.
function(riposte_notices component folder)
  foreach(library IN LISTS ARGN)
    set(notice /usr/share/doc/${library}/copyright)
    if(EXISTS ${notice})
      file(REAL_PATH ${notice} notice)
      install(FILES ${notice} DESTINATION ${folder} RENAME ${library}.txt COMPONENT ${component})
    else()
      install(CODE "message(WARNING \"This system has no ${notice}: add that notice before you pass this on.\")"
              COMPONENT ${component})
    endif()
  endforeach()
endfunction()

set(notices ${CMAKE_INSTALL_DOCDIR}/notices)
riposte_notices(server ${notices} libboost1.81-dev libcli11-dev libcpp-jwt-dev libflatbuffers-dev libfmt-dev
                libpugixml-dev libspdlog-dev libsqlitecpp-dev nlohmann-json3-dev prometheus-cpp-dev)
riposte_notices(sdk ${CMAKE_INSTALL_DOCDIR}-dev/notices libboost1.81-dev libflatbuffers-dev)
if(RIPOSTE_PAGE)
  # riposte.wasm holds parts of these, and the page holds riposte.wasm.
  riposte_notices(server ${notices} libc++-19-dev-wasm32 wasi-libc)
  riposte_notices(sdk ${CMAKE_INSTALL_DOCDIR}-dev/notices libc++-19-dev-wasm32 wasi-libc)
  foreach(library IN ITEMS three three-mesh-bvh)
    install(FILES ${PROJECT_SOURCE_DIR}/clients/node_modules/${library}/LICENSE DESTINATION ${notices}
            RENAME ${library}.txt COMPONENT server)
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Riposte project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Headless, deterministic combat server for action games")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME riposte)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION games)
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The program riposte, a systemd unit for it, and its manual.")
set(CPACK_DEBIAN_SDK_PACKAGE_NAME riposte-dev)
set(CPACK_DEBIAN_SDK_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_SDK_PACKAGE_DEPENDS "libboost-url1.81-dev, libsodium-dev, libssl-dev")
set(CPACK_DEBIAN_SDK_DESCRIPTION "The C++ client, with its CMake package, and the predictor for C and WebAssembly.")
include(CPack)
