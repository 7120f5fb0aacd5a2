#include "analysis/ast/References.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

static SourceLocation identity(const Decl &Declaration) {
  const Decl *Written = &Declaration;
  if (const auto *Function = dyn_cast<FunctionDecl>(Written))
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern(false))
      Written = Pattern;
  return Written->getCanonicalDecl()->getLocation();
}

SmallVector<const Expr *, 4> argumentsOf(const Expr &Invocation) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Invocation))
    return SmallVector<const Expr *, 4>(Construction->arguments());
  const auto &Call = cast<CallExpr>(Invocation);
  SmallVector<const Expr *, 4> Arguments(Call.arguments());
  if (isa<CXXOperatorCallExpr>(Call) &&
      isa_and_nonnull<CXXMethodDecl>(Call.getDirectCallee()))
    Arguments.erase(Arguments.begin());
  return Arguments;
}

const VarDecl *variableNamedBy(const Expr *Value) {
  const auto *Reference =
      Value ? dyn_cast<DeclRefExpr>(ignoreCopies(Value)) : nullptr;
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

SourceLocation nameLocation(const Expr &Use) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Use))
    return Reference->getLocation();
  if (const auto *Access = dyn_cast<CXXDependentScopeMemberExpr>(&Use))
    return Access->getMemberLoc();
  return Use.getExprLoc();
}

References::References(ASTContext &Context, const UserCode &Code)
    : Context(Context), Code(Code) {
  const SourceManager &Sources = Context.getSourceManager();
  for (const Decl *Declaration : userDeclarations(Context))
    Files.insert(
        Sources.getFileID(Sources.getExpansionLoc(Declaration->getLocation())));
  for (const FunctionDecl *Function : Code.functions()) {
    Files.insert(
        Sources.getFileID(Sources.getExpansionLoc(Function->getLocation())));
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Each : Constructor->inits()) {
        add(Each->getInit(), Function);
        if (Each->isWritten() && Each->getAnyMember())
          Initialisers[identity(*Each->getAnyMember())].push_back(
              Each->getInit());
      }
    add(Function->getBody(), Function);
  }
  for (const VarDecl *Variable : Code.staticVariables())
    if (Variable->getInit() && !Variable->isStaticLocal()) {
      add(Variable->getInit(), nullptr);
      Initialised[Variable->getInit()] = Variable;
    }
}

void References::add(const Stmt *Root, const FunctionDecl *Function) {
  SmallVector<std::pair<const Stmt *, const Stmt *>, 32> Pending = {
      {Root, nullptr}};
  while (!Pending.empty()) {
    const auto [Node, Parent] = Pending.pop_back_val();
    if (!Node)
      continue;
    // Instantiations share the nodes that do not depend on the arguments.
    const auto [Entry, IsNew] =
        Nodes.insert_or_assign(Node, Position{Parent, Function});
    if (IsNew)
      record(*Node);
    const size_t First = Pending.size();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
      for (const Stmt *Child : Lambda->capture_inits())
        Pending.emplace_back(Child, Node);
    else
      for (const Stmt *Child : Node->children())
        Pending.emplace_back(Child, Node);
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

void References::recordInvocation(const Expr &Invocation,
                                  const FunctionDecl &Callee) {
  Invocations[identity(Callee)].push_back(&Invocation);
  ExactInvocations[Callee.getCanonicalDecl()].push_back(&Invocation);
}

void References::record(const Stmt &Node) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Node)) {
    Uses[identity(*Reference->getDecl())].push_back(Reference);
  } else if (const auto *Access = dyn_cast<MemberExpr>(&Node)) {
    Uses[identity(*Access->getMemberDecl())].push_back(Access);
    Resolved.insert(Access->getMemberLoc());
  } else if (const auto *Unknown =
                 dyn_cast<CXXDependentScopeMemberExpr>(&Node)) {
    Unresolved[Unknown->getMember()].push_back(Unknown);
  } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
    if (const FunctionDecl *Callee = Call->getDirectCallee())
      recordInvocation(*Call, *Callee);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node)) {
    const CXXConstructorDecl *Constructor = Construction->getConstructor();
    if (Constructor->isInheritingConstructor())
      Constructor = Constructor->getInheritedConstructor().getConstructor();
    if (!Constructor->isImplicit())
      recordInvocation(*Construction, *Constructor);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    Lambdas[Lambda->getLambdaClass()] = Lambda;
  } else if (const auto *List = dyn_cast<InitListExpr>(&Node)) {
    if (List->isSemanticForm() && !List->isTransparent())
      recordList(*List, List->inits());
  } else if (const auto *Parenthesised =
                 dyn_cast<CXXParenListInitExpr>(&Node)) {
    recordList(*Parenthesised, Parenthesised->getInitExprs());
  } else if (const auto *Statement = dyn_cast<DeclStmt>(&Node)) {
    for (const Decl *Declaration : Statement->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declaration)) {
        Statements[Local] = Statement;
        if (Local->getInit())
          Initialised[Local->getInit()] = Local;
      }
  }
}

void References::recordList(const Expr &List, ArrayRef<const Expr *> Values) {
  const CXXRecordDecl *Class =
      List.getType().isNull() ? nullptr : List.getType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isUnion() ||
      Values.size() < Class->getNumBases())
    return;
  SmallVector<const FieldDecl *> Named(Class->fields());
  llvm::erase_if(Named, std::mem_fn(&FieldDecl::isUnnamedBitField));
  for (const auto [Field, Value] :
       llvm::zip(Named, Values.drop_front(Class->getNumBases())))
    if (Value && !isa<CXXDefaultInitExpr>(Value))
      Initialisers[identity(*Field)].push_back(Value);
}

SmallVector<const Expr *>
References::withoutPatterns(ArrayRef<const Expr *> Found) const {
  const auto InPattern = [&](const Expr *Each) {
    const FunctionDecl *Function = functionOf(*Each);
    return Function && Function->isDependentContext();
  };
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const Expr *Each : Found)
    if (!InPattern(Each))
      Instantiated.insert(Each->getEndLoc());
  SmallVector<const Expr *> Kept;
  for (const Expr *Each : Found)
    if (!InPattern(Each) ||
        !(Instantiated.contains(Each->getEndLoc()) ||
          (isa<ParenListExpr>(Each) && !Instantiated.empty())))
      Kept.push_back(Each);
  return Kept;
}

SmallVector<const Expr *>
References::usesOf(const ValueDecl &Declaration) const {
  SmallVector<const Expr *> Found =
      withoutPatterns(Uses.lookup(identity(Declaration)));
  // A class's implicit members have the place of its name.
  llvm::erase_if(Found, [&](const Expr *Use) {
    const auto *Access = dyn_cast<MemberExpr>(Use);
    return (Access ? Access->getMemberDecl()
                   : cast<DeclRefExpr>(Use)->getDecl())
               ->getDeclName() != Declaration.getDeclName();
  });
  return Found;
}

SmallVector<const Expr *>
References::unresolvedUsesOf(const ValueDecl &Member) const {
  SmallVector<const Expr *> Found(Unresolved.lookup(Member.getDeclName()));
  llvm::erase_if(Found, [&](const Expr *Use) {
    return Resolved.contains(nameLocation(*Use));
  });
  return Found;
}

SmallVector<const Expr *>
References::initialisersOf(const FieldDecl &Field) const {
  SmallVector<const Expr *> Found =
      withoutPatterns(Initialisers.lookup(identity(Field)));
  if (const Expr *Default = Field.getInClassInitializer())
    Found.push_back(Default);
  return Found;
}

SmallVector<const Expr *>
References::invocationsOf(const FunctionDecl &Function) const {
  return withoutPatterns(Invocations.lookup(identity(Function)));
}

SmallVector<const Expr *>
References::argumentsFor(const ParmVarDecl &Parameter) const {
  SmallVector<const Expr *> Found;
  const auto *Function = dyn_cast<FunctionDecl>(Parameter.getDeclContext());
  if (!Function)
    return Found;
  // Counted here, since the elements of a pack share one scope index.
  const size_t Position = llvm::find(Function->parameters(), &Parameter) -
                          Function->parameters().begin();
  for (const Expr *Invocation : Function->isDependentContext()
                                    ? invocationsOf(*Function)
                                    : withoutPatterns(ExactInvocations.lookup(
                                          Function->getCanonicalDecl()))) {
    if (const auto Arguments = argumentsOf(*Invocation);
        Position < Arguments.size()) {
      const auto *Default = dyn_cast<CXXDefaultArgExpr>(Arguments[Position]);
      Found.push_back(Default ? Default->getExpr() : Arguments[Position]);
    }
  }
  return Found;
}

static bool isTransparent(const Stmt *Node) {
  return isa_and_nonnull<ParenExpr, ImplicitCastExpr, FullExpr,
                         MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Node);
}

const Stmt *References::userOf(const Expr &Value) const {
  const Stmt *Parent = parentOf(Value);
  while (isTransparent(Parent))
    Parent = parentOf(*Parent);
  return Parent;
}

const Stmt *References::statementOf(const Stmt &Node) const {
  const Stmt *Inner = &Node;
  for (const Stmt *Outer = parentOf(Node); Outer;
       Inner = std::exchange(Outer, parentOf(*Outer)))
    if (isa<CompoundStmt>(Outer))
      return Inner;
  return nullptr;
}

const VarDecl *References::initialisedBy(const Expr &Value) const {
  for (const Expr *Whole = &Value; Whole;) {
    if (const VarDecl *Variable = Initialised.lookup(Whole))
      return Variable;
    const auto *Outer = dyn_cast_or_null<Expr>(parentOf(*Whole));
    Whole =
        Outer && ignoreCopies(Outer) == ignoreCopies(&Value) ? Outer : nullptr;
  }
  return nullptr;
}

bool References::isInside(const Stmt &Node, const Stmt &Ancestor) const {
  const Stmt *Step = &Node;
  while (Step && Step != &Ancestor)
    Step = parentOf(*Step);
  return Step != nullptr;
}

const Tokens &References::tokensOf(FileID File) const {
  return Written.try_emplace(File, Context, File).first->second;
}

ArrayRef<Word> References::wordsOf(FileID File) const {
  return tokensOf(File).all();
}

const Word &References::wordAt(SourceLocation Location) const {
  const SourceManager &Sources = Context.getSourceManager();
  Location = Sources.getFileLoc(Location);
  return tokensOf(Sources.getFileID(Location)).at(Location);
}

} // namespace clang::cutidy
