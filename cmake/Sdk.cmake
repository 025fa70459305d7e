# The C++ SDK in the server's own build: one static library, from the objects of the layers that a client needs.
include(${CMAKE_CURRENT_LIST_DIR}/InstallSdk.cmake)

set(sdk_layers riposte_core riposte_sim riposte_wire riposte_replicate riposte_predict riposte_net riposte_client)
add_library(riposte_sdk STATIC)
foreach(layer IN LISTS sdk_layers)
  # A game engine's plug-in is a shared library.
  target_compile_options(${layer} PRIVATE -fPIC -fno-semantic-interposition)
  target_sources(riposte_sdk PRIVATE $<TARGET_OBJECTS:${layer}>)
endforeach()
if(TARGET riposte_sim_folders)
  # The simulation is then one object, which is made from these.
  target_compile_options(riposte_sim_folders PRIVATE -fPIC -fno-semantic-interposition)
  target_sources(riposte_sdk PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sim.o)
  add_dependencies(riposte_sdk riposte_sim)
endif()
riposte_install_sdk(riposte_sdk NEEDS_BOOST_URL)
