#include "tool/cache/Prelude.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace clang::cutidy {

/// A guess that saves a second attempt; no answer depends on it.
static bool mayConfigureLibrary(StringRef Name) {
  const bool IsGuard = Name.rtrim('_').ends_with("_H") ||
                       Name.rtrim('_').ends_with("_CUH") ||
                       Name.rtrim('_').ends_with("_HPP");
  return !IsGuard &&
         llvm::any_of(ArrayRef<StringRef>{"THRUST_", "CUB_", "CCCL_", "_CCCL_",
                                          "_GLIBCXX_", "__STDC_", "NDEBUG"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

Prelude withLibraryMacros(Prelude All, ArrayRef<std::string> Named) {
  for (LibraryInclude &Each : All)
    std::erase_if(Each.Macros, [&](const MacroChange &Macro) {
      return !mayConfigureLibrary(Macro.Name) &&
             !llvm::is_contained(Named, Macro.Name);
    });
  return All;
}

PreludeSource::PreludeSource(ArrayRef<LibraryInclude> Includes) {
  std::set<std::string> Pushed;
  for (const LibraryInclude &Each : Includes) {
    for (const auto &[Name, Definition] : Each.Macros) {
      if (Pushed.insert(Name).second)
        Text += "#pragma push_macro(\"" + Name + "\")\n";
      Text += "#undef " + Name + "\n";
      if (!Definition.empty())
        Text += "#define " + Definition + "\n\n";
    }
    Offsets.push_back(Text.size());
    Text += "#include " + Each.Spelling + "\n";
  }
  for (const std::string &Name : Pushed)
    Text += "#pragma pop_macro(\"" + Name + "\")\n";
}

unsigned PreludeSource::includeAt(unsigned Offset) const {
  return llvm::upper_bound(Offsets, Offset) - Offsets.begin();
}

} // namespace clang::cutidy
