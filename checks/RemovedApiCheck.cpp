// cutidy-removed-api: what a newer toolkit no longer has.
#include "analysis/removals/Builds.h"
#include "analysis/removals/Headers.h"
#include "checks/Checks.h"
#include "checks/ModelCheck.h"
#include "fixits/RemovedApiFix.h"
#include "fixits/edit/Includes.h"

namespace clang::cutidy {
namespace {

class RemovedApiCheck : public ModelCheck {
public:
  using ModelCheck::ModelCheck;

  bool isLanguageVersionSupported(const LangOptions &) const override {
    return true;
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Reader,
                           Preprocessor *) override {
    Read.record(*Reader);
  }

private:
  void inspect(const DeviceModel &Model) override {
    for (const RemovalTable &Table : removalTables()) {
      const UseFinder Users(Read.UserFiles, Table, Read, Model.references());
      const std::vector<RemovedUse> All = Users.removedUses();
      for (const RemovedUse &Use : All)
        reportAt(
            Use.Written,
            subjectOf(Use) + " was removed in " + Table.Release + "; " +
                adviceFor(*Use.Row),
            [&](const References &, Fix &Result) {
              replaceRemovedUse(Use, All, Users, Result);
            },
            Use.IsUnresolved);
      inspectHeaders(Users);
      for (const BuildFault &Fault : findBuildFaults(Users))
        report(Fault.Location, {}, message(Fault, Table), {}, nullptr,
               {.ExplainsErrors = Fault.Is == BuildFault::Kind::Standard &&
                                  hasRelease(Table, Read),
                .Subject = Fault.Is == BuildFault::Kind::NoCccl ? "CCCL"
                                                                : Fault.Name});
    }
  }

  void inspectHeaders(const UseFinder &Users) {
    const std::string &Release = Users.Table.Release;
    const bool IsInUse = hasRelease(Users.Table, Read);
    const LibraryHeaders Headers(Users);
    for (const LostInclude &Lost : Headers.lostIncludes())
      reportAt(
          Lost.Written,
          "in " + Release + ", no header that is included here brings '" +
              Lost.Name + "'; include <" + Lost.Header + ">",
          [&](const References &Code, Fix &Result) {
            if (const auto Line =
                    includeFor(Lost.Header, Lost.Written.begin(), Code))
              Result.replace(Line->RemoveRange, Line->CodeToInsert);
          },
          IsInUse);
    for (const OutdatedLibrary &Library : Headers.outdated())
      report(Library.Through->Range.getBegin(), {},
             "the library '" + Library.Name + "' uses what " + Release +
                 " removed" +
                 (IsInUse ? ", such as '" + Library.Removed + "' in " +
                                Library.Header
                          : "") +
                 "; take a release of it that supports " + Release,
             {}, nullptr,
             {.ExplainsErrors = IsInUse,
              .IsRemark = !IsInUse,
              .Subject = Library.Name});
  }

  void reportAt(const Stretch &Written, const Twine &Message, Rewrite Repair,
                bool ExplainsErrors) {
    report(Written.begin(), {Written.begin(), Written.Last->Location}, Message,
           {}, Repair,
           {.HoldsOnHostSide = true, .ExplainsErrors = ExplainsErrors});
  }

  static std::string subjectOf(const RemovedUse &Use) {
    if (Use.Row->Is == Removal::Kind::Header)
      return "<" + Use.Name + ">";
    return (Use.Row->Is == Removal::Kind::Specialisation ||
                    Use.Row->Is == Removal::Kind::Alias
                ? "the class behind '"
            : Use.Row->isOfOneForm() ? "this form of '"
                                     : "'") +
           Use.Name + "'";
  }

  static std::string adviceFor(const Removal &Row) {
    if (!Row.Advice.empty())
      return Row.Advice;
    const std::string &Text = Row.Fixes.front().Text;
    return Row.Is == Removal::Kind::Header ? "include <" + Text + ">"
                                           : "use '" + Text + "'";
  }

  static std::string message(const BuildFault &Fault,
                             const RemovalTable &Table) {
    switch (Fault.Is) {
    case BuildFault::Kind::Architecture:
      return Table.Release + " does not compile for " + Fault.Name +
             "; name architectures that 'nvcc --list-gpu-arch' gives, from "
             "sm_" +
             llvm::itostr(Table.OldestArchitecture) + " on";
    case BuildFault::Kind::Standard:
      return "in " + Table.Release + ", this header does not compile as " +
             Fault.Name + "; build with -std=c++" +
             llvm::itostr(Table.OldestStandard);
    case BuildFault::Kind::Setting:
      return "the build defines '" + Fault.Name + "', which " + Table.Release +
             " ignores; " + Fault.Advice.str();
    case BuildFault::Kind::NoCccl:
      return "in " + Table.Release + ", the host compiler does not find <" +
             Fault.Name +
             ">; add the toolkit's include/cccl with -I, or link CCCL::CCCL";
    case BuildFault::Kind::StaticStub:
      return "in " + Table.Release + ", a launch of '" + Fault.Name +
             "' does not link to another file's instantiation; "
             "build both with -rdc=true or -static-global-template-stub=false";
    }
    llvm_unreachable("every kind has a message");
  }

  Reading Read;
};

} // namespace

void addRemovedApiCheck(tidy::ClangTidyCheckFactories &Factories) {
  Factories.registerCheck<RemovedApiCheck>("cutidy-removed-api");
}

} // namespace clang::cutidy
