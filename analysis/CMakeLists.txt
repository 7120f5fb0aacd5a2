file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cutidy_analysis STATIC ${sources})
target_link_libraries(cutidy_analysis PUBLIC cutidy_settings PRIVATE cutidy_asserts)
target_precompile_headers(cutidy_analysis PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/ASTMatchers/ASTMatchFinder.h>
  <clang/Analysis/CFG.h>
  <clang/Basic/SourceManager.h>
  <llvm/ADT/StringExtras.h>)

# The descriptions of the libraries are compiled in, as pairs of a name and a text.
file(GLOB descriptions CONFIGURE_DEPENDS library/data/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions})
set(pairs "")
foreach(description IN LISTS descriptions)
  file(READ "${description}" text)
  cmake_path(GET description FILENAME name)
  string(APPEND pairs "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT LibraryData.inc CONTENT "@pairs@" @ONLY)

# So are the tables of removals, each with its generated table of includes.
file(GLOB tables CONFIGURE_DEPENDS removals/data/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
list(FILTER tables EXCLUDE REGEX "-includes[.]yaml$")
set(texts "")
foreach(table IN LISTS tables)
  string(REGEX REPLACE "[.]yaml$" "-includes.yaml" includes "${table}")
  file(READ "${table}" text)
  file(READ "${includes}" more)
  string(APPEND texts "R\"yaml(${text}${more})yaml\",\n")
endforeach()
file(CONFIGURE OUTPUT RemovalData.inc CONTENT "@texts@" @ONLY)
target_include_directories(cutidy_analysis PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
