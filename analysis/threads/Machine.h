// Runs the threads of a block through the syntax tree, all together, with real
// indices and unknown data. Its methods are listed by the file that has them.
#ifndef CUTIDY_ANALYSIS_THREADS_MACHINE_H
#define CUTIDY_ANALYSIS_THREADS_MACHINE_H

#include "analysis/ast/Syntax.h"
#include "analysis/threads/Decisions.h"
#include "analysis/threads/Record.h"
#include "llvm/ADT/BitVector.h"

namespace clang::cutidy::threads {

/// The most steps of one run. A step is one operation of one thread, or of all
/// where they agree.
constexpr uint64_t StepBudget = 4'000'000;
/// A loop is left past this share, so that the code after it is run too.
constexpr uint64_t LoopBudget = StepBudget / 8;
constexpr unsigned WarpLanes = 32;

/// Runs a few blocks of the grid, into \p Result.
void run(Record &Result, bool IsSplit);

/// Adds a fault if some block comes to more barriers of the grid than another.
void compareGridWaits(Record &Result);

/// Null unless its body is the user's, and can be run.
const FunctionDecl *runnable(const FunctionDecl *Callee);

template <class... Jumps> bool hasJump(const Stmt *Node) {
  bool Found = false;
  forEachEvaluated(Node,
                   [&](const Stmt &Each) { Found |= isa<Jumps...>(Each); });
  return Found;
}

/// Whether it may do more than work on the thread's own numbers.
bool mayReachOthers(const Stmt *Branch);

class Machine {
public:
  Machine(Record &Result, Decisions &Input, uint16_t Block, uint64_t &Steps);

  void runBlock();

private:
  using Threads = llvm::BitVector;

  struct Cell {
    Lanes Value;
    /// Tells the types apart under which it may be read.
    int64_t Tag = 0;
  };

  struct Object {
    /// What is Unseen gives opaque values, and takes part in no race.
    enum class Kind : uint8_t { Global, Unseen, Private, Shared };
    Kind Is = Kind::Private;
    std::map<int64_t, Cell> Cells = {};
    /// What the other cells hold is made from this.
    Lanes Rest = {Scalar()};
    /// How many threads were active when it was made.
    size_t Owners = 0;
    /// Conditions::Innermost when it was made.
    uint32_t MadeUnder = 0;
    /// It is the functor or an argument, as the host gave it.
    bool IsArgument = false;
    /// It is being given its first value.
    bool IsNew = false;
    /// Of shared memory, or of a built-in.
    const VarDecl *Variable = nullptr;
    int64_t Size = 0, Tag = 0;
    bool IsWritten = false, MayBeWritten = false;
  };

  /// The tests that the threads are under.
  struct Conditions {
    std::vector<uint16_t> Taints;
    /// Numbers the last of them that had taints to give.
    uint32_t Innermost = 0;

    uint16_t operator[](unsigned Thread) const { return Taints[Thread]; }
  };

  struct Frame {
    const FunctionDecl *Function = nullptr;
    const Spot *Call = nullptr;
    Lanes This = {}, Result = {};
    Threads Returned = {};
    /// Its variables and temporaries.
    llvm::DenseMap<const void *, uint32_t> Objects =
        llvm::DenseMap<const void *, uint32_t>();
  };

  /// Threads that wait where others have not come. It is a fault once those
  /// others turn out to go on.
  struct Wait {
    Fault Found;
    Threads Arrived, Missing;
    Teamwork Does;
    uint32_t Mask = 0;
  };

  /// A place where something was read that nobody wrote.
  struct Origin {
    Fault Found;
    bool IsOfUnwrittenObject;
    bool IsReported = false;
  };

  // Statements.cpp
  void execute(const Stmt *Node);
  void arrive(const Stmt &Node);
  void declare(const VarDecl &Variable);
  void executeIf(const IfStmt &If);
  void executeLoop(const Stmt &Loop, const Stmt *Declared, const Expr *Test,
                   const Stmt *Step, const Stmt *Body);
  void executeSwitch(const SwitchStmt &Switch);
  /// The active threads for which \p Outcome is true. Their paths take its
  /// taints.
  Threads enter(const Lanes &Outcome, const Expr *Test);
  void stop();

  // Wishes.cpp
  /// Whether only \p Else has atomics or barriers. The host may choose the
  /// plain branch just where no threads meet.
  bool prefersElse(const Stmt *Then, const Stmt *Else);
  /// mayReachOthers, worked out once for each branch.
  bool isWorthTaking(const Stmt *Branch);
  Wish wishFor(const IfStmt &If);

  // Comparisons.cpp
  Lanes test(const Expr *Value, Wish Wanted);
  Lanes compare(const Expr &Site, BinaryOperatorKind Operator, const Lanes &A,
                const Lanes &B, Numeric Type, Wish Wanted);
  /// A thread inside a warp at which an unknown bound may fall.
  std::optional<unsigned> endOfCount(const Decisions::Question &Asked,
                                     const Lanes &A, const Lanes &B) const;

  // Expressions.cpp
  /// The address of an lvalue or of a class, and else the value.
  Lanes evaluate(const Expr *Value, Wish Wanted = Wish::Any);
  Lanes evaluateName(const DeclRefExpr &Name);
  Lanes evaluateSubscript(const ArraySubscriptExpr &Subscript);
  Lanes evaluateCast(const CastExpr &Cast, Wish Wanted);
  Lanes evaluateUnary(const UnaryOperator &Unary, Wish Wanted);
  Lanes evaluateBinary(const BinaryOperator &Binary, Wish Wanted);
  Lanes evaluateChoice(const Expr *Test, const Expr *Then, const Expr *Else,
                       Wish Wanted);
  Lanes arithmetic(BinaryOperatorKind Operator, const Lanes &A,
                   QualType TypeOfA, const Lanes &B, QualType TypeOfB);
  std::optional<Lanes> constant(const Expr &Value);
  /// Its own for each thread.
  Lanes fresh(uint16_t Taints);

  /// \p Make gives the value of a thread from those of \p A and \p B.
  template <class Function>
  Lanes map(const Lanes &A, const Lanes &B, Function Make) {
    if (A.size() == 1 && B.size() == 1)
      return {Make(A.front(), B.front())};
    return forEachThread([&](unsigned Thread) {
      return Make(laneOf(A, Thread), laneOf(B, Thread));
    });
  }
  template <class Function> Lanes forEachThread(Function Make) {
    Lanes Result(Count);
    Steps += Count;
    for (const unsigned Thread : Active.set_bits())
      Result[Thread] = Make(Thread);
    return Result;
  }
  /// Gives the active threads of \p Into their values of \p From.
  void merge(Lanes &Into, const Lanes &From);
  const Scalar &first(const Lanes &All) const {
    return laneOf(All, std::max(Active.find_first(), 0));
  }

  // Objects.cpp
  Lanes newObject(const void *Key);
  Lanes addressOf(const VarDecl &Variable);
  Lanes thisPointer();
  Lanes memberOf(const Lanes &Whole, const FieldDecl &Field);
  Lanes offset(const Lanes &Address, int64_t Bytes);
  /// The pointer that a thread's own object holds at \p Address.
  Lanes loadOwn(const Lanes &Address);
  void initialise(const Lanes &Address, QualType Type, const Expr *Value);
  void copy(const Lanes &To, const Lanes &From, QualType Type,
            const Expr &Site);
  /// False if it has too many numbers and pointers to go through.
  bool forEachPart(QualType Type, int64_t Offset,
                   llvm::function_ref<void(int64_t, QualType)> Visit);
  int64_t tagOf(QualType Type) const;
  const Spot &spotOf(const Expr &Site);
  Touch witness(unsigned Thread, const Spot &At) const;

  // Accesses.cpp
  Lanes load(const Lanes &Address, QualType Type, const Expr &Site);
  Scalar loadOne(const Scalar &Address, unsigned Thread, int64_t Tag,
                 const Spot &At);
  void store(const Lanes &Address, QualType Type, Lanes Value,
             const Expr &Site);
  void storeOne(const Scalar &Address, unsigned Thread, int64_t Tag,
                const Scalar &Value, bool IsUpdate);
  void touch(Touch::Kind Is, const Scalar &Address, unsigned Thread,
             const Scalar &Value, bool IsSpecial, const Spot &At);

  Scalar garbage(const Fault &Found, bool IsOfUnwrittenObject);
  void useGarbage(const Scalar &Value, unsigned Thread, bool IsStored);

  // Forgetting.cpp
  /// Forgets what a part that is left out might have written to shared memory,
  /// and with \p OwnToo to variables. Gives the widest barrier that it has.
  Teamwork skip(const Stmt *Part, bool OwnToo);
  /// Code out of sight may write what \p Address leads to.
  void escape(const Lanes &Address, bool OwnToo = true, unsigned Depth = 0);

  // Overruns.cpp
  bool areAllSpare() const;
  bool mayGuard(const Lanes &A, const Lanes &B, const Lanes &Outcome) const;
  /// A spare thread that stores where there is room may be meant to.
  void noteSpareWork(const Lanes &Address, const Lanes &Value);
  void checkOverrun(const Lanes &Address, QualType Type, const Spot &At);

  // Calls.cpp
  Lanes evaluateCall(const CallExpr &Call);
  void construct(const Lanes &Address, const CXXConstructExpr &Built);
  Lanes invoke(const FunctionDecl &Function, const Expr &Site, Lanes This,
               ArrayRef<const Expr *> Arguments);
  void giveArguments();

  // Unseen.cpp
  Lanes callLibrary(const CallExpr &Call, const CallShape &Shape);
  Lanes callAtomic(const CallExpr &Call, ArrayRef<Lanes> Arguments);
  Lanes callUnknown(const Expr &Call, const FunctionDecl *Callee,
                    ArrayRef<const Expr *> Written, ArrayRef<Lanes> Arguments);
  /// An object of a class is made of \p Value.
  Lanes resultOf(const Expr &Call, Lanes Value);
  void executeAsm(const AsmStmt &Asm);

  // Calculations.cpp
  std::optional<Lanes> calculate(const CallExpr &Call,
                                 ArrayRef<const Expr *> Written,
                                 MutableArrayRef<Lanes> Arguments);

  // Groups.cpp
  /// 0 if it is not known.
  int64_t sizeOfGroup(QualType Group) const;
  std::optional<Lanes> callGroup(const CallExpr &Call, QualType Group);
  /// One value that was never written spoils the result of its whole group.
  Lanes reduceGroup(const CallExpr &Call, ArrayRef<const Expr *> Written,
                    ArrayRef<Lanes> Arguments);

  // Cooperation.cpp
  std::optional<Lanes> cooperate(const CallExpr &Call,
                                 ArrayRef<const Expr *> Written,
                                 ArrayRef<Lanes> Arguments);
  void barrier(const Expr &Site);
  Lanes callWarp(const CallExpr &Call, Teamwork Does,
                 ArrayRef<Lanes> Arguments);
  void checkMask(const CallExpr &Call, Teamwork Does, const Lanes &Mask);
  void callCollective(const CallExpr &Call, const Lanes &Object);
  void waitFor(Fault::Kind Is, const Expr &Site, Threads Missing, Teamwork Does,
               uint32_t Mask = 0);
  /// Makes faults of the waits whose missing threads are now seen to go on.
  void settleWaits(bool AtBarrier);
  void passWarpBarrier();
  bool isInDoubt(unsigned Thread) const {
    return ((Path[Thread] | Lasting[Thread]) & (Opaque | Ordered)) != 0;
  }

  Record &Result;
  const Scenario &Ran;
  ASTContext &Context;
  Decisions &Input;
  const uint16_t Block;
  const unsigned Count;
  uint64_t &Steps;

  Threads Active, Ended;
  /// Those that have left the innermost loop, or its iteration.
  Threads Broken, Continued;
  Conditions Path;
  /// For each thread, the taints of tests that stay with it.
  std::vector<uint16_t> Lasting;
  /// The innermost test on which the threads differed.
  const Expr *Parting = nullptr;
  /// The threads may differ in how often they go round a loop that they are in.
  bool IsInUnevenLoop = false;
  bool IsStopped = false;
  /// Code out of sight may have made the blocks take turns.
  bool IsOrderedGlobally = false;
  std::deque<Frame> Frames;
  std::deque<Object> Objects;
  llvm::DenseMap<const VarDecl *, uint32_t> Statics;
  llvm::DenseMap<uint64_t, uint32_t> Versions;
  /// The answers of prefersElse.
  llvm::DenseMap<std::pair<const Stmt *, const Stmt *>, bool> Preferences;
  /// The answers of isWorthTaking.
  llvm::DenseMap<const Stmt *, bool> WorthTaking;
  llvm::DenseMap<std::pair<const Expr *, const Spot *>, const Spot *> Spots;

  uint32_t Tests = 0, Time = 0, Interval = 0, GridInterval = 0;
  uint64_t Unknowns = 0;
  std::vector<uint32_t> WarpIntervals;
  std::vector<Wait> Waits;
  std::vector<Origin> Origins;
  /// By its storage, the last call of a collective.
  llvm::DenseMap<uint64_t, Touch> Collectives;
  /// Some test so far may be meant to keep out the spare threads.
  bool MayBeGuarded = false;
};

} // namespace clang::cutidy::threads

#endif // CUTIDY_ANALYSIS_THREADS_MACHINE_H
