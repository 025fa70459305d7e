# riposte_layer(NAME [USES layer...] [LINKS library...]) makes the folder server/NAME a library.
# USES names the layers that it may include, with all that those may. tools/check-layers holds the sources to it.
function(riposte_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(riposte_${name} STATIC ${sources})
  target_include_directories(riposte_${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  list(TRANSFORM arg_USES PREPEND riposte_)
  target_link_libraries(riposte_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
endfunction()
