# riposte_layer(NAME [BY_FOLDER] [COLD folder] [USES layer...] [LINKS library...]) makes the folder server/NAME, with
# the folders in it, a library. USES names the layers that it may include, with all that those may. tools/check-layers
# holds the sources to it.
#
# COLD names a folder whose code runs only once, and so is optimised least.
#
# BY_FOLDER is for a layer that is often edited and must be fast. An edit compiles only one of its folders again. With
# g++, the folders are then optimised together into one object, so that no program which links it repeats that work.
function(riposte_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BY_FOLDER" "COLD" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND riposte_)

  set(layer riposte_${name})
  set(compiled ${layer})
  if(arg_COLD)
    set(cold_sources ${sources})
    list(FILTER cold_sources INCLUDE REGEX "/server/${name}/${arg_COLD}/")
    list(REMOVE_ITEM sources ${cold_sources})
    set(cold ${layer}_${arg_COLD})
    add_library(${cold} OBJECT ${cold_sources})
    target_link_libraries(${cold} PRIVATE ${arg_USES} ${arg_LINKS})
    riposte_optimise(-O1 -O0 ${cold})
    list(APPEND sources $<TARGET_OBJECTS:${cold}>)
  endif()
  if(arg_BY_FOLDER AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release"
     AND NOT CMAKE_CROSSCOMPILING)
    set(compiled ${layer}_folders)
    add_library(${compiled} OBJECT ${sources})
    target_compile_options(${compiled} PRIVATE -flto)
    target_link_libraries(${compiled} PRIVATE ${arg_USES} ${arg_LINKS})
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(
      OUTPUT ${sources}
      COMMAND ${CMAKE_CXX_COMPILER} -r -flto=auto -flinker-output=nolto-rel -o ${sources} $<TARGET_OBJECTS:${compiled}>
      DEPENDS $<TARGET_OBJECTS:${compiled}>
      COMMENT "Optimising ${name} as a whole"
      COMMAND_EXPAND_LISTS VERBATIM)
  endif()

  add_library(${layer} STATIC ${sources})
  set_target_properties(${layer} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${layer} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(${layer} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  if(arg_BY_FOLDER)
    riposte_unity_by_folder(${compiled})
  endif()
endfunction()

# riposte_link_hot_first(PROGRAM...) is for programs whose own code is optimised less than the simulation. Of the copies
# of an inline function, the linker keeps the first that it sees, which would otherwise be the slow one.
function(riposte_link_hot_first)
  set(libraries sim core pack wire replicate replay)
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:riposte_\\0>")
  list(JOIN libraries , libraries)
  foreach(program IN LISTS ARGN)
    target_link_options(${program} PRIVATE "LINKER:--whole-archive,${libraries},--no-whole-archive")
  endforeach()
endfunction()
