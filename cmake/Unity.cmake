# Most of the time that a small source file takes goes into parsing its headers. So a target's sources are compiled
# together, as unity files, and the names in their anonymous namespaces must differ. -DCMAKE_UNITY_BUILD=OFF compiles
# each source file alone.
option(CMAKE_UNITY_BUILD "Compile the sources of each target together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# riposte_unity_by_folder(TARGET) makes a unity file for each folder of TARGET, so that an edit compiles less again.
function(riposte_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
