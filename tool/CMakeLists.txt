file(GLOB sources CONFIGURE_DEPENDS Installation.cpp engine/*.cpp fix/*.cpp nvcc/*.cpp project/*.cpp report/*.cpp)
add_library(cutidy_tool STATIC ${sources})
target_link_libraries(cutidy_tool PUBLIC cutidy_checks)
target_compile_definitions(cutidy_tool PUBLIC
  CUTIDY_VERSION="${PROJECT_VERSION}"
  CUTIDY_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}"
  CUTIDY_RESOURCE_DIR="${CUTIDY_RESOURCE_DIR}"
  CUTIDY_DEFAULT_TOOLKIT="${CUTIDY_DEFAULT_TOOLKIT}")
target_precompile_headers(cutidy_tool PRIVATE
  <clang-tidy/ClangTidyOptions.h>
  <clang/Basic/SourceManager.h>
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h>)

# The build folder has the layout of an installation.
function(cutidy_share from to)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${from}" "${from}/*")
  foreach(name IN LISTS names)
    configure_file("${from}/${name}" "${PROJECT_BINARY_DIR}/${to}/${name}" COPYONLY)
  endforeach()
endfunction()
cutidy_share("${CMAKE_CURRENT_SOURCE_DIR}/nvcc/include" share/cutidy/dialect)
cutidy_share("${PROJECT_SOURCE_DIR}/docs/checks" share/cutidy/checks)
cutidy_share("${PROJECT_SOURCE_DIR}/runtime/include" include)

add_executable(cutidy Main.cpp CommandLine.cpp FixCommand.cpp)
target_link_libraries(cutidy PRIVATE cutidy_tool)
