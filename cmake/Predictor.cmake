# The predictor as games get it, in lib/. The target riposte_shared makes libriposte.so from the objects of the server's
# own build, and riposte_wasm makes `wasm_file` by a build of server/predict in wasm/.
include(GNUInstallDirs)
include(ProcessorCount)
include(${CMAKE_CURRENT_LIST_DIR}/SharedPredictor.cmake)
set(predictor ${PROJECT_SOURCE_DIR}/server/predict)
install(FILES ${predictor}/riposte.h TYPE INCLUDE COMPONENT sdk)

# A sanitizer's runtime belongs to the program, so its code cannot go in a self-contained library.
if(NOT riposte_sanitizers)
  add_library(riposte_shared SHARED $<TARGET_OBJECTS:riposte_predict>)
  target_link_libraries(riposte_shared PRIVATE riposte_replicate)
  set_target_properties(riposte_shared PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  riposte_make_self_contained(riposte_shared)
  install(TARGETS riposte_shared LIBRARY COMPONENT sdk)
endif()

set(wasm_file ${PROJECT_BINARY_DIR}/lib/riposte.wasm)
set(wasm_build ${PROJECT_BINARY_DIR}/wasm)
set(patterns core/* sim/* wire/* replicate/* predict/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/server/)
file(GLOB_RECURSE wasm_sources CONFIGURE_DEPENDS ${patterns})
ProcessorCount(cores)
add_custom_command(
  OUTPUT ${wasm_file}
  COMMAND ${CMAKE_COMMAND} -S ${predictor} -B ${wasm_build} -G ${CMAKE_GENERATOR} --log-level=WARNING
          --toolchain ${CMAKE_CURRENT_LIST_DIR}/Wasm.cmake -DRIPOSTE_STRICT=ON --no-warn-unused-cli
  COMMAND ${CMAKE_COMMAND} --build ${wasm_build} --parallel ${cores}
  COMMAND ${CMAKE_COMMAND} -E copy ${wasm_build}/bin/riposte.wasm ${wasm_file}
  DEPENDS ${wasm_sources} ${CMAKE_CURRENT_LIST_DIR}/Wasm.cmake
  COMMENT "Building the predictor as WebAssembly"
  VERBATIM)
add_custom_target(riposte_wasm DEPENDS ${wasm_file})

if(RIPOSTE_PAGE)
  find_program(WASM_COMPILER clang++-19)
  if(NOT WASM_COMPILER)
    message(FATAL_ERROR "The browser client's predictor takes clang 19, with its libraries for wasm32. "
                        "To leave the client out, give -DRIPOSTE_PAGE=OFF.")
  endif()
  install(FILES ${wasm_file} DESTINATION ${CMAKE_INSTALL_DATADIR}/riposte COMPONENT sdk)
endif()
