# riposte_embed(TARGET FUNCTION FILE_OR_GLOB...) compiles files into TARGET, in order of name, as
#   std::span<const riposte::io::EmbeddedFile> FUNCTION();
# They may be made by the build.
function(riposte_embed target function)
  set(files ${ARGN})
  if(ARGN MATCHES "\\*")
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  endif()
  string(REGEX MATCH "[^:]+$" name ${function})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dfunction=${function} "-Dfiles=${files}" -Dsource=${source} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
