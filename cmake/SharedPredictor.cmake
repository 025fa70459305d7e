# riposte_make_self_contained(TARGET) has a shared library export only the functions of riposte.h, and hold its own C++
# runtime, so that it meets nothing of a game's.
function(riposte_make_self_contained target)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME riposte LINKER_LANGUAGE CXX)
  if(MINGW)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
  elseif(NOT APPLE AND NOT WIN32)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/riposte.exports)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: riposte_*; local: *; };\n")
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                        LINKER:--version-script=${script},--gc-sections,--no-undefined)
  endif()
endfunction()
