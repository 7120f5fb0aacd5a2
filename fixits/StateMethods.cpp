#include "fixits/StateMethods.h"
#include "analysis/ast/Names.h"
#include "analysis/ast/Syntax.h"
#include "analysis/library/Contents.h"
#include "analysis/library/Libraries.h"
#include "analysis/state/Changes.h"
#include "analysis/state/Purity.h"
#include "analysis/state/StateFlow.h"
#include "fixits/edit/Collisions.h"
#include "fixits/edit/Stability.h"
#include "fixits/edit/VectorAccess.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy {

/// Thrust's other engines discard by drawing, which would take quadratic time.
bool discardsQuickly(QualType Type) {
  const auto *Engine =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(classOf(Type));
  return entryOf(Engine).has(Trait::Congruential) &&
         Engine->getASTContext().getTypeSize(
             Engine->getTemplateArgs()[0].getAsType()) == 32 &&
         Engine->getTemplateArgs()[2].getAsIntegral().isZero();
}

static std::vector<Change> changesBy(const FunctionDecl &Operator,
                                     const CXXRecordDecl &Class,
                                     flow::Flow &Analysis) {
  const flow::Summary &Made = Analysis.summaryOf(Operator, &Class);
  return Made.Self ? changesOf(Made, objectOf(Made, Analysis.terms()), false)
                   : std::vector<Change>();
}

bool isStateful(const CXXRecordDecl &Functor, flow::Flow &Analysis) {
  return isLibraryEngine(&Functor) ||
         llvm::any_of(
             callOperators(&Functor), [&](const FunctionDecl *Operator) {
               return llvm::any_of(changesBy(*Operator, Functor, Analysis),
                                   [](const Change &Each) {
                                     return Each.IsCarried || !Each.IsScratch;
                                   });
             });
}

/// Its methods would be inherited by one that moves on in another way.
static void requireNoOtherOperator(const CXXRecordDecl &Class,
                                   const References &Code, Fix &Result) {
  const auto IsBase = [](const CXXRecordDecl &Base,
                         const CXXRecordDecl &Derived) {
    return findInHierarchy(&Derived, [&](const CXXRecordDecl &Each) {
      return Each.getLocation() == Base.getLocation();
    });
  };
  for (const FunctionDecl *Each : Code.code().functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->getOverloadedOperator() == OO_Call &&
        !Method->isConst() &&
        Method->getParent()->getLocation() != Class.getLocation() &&
        (IsBase(Class, *Method->getParent()) ||
         IsBase(*Method->getParent(), Class)))
      Result.refuse(describe(*Method->getParent()) +
                    " shares its members, and has an operator() of its own; "
                    "give each class its own state");
}

namespace {

class StateRewriter {
public:
  StateRewriter(const FunctionDecl &Operator, const Members &State,
                const Members &Scratch, const References &Code, Fix &Result)
      : Operator(Operator), State(State), Scratch(Scratch), Code(Code),
        Result(Result), Changed(State) {
    Changed.append(Scratch);
  }

  /// Sorts the members into those that follow from the index, and accumulators.
  bool classify() {
    Flow = StateFlow::of(Operator, State, {}, Scratch, Code);
    for (const ValueDecl *Member : State)
      if (followsFromIndex(*Member))
        Indexed.push_back(Member);
    Flow = StateFlow::of(Operator, State, Indexed, Scratch, Code);
    if (!Flow.Obstacle.empty())
      return Result.refuse(Flow.Obstacle);
    for (const Word *Each = &Code.wordAt(Operator.getBody()->getBeginLoc());
         !Each->Text.empty() && Each->Location < Operator.getEndLoc(); ++Each)
      if (!Code.isParsedName(*Each) &&
          llvm::any_of(State, [&](const ValueDecl *Member) {
            return Each->is(nameOf(*Member));
          }))
        return Result.refuse(
            "its state is used in code that #if or a macro leaves out");

    for (const ValueDecl *Member : State) {
      if (llvm::is_contained(Indexed, Member))
        continue;
      const StringRef Kind = accumulatorOf(*Member);
      if (Kind.empty())
        return Result.refuse(
            "'" + nameOf(*Member) +
            "' is neither a counter nor a sum, a product, a "
            "minimum or the like; write the recurrence as a scan with an "
            "associative operator, or as a serial loop");
      Accumulators.push_back(
          ("cutidy::" + Kind + "_of(" + name(*Member) + ")").str());
      IsRunning |= Flow.Read.contains(Member) || Kind == "last";
    }
    if (collidesBehindPointer())
      return Result.refuse(
          "its calls meet at elements behind a pointer, so one needs what "
          "another wrote; use an atomic, or a scan or a reduction by key");
    if (const StringRef Why = IsRunning ? obstacleToRehearsal(Operator) : "";
        !Why.empty())
      return Result.refuse(
          "a scan would first call it on a copy of each element, and " + Why +
          "; compute what each element adds, and call thrust::exclusive_scan "
          "on that");
    return true;
  }

  bool followsFromIndex() const { return Accumulators.empty(); }

  void addMethods(const CXXMethodDecl &Declared) {
    const CXXRecordDecl *Class = Declared.getParent();
    for (const StringRef Name : {"discard", "running", "results"})
      if (!lookUpMember(Class, &Code.context().Idents.get(Name)).empty())
        Result.refuse("the class has a member '" + Name + "' already");
    const auto *Template = Declared.getDescribedFunctionTemplate();
    const Word *First = &Code.wordAt(Template ? Template->getBeginLoc()
                                              : Declared.getBeginLoc());
    while (!First->previous().isAny({";", "{", "}", ":", ""}) &&
           !First->previous().InDirective)
      --First;
    const Word *Last = &Code.wordAt(Declared.getEndLoc());
    if (Declared.getEndLoc().isMacroID())
      Result.refuse("it would have to edit a macro");
    Last = Last->next().is(";") ? &Last->next() : Last;

    std::string Lines;
    const std::string Calls = parameterName("calls");
    if (!Indexed.empty())
      Lines +=
          method("void discard(std::size_t " + Calls + ")", advance(Calls));
    if (!Accumulators.empty())
      Lines += method(IsRunning ? "auto running()" : "auto results()",
                      "return " +
                          (Accumulators.size() == 1
                               ? Accumulators.front()
                               : "cutidy::accumulators(" +
                                     llvm::join(Accumulators, ", ") + ")") +
                          ";");
    Result.insertLinesAfter(*First, *Last, Lines);
    Result.include("cutidy/ordered.h", Declared.getLocation());
  }

  void addIndex(const LambdaExpr &Lambda) {
    if (!Accumulators.empty())
      Result.refuse(
          "only a class can declare accumulators; make the lambda one");
    if (!Lambda.hasExplicitParameters()) {
      Result.refuse("the lambda has no parameter list");
      return;
    }
    const std::string Index = parameterName("index");
    Result.insertAfter(Operator.getFunctionTypeLoc().getLParenLoc(),
                       "std::size_t " + Index +
                           (Operator.param_empty() ? "" : ", "));
    Result.insertLinesBefore(
        Code.wordAt(Operator.getBody()->getBeginLoc()).next(), advance(Index));
    Result.include("cutidy/ordered.h", Lambda.getBeginLoc());
  }

private:
  /// On one line, if it is short. A member's indentation is taken for one
  /// level.
  std::string method(const std::string &Head, StringRef Body) const {
    const std::string Start = "\n__host__ __device__ " + Head + " {";
    if (!Body.contains('\n') && Start.size() + Body.size() < 90)
      return Start + " " + Body.str() + " }";
    const SourceManager &Sources = Code.context().getSourceManager();
    const auto IndentationOf = [&](const Decl &Each) {
      return indentationAt(Code.wordAt(Each.getLocation()).Location, Sources);
    };
    const StringRef Level =
        IndentationOf(*Operator.getFirstDecl())
            .substr(IndentationOf(*cast<CXXMethodDecl>(Operator).getParent())
                        .size());
    std::string Text = Start;
    for (const StringRef Line : llvm::split(Body, '\n'))
      Text += ("\n" + (Level.empty() ? "  " : Level) + Line).str();
    return Text + "\n}";
  }

  bool collidesBehindPointer() const {
    llvm::MapVector<const ValueDecl *, SmallVector<Touch>> ByPointer;
    forEachEvaluated(Operator, [&](const Stmt &Node) {
      const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node);
      const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
      const auto *Star = dyn_cast<UnaryOperator>(&Node);
      const Expr *Pointer = nullptr, *Index = nullptr;
      if (Subscript)
        std::tie(Pointer, Index) =
            std::pair(Subscript->getLHS(), Subscript->getRHS());
      else if (Call && Call->getOperator() == OO_Subscript)
        std::tie(Pointer, Index) = std::pair(Call->getArg(0), Call->getArg(1));
      else if (Star && Star->getOpcode() == UO_Deref)
        Pointer = Index = Star->getSubExpr();
      const ValueDecl *Named = Pointer ? originOf(*Pointer) : nullptr;
      if (Named && !Named->getType()->isArrayType() &&
          !holdsItsElements(Named->getType()))
        ByPointer[Named].push_back({cast<Expr>(&Node), Index,
                                    mayWriteElement(cast<Expr>(Node), Code)});
    });
    return llvm::any_of(ByPointer, [&](const auto &Each) {
      return mayCollide(Each.second, State, Code);
    });
  }

  auto eventsOf(const ValueDecl &Member) const {
    return llvm::make_filter_range(
        Flow.Events,
        [&](const StateFlow::Event &Each) { return Each.Member == &Member; });
  }

  std::string name(const ValueDecl &Member) const {
    const auto *Method = cast<CXXMethodDecl>(&Operator);
    const bool IsInherited =
        isa<FieldDecl>(Member) &&
        cast<Decl>(Member.getDeclContext())->getLocation() !=
            Method->getParent()->getLocation();
    return (IsInherited ? "this->" : "") + nameOf(Member).str();
  }

  std::string parameterName(StringRef Wanted) const {
    const CXXRecordDecl &Class = *cast<CXXMethodDecl>(Operator).getParent();
    std::string Name = Wanted.str();
    const Word *First = &Code.wordAt(Class.getBeginLoc());
    const SourceLocation End =
        Code.wordAt(Class.isLambda() ? Operator.getEndLoc() : Class.getEndLoc())
            .Location;
    for (const Word *Each = First; !Each->Text.empty() && Each->Location < End;
         ++Each)
      if (Each->is(Name)) {
        Name = "earlier_" + Name;
        Each = First;
      }
    return Name;
  }

  /// A value that is cut down to the member's type at each step cannot be
  /// summed ahead.
  bool fits(const Update::Term &Term, QualType Type, Fold Kind) const {
    if (!Term.Value)
      return true;
    const QualType Given = Term.Value->IgnoreParenImpCasts()->getType();
    if (Kind == Fold::Last || Type->isRealFloatingType())
      return true;
    return Given->isIntegralOrEnumerationType() &&
           ((Kind != Fold::Max && Kind != Fold::Min) ||
            Code.context().hasSameUnqualifiedType(Given, Type) ||
            Code.context().getIntWidth(Given) <
                Code.context().getIntWidth(Type));
  }

  bool followsFromIndex(const ValueDecl &Member) const {
    const QualType Type = Member.getType().getNonReferenceType();
    const bool IsCounter =
        (Type->isArithmeticType() && !Type->isBooleanType()) ||
        Type->isPointerType();
    return (IsCounter || discardsQuickly(Type)) && !eventsOf(Member).empty() &&
           llvm::all_of(eventsOf(Member), [&](const StateFlow::Event &Each) {
             return Each.Kind == (IsCounter ? Fold::Sum : Fold::Draw) &&
                    !Each.IsConditional &&
                    llvm::all_of(Each.Terms, [&](const Update::Term &Term) {
                      return !Term.Value ||
                             (isInvariant(*Term.Value, Operator, Changed) &&
                              fits(Term, Type, Fold::Sum));
                    });
           });
  }

  StringRef accumulatorOf(const ValueDecl &Member) const {
    const QualType Type = Member.getType();
    const auto *Field = dyn_cast<FieldDecl>(&Member);
    if (eventsOf(Member).empty() || !Type->isArithmeticType() ||
        (Field && Field->isBitField()))
      return "";
    const Fold Kind = eventsOf(Member).begin()->Kind;
    const bool IsUniform =
        llvm::all_of(eventsOf(Member), [&](const StateFlow::Event &Each) {
          return Each.Kind == Kind && !Each.DependsOnState &&
                 (Kind != Fold::Last ||
                  (!Each.IsConditional && Each.Repeats.empty())) &&
                 llvm::all_of(Each.Terms, [&](const Update::Term &Term) {
                   return fits(Term, Type, Kind);
                 });
        });
    constexpr StringRef Names[] = {"",   "sum", "product", "max", "min",
                                   "or", "and", "xor",     "last"};
    return IsUniform && !(Type->isBooleanType() && Kind == Fold::Sum)
               ? Names[llvm::to_underlying(Kind)]
               : "";
  }

  /// The steps of one call, by their text, with how often each is added.
  llvm::MapVector<std::string, int, std::map<std::string, unsigned>>
  stepsOf(const ValueDecl &Member) {
    llvm::MapVector<std::string, int, std::map<std::string, unsigned>> Steps;
    for (const StateFlow::Event &Each : eventsOf(Member))
      for (const Update::Term &Term : Each.Terms) {
        std::string Factors;
        for (const Expr *Factor : llvm::concat<const Expr *const>(
                 Each.Repeats, ArrayRef(Term.Value)))
          if (Factor)
            Factors += " * " + Result.operandText(*Factor);
        Steps[Factors] += Term.IsNegative ? -1 : 1;
      }
    return Steps;
  }

  /// The count leads each product, so its type decides the arithmetic. An
  /// integer may wrap around, a pointer needs a sign, and a real number needs
  /// its precision.
  std::string countFor(const ValueDecl &Member,
                       const std::string &Calls) const {
    const QualType Type = Member.getType().getNonReferenceType();
    if (isGeneric(Member))
      return "cutidy::count_for<decltype(" + name(Member) + ")>(" + Calls + ")";
    if (Type->isPointerType())
      return "static_cast<std::ptrdiff_t>(" + Calls + ")";
    return Type->isRealFloatingType() ? "static_cast<double>(" + Calls + ")"
                                      : Calls;
  }

  static bool isGeneric(const ValueDecl &Member) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Member.getDeclContext());
    const auto *Function = dyn_cast<FunctionDecl>(Member.getDeclContext());
    const CXXRecordDecl *Pattern =
        Class ? Class->getTemplateInstantiationPattern() : nullptr;
    if (classOf(Member.getType()))
      return false;
    return (Function && Function->isTemplateInstantiation()) ||
           (Pattern &&
            llvm::any_of(Pattern->fields(), [&](const FieldDecl *Each) {
              return Each->getLocation() == Member.getLocation() &&
                     Each->getType()->isDependentType();
            }));
  }

  std::string advance(const std::string &Calls) {
    SmallVector<std::string> Statements;
    for (const ValueDecl *Member : Indexed)
      for (const auto &[Factors, Times] : stepsOf(*Member)) {
        const std::string Distance =
            countFor(*Member, Calls) +
            (std::abs(Times) == 1 ? ""
                                  : " * " + std::to_string(std::abs(Times))) +
            Factors;
        Statements.push_back(
            name(*Member) +
            (classOf(Member->getType())
                 ? ".discard(" + Distance + ");"
                 : (Times < 0 ? " -= " : " += ") + Distance + ";"));
      }
    return llvm::join(Statements, "\n");
  }

  const FunctionDecl &Operator;
  const Members &State, &Scratch;
  const References &Code;
  Fix &Result;
  Members Changed, Indexed;
  StateFlow Flow;
  SmallVector<std::string> Accumulators;
  bool IsRunning = false;
};

} // namespace

static bool describeFor(const FunctionDecl &Operator,
                        const CXXRecordDecl &Class,
                        ArrayRef<const ValueDecl *> Carried,
                        flow::Flow &Analysis, Fix &Result) {
  const References &Code = Analysis.index();
  const FunctionDecl *Definition = definitionOf(&Operator);
  Members State, Scratch;
  for (const Change &Each : changesBy(Operator, Class, Analysis)) {
    if (!Each.Member)
      return Result.refuse("it assigns its whole self");
    Members &Into = llvm::any_of(Carried,
                                 [&](const ValueDecl *Other) {
                                   return Other->getDeclName() ==
                                          Each.Member->getDeclName();
                                 })
                        ? State
                        : Scratch;
    if (!llvm::is_contained(Into, Each.Member))
      Into.push_back(Each.Member);
  }
  StateRewriter Rewriter(*Definition, State, Scratch, Code, Result);
  if (State.empty() || !Rewriter.classify())
    return false;
  const FunctionDecl *Pattern = Definition->getTemplateInstantiationPattern();
  const auto &Declared =
      *cast<CXXMethodDecl>((Pattern ? Pattern : Definition)->getFirstDecl());
  if (const LambdaExpr *Lambda = Code.lambdaOf(Class)) {
    Rewriter.addIndex(*Lambda);
  } else {
    requireNoOtherOperator(*Declared.getParent(), Code, Result);
    Rewriter.addMethods(Declared);
  }
  return Rewriter.followsFromIndex();
}

bool describeState(const Callable &Functor, ArrayRef<const ValueDecl *> Carried,
                   flow::Flow &Analysis, Fix &Result) {
  const auto Operators = withoutConstTwin(Functor.Operators);
  if (Operators.size() != 1 || !definitionOf(Operators.front()))
    return Result.refuse("it has several operator()s");
  if (llvm::is_contained(Carried, nullptr))
    return Result.refuse("it assigns its whole self");
  // Instances that would need different methods refuse each other's edits.
  bool FollowsFromIndex = true;
  for (const FunctionDecl *Each : instancesOf(*Operators.front()))
    FollowsFromIndex &=
        describeFor(*Each, *Functor.Class, Carried, Analysis, Result);
  return FollowsFromIndex;
}

} // namespace clang::cutidy
