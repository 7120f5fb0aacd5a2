# What `cmake --install` and CPack give. tool/CMakeLists.txt adds the data files.

include(CMakePackageConfigHelpers)
set(version_file "${PROJECT_BINARY_DIR}/lib/cmake/cutidy/cutidyConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion)
install(FILES "${version_file}" DESTINATION lib/cmake/cutidy)
install(TARGETS cutidy-plugin DESTINATION lib)

# An LLVM outside the system's folders may go, as one in the build folder does.
string(REGEX MATCH "^/usr/" is_system_llvm "${LLVM_INSTALL_PREFIX}")
if(is_system_llvm)
  set(bundles OFF)
else()
  set(bundles ON)
endif()
option(CUTIDY_BUNDLE_LLVM "Install LLVM's libraries and built-in headers too" ${bundles})

set(programs cutidy cutidy-clangd cutidy-launch)
install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
if(CUTIDY_BUNDLE_LLVM)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/cutidy")
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/cutidy
    DIRECTORIES "${LLVM_LIBRARY_DIR}"
    POST_INCLUDE_REGEXES "libLLVM" "libclang-cpp"
    POST_EXCLUDE_REGEXES "^/lib" "^/usr/lib")
  install(DIRECTORY "${CUTIDY_RESOURCE_DIR}/include" DESTINATION share/cutidy/clang)
else()
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-cpp22, libllvm22, libclang-common-22-dev")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cutidy developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A linter for CUDA functors, device lambdas and kernels")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)
