# Builds CUDA programs, and runs them as tests where there is a GPU.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
enable_language(CXX CUDA)
enable_testing()
set(CMAKE_CUDA_STANDARD 17)
option(CUTIDY_WERROR "Treat compiler warnings as errors" OFF)

if(NOT TARGET cutidy_run_on_gpu)
  add_executable(cutidy_run_on_gpu "${CMAKE_CURRENT_LIST_DIR}/run_on_gpu.cu")
endif()

function(cutidy_cuda_program name source)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE cutidy::runtime)
  target_compile_options(${name} PRIVATE --extended-lambda -Wno-deprecated-gpu-targets)
endfunction()

# The test is counted as skipped where there is no GPU.
function(cutidy_gpu_test name program)
  add_test(NAME ${name} COMMAND cutidy_run_on_gpu $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS gpu)
endfunction()
