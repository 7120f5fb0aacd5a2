#include "tool/command/TidyFlags.h"
#include "tool/Support.h"
#include "tool/engine/Analysis.h"

namespace clang::cutidy {

namespace cl = llvm::cl;

TidyFlags::TidyFlags(cl::OptionCategory &Category)
    : Checks(
          "checks", cl::value_desc("GLOBS"), cl::cat(Category),
          cl::desc(
              "Added to Checks of .clang-tidy, as in '-*,cutidy-device-vla'")),
      Config("config", cl::value_desc("YAML"), cl::cat(Category),
             cl::desc("A configuration, in the place of .clang-tidy")),
      ConfigFile("config-file", cl::value_desc("FILE"), cl::cat(Category),
                 cl::desc("The same, from a file")),
      HeaderFilter("header-filter", cl::value_desc("REGEX"), cl::cat(Category),
                   cl::desc("The headers to report findings in")),
      ExcludeHeaderFilter("exclude-header-filter", cl::value_desc("REGEX"),
                          cl::cat(Category),
                          cl::desc("The headers not to report findings in")),
      LineFilter("line-filter", cl::value_desc("JSON"), cl::cat(Category),
                 cl::desc("The files and lines to report findings in")),
      WarningsAsErrors("warnings-as-errors", cl::value_desc("GLOBS"),
                       cl::cat(Category),
                       cl::desc("Added to WarningsAsErrors of .clang-tidy")),
      ExtraArgs("extra-arg", cl::value_desc("FLAG"), cl::cat(Category),
                cl::desc("One more flag for the compiler")),
      ExtraArgsBefore("extra-arg-before", cl::Hidden, cl::cat(Category)),
      AllowNoChecks("allow-no-checks", cl::Hidden, cl::cat(Category)) {
  for (const StringRef Name :
       {"quiet", "system-headers", "enable-check-profile",
        "allow-enabling-analyzer-alpha-checkers",
        "enable-module-headers-parsing"})
    Ignored.emplace_back(Name, cl::ValueOptional, cl::Hidden,
                         cl::cat(Category));
  for (const StringRef Name : {"format-style", "store-check-profile"})
    Ignored.emplace_back(Name, cl::Hidden, cl::cat(Category));
}

llvm::Error TidyFlags::applyTo(ConfigurationOverrides &Overrides) const {
  Overrides.Checks = Checks;
  Overrides.LineFilter = LineFilter;
  Overrides.AllowsNoChecks = AllowNoChecks;
  if (!Config.empty())
    Overrides.Whole = {"--config", Config};
  if (!ConfigFile.empty()) {
    const std::optional<std::string> Text = textOf(ConfigFile, {});
    if (!Text)
      return failure("cannot read the configuration '" + ConfigFile +
                     "'; check the path");
    Overrides.Whole = {ConfigFile, *Text};
  }
  const auto Given = [](const Text &Flag) {
    return Flag.getNumOccurrences() > 0 ? std::optional<std::string>(Flag)
                                        : std::nullopt;
  };
  Overrides.Others.HeaderFilterRegex = Given(HeaderFilter);
  Overrides.Others.ExcludeHeaderFilterRegex = Given(ExcludeHeaderFilter);
  Overrides.Others.WarningsAsErrors = Given(WarningsAsErrors);
  if (!ExtraArgs.empty())
    Overrides.Others.ExtraArgs.emplace(ExtraArgs.begin(), ExtraArgs.end());
  if (!ExtraArgsBefore.empty())
    Overrides.Others.ExtraArgsBefore.emplace(ExtraArgsBefore.begin(),
                                             ExtraArgsBefore.end());
  return llvm::Error::success();
}

} // namespace clang::cutidy
