cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_ARCHITECTURES 75 80-real 90-virtual)
project(app LANGUAGES CXX CUDA)

add_executable(app main.cpp first.cu second.cpp)
set_source_files_properties(second.cpp PROPERTIES LANGUAGE CUDA)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)
target_include_directories(app PRIVATE "my headers")
target_include_directories(app SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(app PRIVATE "GREETING=\"hello world\"")
target_compile_options(app PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;SHELL:-Xptxas -v;SHELL:--default-stream per-thread;-Xcompiler=-DFOR_HOST,-Wall>")
