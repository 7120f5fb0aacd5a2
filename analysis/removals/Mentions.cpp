#include "analysis/removals/Mentions.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/UserCode.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace clang::cutidy {

static std::pair<const NamedDecl *, SourceLocation> nameIn(TypeLoc Written) {
  if (const auto Template = Written.getAs<TemplateSpecializationTypeLoc>())
    return {Template.getTypePtr()->getTemplateName().getAsTemplateDecl(),
            Template.getTemplateNameLoc()};
  if (const auto Deduced =
          Written.getAs<DeducedTemplateSpecializationTypeLoc>())
    return {Deduced.getTypePtr()->getTemplateName().getAsTemplateDecl(),
            Deduced.getTemplateNameLoc()};
  if (const auto Tag = Written.getAs<TagTypeLoc>())
    return {Tag.getDecl(), Tag.getNameLoc()};
  if (const auto Alias = Written.getAs<TypedefTypeLoc>())
    return {Alias.getDecl(), Alias.getNameLoc()};
  if (const auto Used = Written.getAs<UsingTypeLoc>())
    return {Used.getDecl()->getTargetDecl(), Used.getNameLoc()};
  return {};
}

class Mentions::Collector : public ConstDynamicRecursiveASTVisitor {
public:
  Collector(Mentions &Result, const SourceManager &Sources)
      : Result(Result), Sources(Sources) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitNamedDecl(const NamedDecl *Named) override {
    if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(Named))
      Result.Aliases[nameOf(*Alias)] = publicName(*Alias->getNamespace());
    else if (const auto *Used = dyn_cast<UsingDirectiveDecl>(Named))
      Result.Namespaces.emplace_back(publicName(*Used->getNominatedNamespace()),
                                     SourceRange());
    else if (isa<NamespaceDecl>(Named))
      Result.Namespaces.emplace_back(
          Named->getQualifiedNameAsString(),
          Sources.getExpansionRange(Named->getSourceRange()).getAsRange());
    else if (const auto *Around =
                 dyn_cast<NamespaceDecl>(Named->getDeclContext());
             Around && isa<UsingDecl>(Named))
      Result.Imported.insert((nameOf(*Around) + "::" + nameOf(*Named)).str());
    else if (!isa<UsingDecl, ClassTemplateSpecializationDecl>(Named))
      Result.Own.insert(nameOf(*Named));
    return true;
  }

  bool VisitCXXRecordDecl(const CXXRecordDecl *Class) override {
    if (Class->isThisDeclarationADefinition() &&
        !Class->getTemplateInstantiationPattern())
      for (const CXXBaseSpecifier &Base : Class->bases())
        addType({nullptr, nullptr, Base.getTypeSourceInfo()->getTypeLoc(),
                 Class, &Base});
    return true;
  }

  bool TraverseConstructorInitializer(const CXXCtorInitializer *Each) override {
    if (Each->isBaseInitializer())
      addType({.Type = Each->getBaseClassLoc(), .InitialisesBase = true});
    return ConstDynamicRecursiveASTVisitor::TraverseConstructorInitializer(
        Each);
  }

  bool VisitTypeLoc(TypeLoc Written) override {
    addType({nullptr,
             Object && Object->getBeginLoc() == Written.getBeginLoc() ? Object
                                                                      : nullptr,
             Written});
    return true;
  }

  bool VisitExpr(const Expr *Value) override {
    if (isa<CXXTemporaryObjectExpr, CXXFunctionalCastExpr>(Value))
      Object = Value;
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Value))
      add(Reference->getLocation(), {Reference->getDecl(), Value});
    else if (const auto *Access = dyn_cast<MemberExpr>(Value))
      add(Access->getMemberLoc(), {Access->getMemberDecl(), Value});
    else if (const auto *Lookup = dyn_cast<OverloadExpr>(Value))
      for (const NamedDecl *Each : Lookup->decls())
        add(Lookup->getNameLoc(), {Each->getUnderlyingDecl(), Value});
    else if (const auto *Call = dyn_cast<CallExpr>(Value))
      addCall(*Call->getCallee(), {Call->getArgs(), Call->getNumArgs()},
              Call->getDirectCallee() != nullptr);
    else if (const auto *Failed = dyn_cast<RecoveryExpr>(Value);
             Failed && !Failed->subExpressions().empty())
      addFailed(*Failed);
    return true;
  }

private:
  /// The user's word, where a library's macro gives a function its real name.
  SourceLocation writtenAt(SourceLocation Location) const {
    for (; Location.isMacroID();
         Location = Sources.getImmediateMacroCallerLoc(Location))
      if (const SourceLocation Spelled = Sources.getSpellingLoc(Location);
          !Sources.isInSystemHeader(Spelled) &&
          !Sources.isWrittenInScratchSpace(Spelled))
        return Spelled;
    return Location;
  }

  void add(SourceLocation Name, const Mention &Found) {
    if (Found.Named && Name.isValid())
      Result.Names[writtenAt(Name)].push_back(Found);
  }

  void addType(Mention Found) {
    const auto [Named, Location] = nameIn(Found.Type);
    Found.Named = Named;
    add(Location, Found);
  }

  void addFailed(const RecoveryExpr &Failed) {
    const Expr &First = *Failed.subExpressions().front();
    addCall(First, Failed.subExpressions().drop_front(), /*IsResolved=*/false);
    const QualType Type = First.getType();
    if (Type.isNull())
      return;
    if (const RecordDecl *Class =
            (Type->isPointerType() ? Type->getPointeeType() : Type)
                ->getAsRecordDecl())
      Result.Lacking[writtenAt(Failed.getEndLoc())] = Class;
  }

  void addCall(const Expr &Callee, ArrayRef<const Expr *> Arguments,
               bool IsResolved) {
    const Expr *Name = Callee.IgnoreParenImpCasts();
    if (isa<DeclRefExpr, OverloadExpr>(Name) && Name->getExprLoc().isValid())
      Result
          .Calls[writtenAt(isa<DeclRefExpr>(Name)
                               ? cast<DeclRefExpr>(Name)->getLocation()
                               : cast<OverloadExpr>(Name)->getNameLoc())]
          .push_back({SmallVector<const Expr *>(Arguments.take_until(
                          llvm::IsaPred<CXXDefaultArgExpr>)),
                      IsResolved});
  }

  Mentions &Result;
  const SourceManager &Sources;
  const Expr *Object = nullptr;
};

Mentions::Mentions(ASTContext &Context) {
  Collector Visitor(*this, Context.getSourceManager());
  for (const Decl *Declaration : userDeclarations(Context))
    Visitor.TraverseDecl(Declaration);
}

ArrayRef<Mention> Mentions::at(const Word &Name) const {
  const auto Found = Names.find(Name.Location);
  return Found == Names.end() ? ArrayRef<Mention>() : Found->second;
}

ArrayRef<WrittenCall> Mentions::callsAt(const Word &Name) const {
  const auto Found = Calls.find(Name.Location);
  return Found == Calls.end() ? ArrayRef<WrittenCall>() : Found->second;
}

StringRef Mentions::target(StringRef Name) const {
  const auto Found = Aliases.find(Name);
  return Found == Aliases.end() ? Name : StringRef(Found->second);
}

SmallVector<StringRef> Mentions::namespacesAt(const Word &Written,
                                              bool OrInUse) const {
  SmallVector<StringRef> Found;
  for (const auto &[Name, Range] : Namespaces)
    if ((OrInUse && Range.isInvalid()) ||
        (Range.getBegin() < Written.Location &&
         Written.Location < Range.getEnd()))
      Found.push_back(Name);
  return Found;
}

static void lookUpIn(const DeclContext &Scope, StringRef Name,
                     const ASTContext &Context, unsigned Directives,
                     SmallVector<const NamedDecl *> &Found) {
  const auto [First, Rest] = Name.split("::");
  const auto Own = Scope.lookup(&Context.Idents.get(First));
  for (const NamedDecl *Each : Own)
    if (Rest.empty())
      Found.push_back(Each);
    else if (const auto *Inner = dyn_cast<NamespaceDecl>(Each))
      lookUpIn(*Inner, Rest, Context, Directives, Found);
  if (Own.empty() && Directives > 0)
    for (const UsingDirectiveDecl *Each : Scope.using_directives())
      lookUpIn(*Each->getNominatedNamespace(), Name, Context, Directives - 1,
               Found);
}

SmallVector<const NamedDecl *> lookUpQualified(StringRef Name,
                                               const ASTContext &Context) {
  SmallVector<const NamedDecl *> Found;
  // Using-directives may form a ring.
  lookUpIn(*Context.getTranslationUnitDecl(), Name, Context, /*Directives=*/2,
           Found);
  return Found;
}

} // namespace clang::cutidy
