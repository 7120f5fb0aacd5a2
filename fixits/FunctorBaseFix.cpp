#include "fixits/FunctorBaseFix.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

/// `Other::name` is not, if Other is a class; a template parameter may be.
static bool mayBeQualifiedBy(const Word &Name, const CXXRecordDecl &Class) {
  if (!Name.previous().is("::"))
    return false;
  const Word *Qualifier = &Name.previous().previous();
  for (size_t Depth = 0; !Qualifier->Text.empty() &&
                         (Depth > 0 || Qualifier->Text.ends_with(">"));
       --Qualifier)
    Depth += Qualifier->Text.count('>') - Qualifier->Text.count('<');
  const ASTContext &Context = Class.getASTContext();
  return Qualifier->is(nameOf(Class)) ||
         llvm::none_of(Context.getTranslationUnitDecl()->lookup(
                           &Context.Idents.get(Qualifier->Text)),
                       llvm::IsaPred<CXXRecordDecl, ClassTemplateDecl>);
}

/// Whether code may mean the typedef \p Name of \p Class.
static bool isTypedefUsed(StringRef Name, const CXXRecordDecl &Class,
                          const References &Code) {
  const SourceManager &Sources = Code.context().getSourceManager();
  if (!Class.lookup(&Code.context().Idents.get(Name)).empty())
    return false;
  // We see none of its users.
  if (isLintingHeader(Code.context()))
    return true;
  bool IsBase = false;
  for (const FileID File : Code.files())
    for (const Word &Each : Code.wordsOf(File))
      IsBase |=
          Each.is(nameOf(Class)) &&
          (Each.previous().isAny({":", "public", "private", "protected"}) ||
           Each.next().is("::"));
  return llvm::any_of(Code.files(), [&](FileID File) {
    return llvm::any_of(Code.wordsOf(File), [&](const Word &Each) {
      return Each.is(Name) &&
             (IsBase || mayBeQualifiedBy(Each, Class) ||
              Sources.isPointWithin(Each.Location, Class.getBeginLoc(),
                                    Class.getEndLoc()));
    });
  });
}

/// Removes one item of a list that a colon begins, with its comma or the colon.
static void removeFromList(const Word &First, const Word &Last, Fix &Result) {
  const Word &Before = First.previous();
  const Word &Kept = Before.previous();
  const StringRef Gap(Kept.Text.end(), Before.Text.begin() - Kept.Text.end());
  if (Last.next().is(","))
    Result.replace(First.Location, Last.next().next().Location, "");
  else
    Result.replace(Gap.trim().empty() ? Kept.end() : Before.Location,
                   Last.end(), "");
}

/// `Functor{{}, 1}` has braces for the base, which would fall to a member.
static bool isListInitialised(const CXXRecordDecl &Class,
                              const References &Code) {
  bool Found = false;
  const auto Visit = [&](const Stmt &Node) {
    const auto *List = dyn_cast<InitListExpr>(&Node);
    const CXXRecordDecl *Built = List && !List->getType().isNull()
                                     ? List->getType()->getAsCXXRecordDecl()
                                     : nullptr;
    Found |= Built && Built->getLocation() == Class.getLocation() &&
             !List->isTransparent() &&
             (List->getSyntacticForm() ? List->getSyntacticForm() : List)
                     ->getNumInits() > 0;
  };
  for (const FunctionDecl *Function : Code.code().functions())
    forEachEvaluated(*Function, Visit);
  for (const VarDecl *Variable : Code.code().staticVariables())
    forEachEvaluated(Variable->getInit(), Visit);
  return Found;
}

void removeFunctionBase(const CXXRecordDecl &Class,
                        const CXXBaseSpecifier &Base, const References &Code,
                        Fix &Result) {
  const auto Template = Base.getTypeSourceInfo()
                            ->getTypeLoc()
                            .getAs<TemplateSpecializationTypeLoc>();
  if (!Template || Base.getBeginLoc().isMacroID() ||
      Class.getBraceRange().getBegin().isMacroID()) {
    Result.refuse("the base is not spelled out in the class");
    return;
  }
  if (isListInitialised(Class, Code))
    Result.refuse(
        "braces that initialise the class have an entry for the base");
  removeFromList(Code.wordAt(Base.getBeginLoc()), Code.wordAt(Base.getEndLoc()),
                 Result);
  for (const CXXConstructorDecl *Constructor : Class.ctors())
    if (const auto *Definition =
            cast_or_null<CXXConstructorDecl>(Constructor->getDefinition()))
      for (const CXXCtorInitializer *Each : Definition->inits())
        if (Each->isWritten() && Each->isBaseInitializer() &&
            Code.context().hasSameType(QualType(Each->getBaseClass(), 0),
                                       Base.getType()))
          removeFromList(Code.wordAt(Each->getSourceRange().getBegin()),
                         Code.wordAt(Each->getRParenLoc()), Result);

  const SmallVector<std::string> Types = Result.argumentTexts(Template);
  const SmallVector<StringRef> Names =
      Types.size() == 2
          ? SmallVector<StringRef>{"argument_type", "result_type"}
          : SmallVector<StringRef>{"first_argument_type",
                                   "second_argument_type", "result_type"};
  SmallVector<std::string> Lines;
  for (const auto [Name, Type] : llvm::zip(Names, Types))
    if (isTypedefUsed(Name, Class, Code))
      Lines.push_back(("using " + Name + " = " + Type + ";").str());
  if (Lines.size() < Names.size())
    Result.changesInterfaceOf(Class);
  if (Lines.empty())
    return;
  const Word *First = &Code.wordAt(Class.getBraceRange().getBegin()).next();
  if (First->is("public") && First->next().is(":")) {
    First = &First->next().next();
  } else if (Class.isClass()) {
    Lines.insert(Lines.begin(), "public:");
    Lines.emplace_back("private:");
  }
  Result.insertLinesBefore(*First, llvm::join(Lines, "\n"));
}

} // namespace clang::cutidy
