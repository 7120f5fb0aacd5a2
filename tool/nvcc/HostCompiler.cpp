#include "tool/nvcc/HostCompiler.h"
#include "tool/nvcc/Toolkit.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace clang::cutidy {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static bool hasCxxHeaders(StringRef Prefix, StringRef Directory) {
  const StringRef Version = path::filename(Directory);
  const StringRef Target = path::filename(path::parent_path(Directory));
  return fs::exists(joinPath(Directory, "include/c++")) ||
         fs::exists(joinPath(Prefix, "include/c++/" + Version)) ||
         fs::exists(joinPath(Prefix, Target + "/include/c++/" + Version));
}

/// The newest GCC under \p Prefix, of major version \p Major unless that is 0.
static std::optional<GccInstallation> gccUnder(StringRef Prefix,
                                               unsigned Major) {
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  std::optional<GccInstallation> Best;
  llvm::VersionTuple BestVersion;
  for (const std::string &Target : listDirectory(Prefix + "/lib/gcc")) {
    const llvm::Triple Triple(llvm::Triple::normalize(path::filename(Target)));
    if (Triple.getArch() != Host.getArch() || !Triple.isOSLinux())
      continue;
    for (const std::string &Directory : listDirectory(Target)) {
      llvm::VersionTuple Version;
      if (Version.tryParse(path::filename(Directory)) ||
          Version <= BestVersion || (Major && Version.getMajor() != Major) ||
          !hasCxxHeaders(Prefix, Directory))
        continue;
      const std::string Sysroot =
          joinPath(Prefix, path::filename(Target) + "/sysroot");
      Best = {Directory, fs::is_directory(Sysroot) ? Sysroot : ""};
      BestVersion = Version;
    }
  }
  return Best;
}

static std::optional<GccInstallation> gccOf(StringRef Compiler) {
  for (const std::string &Program : findPrograms(Compiler)) {
    const std::string Real = realPath(
        fs::is_directory(Program) ? joinPath(Program, "g++") : Program);
    const StringRef Name = path::filename(Real);
    if (!Name.contains("gcc") && !Name.contains("g++") && !Name.contains("c++"))
      continue; // A link to ccache.
    unsigned Major = 0;
    if (Name.contains("clang") ||
        Name.rsplit('-').second.getAsInteger(10, Major))
      Major = 0;
    if (auto Found =
            gccUnder(path::parent_path(path::parent_path(Real)), Major))
      return Found;
  }
  return std::nullopt;
}

std::optional<GccInstallation> findGcc(StringRef HostCompiler,
                                       StringRef ToolkitRoot) {
  for (const StringRef Compiler : {HostCompiler, StringRef("g++")})
    if (auto Found = gccOf(Compiler))
      return Found;
  for (const StringRef Prefix : {ToolkitRoot, StringRef(CUTIDY_LLVM_PREFIX)})
    if (auto Found = gccUnder(Prefix, 0))
      return Found;
  return std::nullopt;
}

} // namespace clang::cutidy
