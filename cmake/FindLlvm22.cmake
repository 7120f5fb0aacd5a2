# Finds LLVM and Clang 22, with clang-tidy's libraries, where a distribution's
# default LLVM is another version.

find_package(LLVM 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22 /usr/lib64/llvm22)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR
    "LLVM 22 was not found. Run ./dev build, which installs it, or pass "
    "-DCMAKE_PREFIX_PATH=<its prefix>.")
endif()
find_package(Clang CONFIG REQUIRED PATHS "${LLVM_INSTALL_PREFIX}" NO_DEFAULT_PATH)
if(NOT TARGET clangTidy)
  message(FATAL_ERROR
    "The Clang in ${LLVM_INSTALL_PREFIX} has no clang-tidy libraries. Install "
    "libclang-22-dev, or run ./dev build.")
endif()

# Some packages export these two with the static Clang and LLVM as their
# dependencies, which must not be mixed with the shared ones.
set_target_properties(clangTidy PROPERTIES INTERFACE_LINK_LIBRARIES "clang-cpp;LLVM")
set_target_properties(clangTidyUtils PROPERTIES INTERFACE_LINK_LIBRARIES "clangTidy")

find_path(CUTIDY_RESOURCE_DIR include/stddef.h
  PATHS "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}" NO_DEFAULT_PATH REQUIRED)

file(GLOB CUTIDY_STOCK_CHECKS "${LLVM_LIBRARY_DIR}/libclangTidy*Module.a")
# It needs clang-query's library, for a feature that we do not offer.
list(FILTER CUTIDY_STOCK_CHECKS EXCLUDE REGEX "CustomModule")
