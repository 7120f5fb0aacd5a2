#include "analysis/removals/Builds.h"
#include "analysis/ast/Names.h"

namespace clang::cutidy {

using Fault = BuildFault::Kind;

static int64_t standardOf(const LangOptions &Language) {
  return Language.CPlusPlus20   ? 20
         : Language.CPlusPlus17 ? 17
         : Language.CPlusPlus14 ? 14
                                : 11;
}

/// Whether a launch needs the stub that another file instantiates.
static bool isInstantiatedElsewhere(const FunctionDecl &Kernel) {
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  return Pattern && isUserCode(*Pattern) &&
         (!Pattern->isDefined() || Kernel.getTemplateSpecializationKind() ==
                                       TSK_ExplicitInstantiationDeclaration);
}

std::vector<BuildFault> findBuildFaults(const UseFinder &Users) {
  const RemovalTable &Table = Users.Table;
  const Reading &Read = Users.Read;
  const ASTContext &Context = Users.Code.context();
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Top =
      Sources.getLocForStartOfFile(Sources.getMainFileID());
  std::vector<BuildFault> Found;

  std::string Refused;
  for (const int64_t Each : Read.numbersOf(ArchitecturesMacro))
    if (Each < Table.OldestArchitecture ||
        llvm::is_contained(Table.DroppedArchitectures, Each))
      Refused += (Refused.empty() ? "sm_" : ", sm_") + llvm::itostr(Each);
  if (!Refused.empty())
    Found.push_back({Fault::Architecture, Refused, Top});

  for (const Removal &Row : Table.Removals)
    if (Row.Is == Removal::Kind::Setting)
      for (const std::string &Name : Row.Names)
        if (const MacroInfo *Macro = Read.macro(Name);
            Macro &&
            Sources.isWrittenInCommandLineFile(Macro->getDefinitionLoc()))
          // A place takes one finding, and the top is the architectures'.
          Found.push_back({Fault::Setting, Name,
                           Sources.getLocForEndOfFile(Sources.getMainFileID()),
                           Row.Advice});

  const auto Library =
      llvm::find_if(Read.Includes, [&](const SystemInclude &Each) {
        return Table.isInFolders(Each.Name) &&
               Users.isCompiled(Users.Code.wordAt(Each.Hash));
      });
  const int64_t Standard = standardOf(Context.getLangOpts());
  if (Library != Read.Includes.end() && Context.getLangOpts().CPlusPlus) {
    if (Standard < Table.OldestStandard)
      Found.push_back(
          {Fault::Standard, "C++" + llvm::itostr(Standard), Library->Hash});
    else if (Read.macro(NoCcclMacro))
      Found.push_back({Fault::NoCccl, Library->Name, Library->Hash});
  }

  if (Read.macro(DefaultStubsMacro))
    for (const CallSite &Site : Users.Code.code().calls())
      if (const FunctionDecl *Kernel = Site.Call->getDirectCallee();
          Kernel && isa<CUDAKernelCallExpr>(Site.Call) &&
          isInstantiatedElsewhere(*Kernel))
        Found.push_back({Fault::StaticStub, nameOf(*Kernel).str(),
                         Site.Call->getBeginLoc()});
  return Found;
}

} // namespace clang::cutidy
