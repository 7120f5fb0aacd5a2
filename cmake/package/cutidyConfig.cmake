# find_package(cutidy) gives the target cutidy::runtime, and cutidy_enable.

get_filename_component(_cutidy_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET cutidy::runtime)
  add_library(cutidy::runtime INTERFACE IMPORTED)
  set_target_properties(cutidy::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_cutidy_prefix}/include"
    INTERFACE_COMPILE_FEATURES "cxx_std_17;cuda_std_17")
endif()
set_property(GLOBAL PROPERTY CUTIDY_LAUNCH "${_cutidy_prefix}/bin/cutidy-launch")
unset(_cutidy_prefix)

# cutidy_enable(TARGET [WERROR]) lints the target's CUDA sources as they compile.
# It keeps a launcher that the target has already, such as ccache.
function(cutidy_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 given WERROR "" "")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cutidy_enable takes one target, and WERROR; not ${given_UNPARSED_ARGUMENTS}")
  endif()
  get_property(launch GLOBAL PROPERTY CUTIDY_LAUNCH)
  get_property(others TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER)
  if(given_WERROR OR "--werror" IN_LIST others)
    list(APPEND launch --werror)
  endif()
  list(FILTER others EXCLUDE REGEX "(^|/)cutidy-launch$|^--werror$")
  set_property(TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER ${launch} ${others})
endfunction()
