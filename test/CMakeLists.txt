set(CUTIDY_THRUST_EXAMPLES "" CACHE PATH "The examples of Debian's libthrust-dev")

find_package(GTest CONFIG QUIET)
find_program(CUTIDY_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
find_program(CUTIDY_FILECHECK FileCheck
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/libexec/llvm")
if(NOT GTest_FOUND OR NOT CUTIDY_LIT OR NOT CUTIDY_FILECHECK)
  message(STATUS "The tests are left out: they need GoogleTest, lit and FileCheck")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(cutidy-unit-tests ${sources} fuzz/CommandProperties.cpp)
target_compile_definitions(cutidy-unit-tests PRIVATE
  CUTIDY_FUZZ_WORDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/words.txt")
target_link_libraries(cutidy-unit-tests PRIVATE cutidy_tool GTest::gmock_main)
target_precompile_headers(cutidy-unit-tests PRIVATE <gmock/gmock.h> <llvm/Support/FileSystem.h>)
set_target_properties(cutidy-unit-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/unit/bin")

# It compiles the parser anew, with libFuzzer's instrumentation.
add_executable(cutidy-fuzzer EXCLUDE_FROM_ALL fuzz/CommandFuzzer.cpp fuzz/CommandProperties.cpp
  ../tool/nvcc/CompileFlags.cpp ../tool/nvcc/HostFlags.cpp ../tool/nvcc/NvccOptions.cpp
  ../tool/nvcc/Words.cpp)
set(instrumented -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(cutidy-fuzzer PRIVATE -g ${instrumented})
target_link_libraries(cutidy-fuzzer PRIVATE cutidy_settings LLVM ${instrumented})

# Keeps the project's own checks off what the tests write and download.
configure_file(lit/.clang-tidy "${PROJECT_BINARY_DIR}/.clang-tidy" COPYONLY)

foreach(suite fixes lit)
  configure_file(lit.site.cfg.py.in ${suite}/lit.site.cfg.py @ONLY)
endforeach()
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND "${CUTIDY_LIT}" -sv fixes lit unit)
