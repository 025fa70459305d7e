set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A designated initializer leaves the other members at their defaults, on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wnon-virtual-dtor
                    -Wno-missing-field-initializers)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
add_compile_options(-fmacro-prefix-map=${checkout}/=)
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/cached-compile ${checkout})
endif()

# Each of address, thread and fuzzer that the flags ask for.
string(REGEX MATCH "-fsanitize=[^ ]+" riposte_sanitizers "${CMAKE_CXX_FLAGS}")
string(REGEX MATCHALL "address|thread|fuzzer" riposte_sanitizers "${riposte_sanitizers}")

# riposte_optimise(RELEASE_FLAG SANITIZER_FLAG TARGET...) optimises those targets less than the preset does, since time
# spent compiling them would not be won back. The fuzzer runs for long enough to win it back.
function(riposte_optimise release sanitizer)
  foreach(target IN LISTS ARGN)
    if(riposte_sanitizers AND NOT "fuzzer" IN_LIST riposte_sanitizers)
      target_compile_options(${target} PRIVATE ${sanitizer})
    else()
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${release}>)
    endif()
  endforeach()
endfunction()
