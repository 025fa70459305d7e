# Part of the WebAssembly build of server/predict, so that the golden recordings are played by the objects that ship.
add_executable(verify_exported verify_exported.cpp)
target_include_directories(verify_exported PRIVATE ..)
target_link_libraries(verify_exported PRIVATE riposte_objects riposte_no_imports)
target_link_options(verify_exported PRIVATE LINKER:--export=verify_exported)
