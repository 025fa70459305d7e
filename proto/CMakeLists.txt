file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include/proto)
set(headers "")
foreach(schema IN LISTS schemas)
  get_filename_component(name ${schema} NAME_WE)
  list(APPEND headers ${generated}/${name}_generated.h)
endforeach()

add_custom_command(
  OUTPUT ${headers}
  COMMAND ${FLATC} --cpp --cpp-std c++17 --scoped-enums -o ${generated} ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating FlatBuffers headers")
add_custom_target(riposte_proto_headers DEPENDS ${headers})

add_library(riposte_proto INTERFACE)
target_include_directories(riposte_proto SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
add_dependencies(riposte_proto riposte_proto_headers)
