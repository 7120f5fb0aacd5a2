file(GLOB sources CONFIGURE_DEPENDS Installation.cpp cache/*.cpp engine/*.cpp fix/*.cpp nvcc/*.cpp project/*.cpp report/*.cpp)
add_library(cutidy_tool STATIC ${sources})
target_link_libraries(cutidy_tool PUBLIC cutidy_checks clangTidyUtils ${CMAKE_DL_LIBS})
target_compile_definitions(cutidy_tool PUBLIC
  CUTIDY_VERSION="${PROJECT_VERSION}"
  CUTIDY_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}"
  CUTIDY_RESOURCE_DIR="${CUTIDY_RESOURCE_DIR}"
  CUTIDY_DEFAULT_TOOLKIT="${CUTIDY_DEFAULT_TOOLKIT}")
target_precompile_headers(cutidy_tool PRIVATE
  <clang-tidy/ClangTidyOptions.h>
  <clang/Basic/SourceManager.h>
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/JSON.h>)

# The build folder has the layout of an installation.
function(cutidy_share from to)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${from}" "${from}/*")
  foreach(name IN LISTS names)
    configure_file("${from}/${name}" "${PROJECT_BINARY_DIR}/${to}/${name}" COPYONLY)
  endforeach()
  install(DIRECTORY "${from}/" DESTINATION "${to}")
endfunction()
cutidy_share("${CMAKE_CURRENT_SOURCE_DIR}/nvcc/include" share/cutidy/dialect)
cutidy_share("${PROJECT_SOURCE_DIR}/docs/checks" share/cutidy/checks)
cutidy_share("${PROJECT_SOURCE_DIR}/runtime/include" include)
cutidy_share("${PROJECT_SOURCE_DIR}/cmake/package" lib/cmake/cutidy)

function(cutidy_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE cutidy_tool)
endfunction()
cutidy_program(cutidy command)
cutidy_program(cutidy-clangd lsp)
cutidy_program(cutidy-launch launch)
# The stock checks register themselves, so nothing names them.
target_link_libraries(cutidy PRIVATE -Wl,--whole-archive ${CUTIDY_STOCK_CHECKS} -Wl,--no-whole-archive
  "${LLVM_LIBRARY_DIR}/libclangIncludeCleaner.a" clangTidyUtils)

# clang-tidy itself supplies Clang's symbols.
add_library(cutidy-plugin MODULE plugin/Plugin.cpp)
target_link_libraries(cutidy-plugin PRIVATE cutidy_checks)
set_target_properties(cutidy-plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
