# Sets `page_files` to the files of the browser client, which the target riposte_page makes.
set(clients ${PROJECT_SOURCE_DIR}/clients)
if(NOT RIPOSTE_PAGE)
  set(page_files ${clients}/web/absent.txt)
  add_custom_target(riposte_page)
  return()
endif()

find_program(NPM npm)
if(NOT NPM)
  message(FATAL_ERROR "The browser client takes Node 18 or later, and npm. To leave it out, give -DRIPOSTE_PAGE=OFF.")
endif()
add_custom_command(
  OUTPUT ${clients}/node_modules/.package-lock.json
  COMMAND ${NPM} ci --no-audit --no-fund --loglevel=error
  WORKING_DIRECTORY ${clients}
  DEPENDS ${clients}/package-lock.json
  COMMENT "Installing the browser client's packages")

set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${clients}/web/src/*.* ${clients}/typescript/src/*.ts
     ${clients}/typescript/generate ${clients}/typescript/tools/*.js)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/*.fbs ${PROJECT_SOURCE_DIR}/proto/*.csv)
set(built "")
foreach(name page.js page.css draco_wasm_wrapper.js draco_decoder.wasm)
  list(APPEND built ${page}/${name} ${page}/${name}.gz ${page}/${name}.br)
endforeach()
add_custom_command(
  OUTPUT ${built}
  COMMAND ${CMAKE_COMMAND} -E env RIPOSTE_WASM=${wasm_file} ${NPM} run --silent generate --workspace typescript
  COMMAND ${NPM} run --silent build --workspace web -- ${page}
  WORKING_DIRECTORY ${clients}
  DEPENDS ${page_sources} ${schemas} ${clients}/node_modules/.package-lock.json ${clients}/web/package.json
          ${clients}/web/build.js ${wasm_file}
  COMMENT "Bundling the browser client")
add_custom_target(riposte_page DEPENDS ${built})
add_dependencies(riposte_page riposte_wasm)
set(page_files ${clients}/web/src/index.html ${built})
