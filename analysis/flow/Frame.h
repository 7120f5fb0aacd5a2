// What each element of one function's graph does to the state. The members are
// defined in the files that the comments name.
#ifndef CUTIDY_ANALYSIS_FLOW_FRAME_H
#define CUTIDY_ANALYSIS_FLOW_FRAME_H

#include "analysis/ast/Syntax.h"
#include "analysis/flow/Flow.h"
#include "analysis/flow/Graph.h"
#include "analysis/flow/State.h"
#include "analysis/library/Libraries.h"
#include "clang/AST/ParentMap.h"

namespace clang::cutidy::flow {

/// What an expression gives. It relies on no implicit cast, since a template's
/// pattern has none.
struct Operand {
  /// The address of the object, if it names one; else the value.
  const Value *Is = nullptr;
  bool IsObject = false;
  /// In a pattern, the type that it has in this call, if that is known.
  QualType Type = {};
  const Expr *Source = nullptr;
  /// The address of the object that the value is a copy of.
  const Value *CopiedFrom = nullptr;
  /// Where the value waits for its destructor.
  const Place *Temporary = nullptr;
};

/// A call whose operands are evaluated.
struct Invocation {
  /// Null for a destructor that runs by itself.
  const Expr *Site = nullptr;
  /// Null if it is not resolved.
  const FunctionDecl *Callee = nullptr;
  DeclarationName Name = {};
  std::optional<Operand> Object = {};
  SmallVector<Operand, 4> Arguments = {};

  /// The object, if there is one, and then the arguments.
  SmallVector<Operand, 4> operands() const;
};

/// Which part of an object a change that we cannot see may reach.
enum class Extent { Object, Array, AllReachable };

class Application;

class Frame {
public:
  /// \p Result has its definition and its inputs, and gets the rest.
  Frame(Flow &Whole, const Graph &Blocks, const Stmt &Body, Summary &Result);

  State Now;
  Phase When = 0;

  Domain &terms() { return Terms; }
  States &states() { return All; }
  const Summary &summary() const { return Made; }

  // Frame.cpp
  void execute(const CFGElement &Element, const CFGBlock &Block);
  /// When the block's terminator takes its first successor.
  Condition decide(const CFGBlock &Block);
  void finish(const State &AtExit);
  /// Gives the function up.
  void exceed(const Limit &Bound);
  bool hasGivenUp() const { return HasGivenUp; }

  // Expressions.cpp
  const Value *valueOf(const Expr *Evaluated);
  /// Null unless Clang folds it to an integer.
  const Value *constantOf(const Expr &Expression);

  // Storage.cpp
  size_t accessCount() const { return Made.Accesses.size(); }
  void markStride(size_t FirstAccess, const Value *Stride);

private:
  friend Application;

  // Frame.cpp
  void bindCaptures(const CXXRecordDecl &Closure);
  /// As the user's code means it, so never a closure. It may be null.
  QualType typeOfThis();
  void findDestinations();
  void declare(const VarDecl &Variable);
  /// The object itself, for a base.
  const Value *addressOfMember(const CXXCtorInitializer &Initialiser);
  void initialise(const CXXCtorInitializer &Initialiser);
  void returnValue(const Expr *Returned);
  void runDestructor(const CFGImplicitDtor &Element);
  void exportStores(const State &AtExit);
  void spend(size_t Steps);
  const Place *placeOf(const ValueDecl &Variable);
  const Value *selfAddress();

  // Storage.cpp
  /// These two record no access.
  const Value *peek(const Value *Address, const State &In);
  void poke(const Value *Address, const Value *New);
  const Value *peek(const Value *Address) { return peek(Address, Now); }
  const Value *peek(const Place &Where, const State &In);
  const Value *load(const Value *Address, const Expr *Site, bool IsUse = true);
  void store(const Value *Address, const Value *New, const Expr *Site);
  /// Gives the object an unknown value. escape also records that.
  void clobber(const Value *Address, const Expr *Site, Extent Reach);
  void escape(const Value *Address, const Expr *Site, Extent Reach);
  void escapeWhatIsHeld(const Value *Holder, const Expr *Site);
  const Value *propertyOf(const Value *Address, Property Which,
                          const State &In);
  void setProperty(const Value *Address, Property Which, const Value *New);
  /// Records \p Kind for each place that \p Address may lead to.
  void touch(const Value *Address, Access Kind);
  void record(Access Done);
  bool findsInitialValue(const Place &Where, Condition Guard);
  void trackLostWrite(const Place &Where, const Access &Done);
  /// The part of a guard that means something to a caller.
  Condition forCallers(Condition Guard);
  const Value *opaque(const Expr *Site, QualType Type = {},
                      uint16_t Depends = OnOpaque,
                      const void *Detail = nullptr);

  // Expressions.cpp
  Operand operandOf(const Expr *Evaluated);
  Operand evaluate(const Expr &Expression);
  /// For an expression that is in no graph, as a default argument is.
  Operand evaluateTree(const Expr &Expression);
  Operand evaluateName(const ValueDecl &Named, const Expr &Use);
  Operand evaluateMember(const MemberAccess &Access, const Expr &Use);
  Operand evaluateThis();
  Operand evaluateObject(const Expr *Base, bool IsArrow);
  Operand evaluateCast(const CastExpr &Cast);
  Operand evaluateConditional(const AbstractConditionalOperator &Choice);
  Operand evaluateList(const Expr &List, ArrayRef<Expr *> Values);
  Operand evaluateLambda(const LambdaExpr &Lambda);
  Operand evaluateOther(const Expr &Expression);
  Operand held(const Value *Address, QualType Type);
  Condition truthOf(const Expr *Evaluated);
  /// Reads the object, if it is one. An array gives its address.
  const Value *rvalue(const Operand &Of);
  /// Puts a value into a temporary, if it is not an object.
  const Value *addressOf(const Operand &Of);
  /// What a variable or a member of this type holds, if it is given \p From.
  const Value *boundTo(QualType Type, const Operand &From);

  // Operators.cpp
  Operand evaluateOperator(const Expr &Site, OverloadedOperatorKind Kind,
                           ArrayRef<const Expr *> Operands, bool IsPostfix);
  Operand applyBuiltIn(const Expr &Site, OverloadedOperatorKind Kind,
                       ArrayRef<Operand> Operands, bool IsPostfix);
  Operand assign(const Expr &Site, OverloadedOperatorKind Kind,
                 ArrayRef<Operand> Operands, bool IsPostfix);
  const Value *compute(BinaryOperatorKind Kind, const Operand &Left,
                       const Operand &Right);
  const Value *fit(const Value *Number, QualType Type);
  bool isConsumed(const Expr &Expression);

  // Calls.cpp
  Operand evaluateCall(const CallExpr &Call);
  Operand invoke(Invocation Call);
  const FunctionDecl *overriderFor(const Invocation &Call);
  const Summary &summaryFor(const Invocation &Call);
  Operand invokeUnknown(const Invocation &Call);
  /// A term for the result, if it follows from the numbers that the call is
  /// given.
  const Value *applyMathematics(const Invocation &Call);
  void passToUnknown(const Operand &Argument, QualType Parameter,
                     const Invocation &Call);
  bool dependsOnThread(const Invocation &Call);
  void mayCall(const Operand &Functor, const FunctionDecl &Operator,
               const Expr *Site);
  bool reportsFailure(const Invocation &Call) const;
  Operand resultOf(const Invocation &Call, const Value *Returned);
  void callThrough(const Value *Target, Access Kind);
  const Link *link(const Link &Step) { return Whole.keep(Step); }

  // Lifetimes.cpp
  Operand evaluateConstruction(const CXXConstructExpr &Construction);
  Operand evaluateNew(const CXXNewExpr &New);
  const Value *addressOfNew(const CXXNewExpr &New);
  void evaluateDelete(const CXXDeleteExpr &Delete);
  const Value *allocate(const Expr &Site, QualType Element, Memory In);
  /// Gives the allocation room for \p Count objects, or bytes if \p Each is
  /// null.
  void setSize(const Value *Address, const Value *Count, QualType Each = {});
  void construct(Invocation Call, const CXXRecordDecl &Class);
  /// Sets the members of \p Class alone, which may be the object's base.
  void assignAs(const CXXRecordDecl &Class, const Value *Address,
                const Value *New);
  /// \p End is the mark for the memory that goes with it.
  void destroy(const Value *Address, QualType Type, const Value *End);
  void destroyOwned(const Value *Owner, QualType Type, const Value *End);
  void release(const Value *Address, const Expr &Site);

  // LibraryCalls.cpp
  Operand invokeLibrary(const Invocation &Call, const Entry &Known);
  std::optional<Operand> applyEffect(const Invocation &Call, Effect Does,
                                     ArrayRef<Operand> Targets);
  std::optional<Operand> select(const Invocation &Call, Effect Does,
                                const Operand &From);
  std::optional<Operand> change(const Invocation &Call, Effect Does,
                                ArrayRef<Operand> Targets);

  void copyBytes(const Invocation &Call, const Operand &To,
                 const Operand &From);
  void share(const Operand &Pointer);
  std::optional<Operand> operateOnPointer(const Invocation &Call,
                                          ArrayRef<Operand> Given);
  /// The address of what \p Path names.
  const Value *addressOfArgument(const Invocation &Call,
                                 const ArgumentPath &Path);

  // LibraryObjects.cpp
  const Value *constructLibrary(const Invocation &Call,
                                const CXXRecordDecl &Class);
  const Value *holdCallable(const Operand &Callable, const Invocation &Call);
  const Value *wrap(const CXXRecordDecl *Class, ArrayRef<Operand> Arguments);

  // Allocators.cpp
  Operand invokeAllocator(const Invocation &Call, const Entry &Known);

  // Views.cpp
  const Value *makeView(const Invocation &Call);
  std::optional<Operand> operateOnView(const Invocation &Call, Effect Does,
                                       ArrayRef<Operand> Given);
  std::optional<Operand> operateOnHandle(const Invocation &Call, Effect Does,
                                         ArrayRef<Operand> Given);

  // Containers.cpp
  const Value *partAddress(const Operand &Container, Step::Kind Which);
  const Value *beginOf(const Operand &Range, const Expr &Site);
  const Value *makeContainer(const Invocation &Call,
                             const CXXRecordDecl &Class);
  const Value *takeOwnership(const Operand &From, bool IsMove);
  void grow(const Operand &Container, const Value *Size, const Expr &Site,
            bool IsReserve);
  bool changeContainer(const Invocation &Call, Effect Does,
                       ArrayRef<Operand> Operands);
  std::optional<Operand> changeOwner(const Invocation &Call, Effect Does,
                                     ArrayRef<Operand> Operands);

  // Launches.cpp
  void launch(const Invocation &Call, const LaunchForm &Form);
  void launch(Launch Request);
  void runKernel(Launch Request, const FunctionDecl &Kernel, bool IsInDoubt);
  void runAlgorithm(const Invocation &Call, const AlgorithmCall &Algorithm);
  void runOnHost(const Invocation &Call, const AlgorithmCall &Loop);
  void cross(const Operand &Argument, const DeviceUse &Use, const Crossing &As,
             ArrayRef<Operand> Arguments);
  void callOnDevice(const Operand &Functor, const DeviceUse &Use,
                    const Crossing &As, ArrayRef<Operand> Arguments);
  /// Records that code out of sight gets the pointers in \p Given.
  void passOn(const Value *Given, bool IsPointer, DeviceUse Use);
  std::optional<Operand> operateOnAdaptor(const Invocation &Call,
                                          ArrayRef<Operand> Given);
  void dereferenceAdaptor(const Operand &Iterator, const Expr &Site);
  /// Adds the properties of its subject, and settles it.
  void use(DeviceUse Use);
  /// Keeps it for the callers if they know more, and else reports it.
  void settle(DeviceUse Use);

  // Tracing.cpp
  void emit(Event Happened);
  void endTrace(const State &AtExit);
  Buffer bufferAt(const Value *Address, const Expr *Written, bool IsOutput);
  /// Whether the device may have to do with what the host touches there.
  bool isWorthTracing(const Buffer &Touched);
  void traceAccess(const Value *Address, const Access &Done);
  void traceDivision(const Expr &Site, BinaryOperatorKind Operator,
                     const Value *A, const Value *B, const Value *Result);
  void traceUnknown(const Expr *Site);
  void traceLibraryCall(const Invocation &Call, const Entry &Known);
  void traceAlgorithm(const Invocation &Call, const AlgorithmCall &Algorithm);
  void traceLaunch(const Invocation &Call, const LaunchForm &Form,
                   const Launch &Request);
  /// These two record no access, and give null for no argument.
  const Value *argumentValue(const Invocation &Call,
                             std::optional<int> Position);
  Dimensions dimensionsOf(const Operand &Size);

  // Reaches.cpp
  void noteSubscript(const Expr &Site, const Value *Base, const Value *Index);
  void noteReach(const Reach &Found);

  Flow &Whole;
  Domain &Terms;
  ASTContext &Context;
  const Graph &Blocks;
  const Stmt &Body;
  Summary &Made;
  States All;
  /// Launches count only in code that the device cannot run.
  const bool IsHostCode;
  const bool IsTraced;
  /// The accesses are those of a library or a callee, which has its own events.
  bool IsQuiet = false;
  const CFGBlock *CurrentBlock = nullptr;
  size_t StepsTaken = 0;
  bool HasGivenUp = false;

  llvm::DenseMap<const Expr *, Operand> Operands;
  llvm::DenseMap<const ValueDecl *, const Place *> Variables;
  /// The types that a pattern's references have in this call.
  llvm::DenseMap<const ValueDecl *, QualType> Referred;
  /// The members of the closure, by captured variable; null for `this`.
  llvm::SmallDenseMap<const ValueDecl *, Step> Captures;
  /// What each construction builds, unless that is a temporary.
  llvm::DenseMap<const Expr *,
                 llvm::PointerUnion<const VarDecl *, const CXXCtorInitializer *,
                                    const CXXNewExpr *>>
      Destinations;
  /// The address of each object that another is a plain copy of. The two share
  /// what they own.
  llvm::DenseMap<const Place *, const Value *> Originals;

  const Place *Returned;
  std::optional<ParentMap> Parents;

  using AccessKey =
      std::tuple<unsigned, const Place *, const Expr *, const Expr *>;
  llvm::DenseMap<AccessKey, size_t> AccessNumbers;
  llvm::DenseMap<const Place *, unsigned> WriteCounts;
  llvm::DenseMap<Condition, Condition> CallerGuards;
  using UseKey = std::tuple<const Expr *, const Place *, const Value *,
                            const Value *, const Value *, Condition>;
  llvm::DenseSet<UseKey> SettledUses;
  llvm::DenseMap<const Value *, unsigned> UseCounts;
};

/// Whether it holds an address and nothing else that we follow.
bool isPointerLike(QualType Type);

} // namespace clang::cutidy::flow

#endif // CUTIDY_ANALYSIS_FLOW_FRAME_H
