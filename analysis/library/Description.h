// The schema in which a library is described. docs/libraries.md gives its YAML
// form, and data/ has the descriptions that are compiled in.
#ifndef CUTIDY_ANALYSIS_LIBRARY_DESCRIPTION_H
#define CUTIDY_ANALYSIS_LIBRARY_DESCRIPTION_H

#include "clang/Basic/LLVM.h"
#include "clang/Basic/OperatorKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace clang::cutidy {

enum class Memory { Unknown, Host, Pinned, Managed, Device, Shared };

/// Where an algorithm runs.
enum class System {
  Unknown,
  /// Fits any system, as a counting iterator does.
  Any,
  Serial,
  /// OpenMP or TBB.
  HostThreads,
  Gpu
};

/// What an algorithm uses a callable for.
enum class Role {
  Generator,
  Function,
  BinaryFunction,
  Predicate,
  Equivalence,
  /// Of a search, which may be given `<=` on purpose.
  Comparator,
  StrictOrder,
  Reduction,
  Scan,
  /// The bodies of a framework's loops: of a plain one, of one that adds to its
  /// last parameters, and of one that is also told of its final pass.
  LoopBody,
  ReductionBody,
  ScanBody,
  /// The callable of a kernel or of an iterator.
  Unknown
};

/// What a function does to its operands. A method's object is the first
/// operand, but is no argument.
enum class Effect {
  Unknown,
  None,
  Reads,
  /// Sets the operand without looking at it, as seed() does.
  Overwrites,
  /// The same for outputs that the caller has to supply, as with sincos.
  Outputs,
  Modifies,
  /// Copies bytes to the first operand from the second.
  Copies,
  Swaps,
  /// Gives the operand back, as std::move does.
  Forwards,
  /// Gives an object that holds copies of the operands.
  Wraps,
  /// Gives the address of the operand itself.
  TakesAddress,
  GivesElement,
  GivesBegin,
  GivesEnd,
  GivesSize,
  /// Gives another handle to the same elements.
  GivesView,
  Appends,
  Resizes,
  Reserves,
  /// Removes elements, and keeps their memory.
  Shrinks,
  Resets,
  Releases,
  Frees,
  /// Opens host memory to the device, or shows that either kind is expected.
  Shares,
  /// Does not return.
  Stops
};

/// How a call of the host's is ordered with the device's work.
enum class Ordering {
  Unknown,
  /// It neither waits nor gives the device work.
  None,
  /// It may wait for anything.
  Waits,
  WaitsForStream,
  WaitsForEvent,
  /// Its work is done later, in its stream.
  Queues,
  /// Its work is in its stream, and it may wait for that.
  Blocks,
  RecordsEvent,
  /// It makes its stream wait for its event.
  FollowsEvent
};

/// What a function of the device's means for the other threads, or which of
/// them a class stands for. docs/libraries.md explains each.
enum class Teamwork {
  Unknown,
  Alone,
  Barrier,
  BarrierAny,
  BarrierAll,
  BarrierCount,
  WarpBarrier,
  Shuffle,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  Ballot,
  VoteAny,
  VoteAll,
  WarpOther,
  Lane,
  CompareAndSwap,
  Exchange,
  GroupSync,
  GroupRank,
  GroupSize,
  GroupPosition,
  MaySync,
  Block,
  Tile,
  Grid
};

enum class ClassKind {
  Other,
  /// Owns elements in memory of their own.
  Container,
  UniqueOwner,
  SharedOwner,
  /// Shares its elements with its copies, and only the host can use it, as a
  /// tensor does.
  Handle,
  /// Stands for an address, as an iterator or a span does.
  Pointer,
  /// Keeps objects of its type arguments, as a tuple does.
  Holder,
  /// Keeps them, and calls those that are callable.
  Adaptor,
  /// Holds a callable of any type, as std::function does.
  FunctionWrapper,
  Allocator
};

/// Facts that need no more than a name. docs/libraries.md explains each.
enum class Trait {
  // Of functions.
  CopiesBetweenSystems,
  GivesIndex,
  HasOrderedForm,
  SumsInInitialType,
  KeepsOrder,
  UnwrapsPointer,
  TakesSymbol,
  SelectsDevice,
  ResetsDevice,
  DiffersByCall,
  HasOutsideEffects,
  UsesDynamicShared,
  RunsOnDevice,
  HostOnly,
  Absolute,
  SquareRoot,
  Exponential,
  Logarithm,
  Power,
  Maximum,
  Minimum,
  Product,
  CountsOnes,
  FirstOne,
  LeadingZeros,
  ReducesGroup,
  Rounds,
  RoundsUp,
  Pins,
  RaisesSharedLimit,
  StartsCapture,
  RunsGraph,
  ReadsLastError,
  OnlyAsks,
  FollowsPointers,
  AsksForResultType,
  PassesValues,
  CopiesBytes,
  MayGiveOperand,
  // Of classes.
  Contiguous,
  Transparent,
  Proxy,
  Atomic,
  Congruential,
  DrawsOnce,
  AllowedUnconstructed,
  PolicyBase,
  DeviceSystem,
  Dimensions,
  BlockStorage,
  Status,
  Stream,
  NamesStream,
  DoesNotWait,
  YieldsValues,
  IndexedByCall,
  Sealed,
  NamesNoMemory,
  Reducer,
  NamesCallable,
  KeepsLoopsOnHost,
  Counts,
  // Of values.
  ThreadIndex,
  BlockIndex,
  BlockSize,
  GridSize,
  WarpSize,
  AsksForHostMemoryAccess,
  SharedLimit
};

/// An argument of a call, or a member of the object that it is or points to.
struct ArgumentPath {
  /// A negative one counts from the end.
  int Position = 0;
  std::vector<std::string> Members;
};

/// The one at \p Position; null if there is none.
template <class T> const T *argumentAt(ArrayRef<T> All, int Position) {
  const auto Count = static_cast<int>(All.size());
  const int Index = Position < 0 ? Position + Count : Position;
  return Index >= 0 && Index < Count ? &All[Index] : nullptr;
}

struct LaunchForm {
  /// A kernel, or an object that the device calls.
  ArgumentPath Kernel;
  /// Either the position of the kernel's first argument,
  std::optional<unsigned> FirstArgument;
  /// or an array that has the address of each.
  std::optional<ArgumentPath> ArgumentArray;
  /// The position of the graph node that it makes, or else of the one that it
  /// gives new arguments.
  std::optional<int> MakesNode = {}, UpdatesNode = {};
  std::optional<ArgumentPath> Grid = {}, Block = {}, SharedBytes = {},
                              Stream = {};
};

/// The positions of the arguments of a copy or a fill.
struct TransferForm {
  std::optional<int> To, From, Bytes, Direction;
  /// Which of the first two is a device variable, given by its name.
  std::optional<int> Symbol;
};

struct AlgorithmForm {
  enum class Runs {
    /// As its policy or its iterators say.
    ByPolicy,
    OnDevice,
    /// Where the types of its arguments say, or else its template arguments,
    /// or else the annotation of its callable.
    ByAnnotation
  };
  Runs Where = Runs::OnDevice;
  /// The device goes through its pointers and iterators. A policy implies it.
  bool TakesRanges = false;
  /// In the order of the parameters. With none, any callable is called.
  std::optional<std::vector<Role>> Callables;
  /// What it applies to the elements for each callable that is left out.
  std::vector<OverloadedOperatorKind> Operators;
};

struct AllocationForm {
  Memory In = Memory::Unknown;
  /// The argument through which it gives the address; else that is its result.
  std::optional<ArgumentPath> Into;
  /// The positions of its size, and of a stream's flags.
  std::optional<int> Bytes = {}, Flags = {};
  std::string FreedBy = {};
  /// The argument whose options, or the template argument whose type, may name
  /// another memory.
  std::optional<int> PlacedBy = {}, SpaceArgument = {};
};

/// What a lambda can capture in the place of a container.
struct ViewForm {
  /// An expression, with `{}` for the container.
  std::string Make;
  /// The container's methods that mean the same on it.
  std::vector<std::string> Keeps;
  std::string Header;
  /// The call after which the device has done with the elements.
  std::string Wait;
};

struct Description;

/// What is known of some functions, methods, classes or values.
struct Entry {
  /// As publicName gives them. A `*` stands for any text.
  std::vector<std::string> Names;
  std::vector<Trait> Traits;
  /// It holds only where this macro is defined.
  std::string IfDefined;
  /// The method or class that holds by value what this one points to.
  std::string ByValue;

  Effect Does = Effect::Unknown;
  /// The operands that it does that to. Negative ones count from the end.
  std::vector<int> Operands = {0};
  std::optional<LaunchForm> Launches;
  std::optional<AlgorithmForm> Algorithm;
  std::optional<AllocationForm> Allocates;
  std::optional<TransferForm> Transfers;
  Ordering Order = Ordering::Unknown;
  Teamwork Threads = Teamwork::Unknown;
  /// The positions of those arguments.
  std::optional<int> Stream, Event;
  /// The kinds of memory that it may free; any if empty.
  std::vector<Memory> Frees;

  ClassKind Kind = ClassKind::Other;
  /// Of the elements. A container's allocator outranks it.
  Memory In = Memory::Unknown;
  /// The type arguments that a holder keeps; all if empty.
  std::vector<unsigned> Holds;
  System RunsOn = System::Unknown;
  /// The type argument that is an iterator's system.
  std::optional<unsigned> SystemArgument;
  /// The operator that a functor applies.
  OverloadedOperatorKind Applies = OO_None;
  /// The functor that applies `<` where this one applies `<=`.
  std::string StrictForm;
  /// The template arguments that give a collective its block's three sizes.
  std::vector<unsigned> BlockSizes;
  /// For messages, where users do not write the class's name.
  std::string KnownAs;
  /// What a message says to do with a container that device code has.
  std::string Advice;
  std::optional<ViewForm> View;
  /// The constructor's argument that may give a container another memory.
  std::optional<int> PlacedBy;

  const Description *Library = nullptr;

  bool sharesOwnership() const {
    return Kind == ClassKind::SharedOwner || Kind == ClassKind::Handle;
  }
  bool has(Trait Wanted) const { return llvm::is_contained(Traits, Wanted); }
};

struct NameInHeader {
  std::string Name, Header;
};

/// Tells a library's headers from the project's own on the include path.
struct HeaderSet {
  /// An include folder is the library's if any of these paths is there.
  std::vector<std::string> Marks;
  /// What in it is the library's. A file's name may have a `*`.
  std::vector<std::string> Folders, Files;
  /// A header at the top of those folders that has an extension is not.
  bool HasBareNames = false;
};

struct Description {
  /// Its entries do not apply to the user's own declarations of those names.
  bool IsInSystemHeaders = false;
  std::vector<Entry> Functions, Methods, Classes, Values;
  std::vector<HeaderSet> Headers;
  /// The member types by which a policy or a functor names its system.
  std::vector<std::string> SystemAliases;
  /// The alias of the system for a loop that names none.
  std::string DefaultSystem;
  /// The member types that name a policy's tag, and a view's memory.
  std::string TagAlias, MemoryAlias;
  /// Parts of the names of macros that make the host and the device read a
  /// function differently.
  std::vector<std::string> SideMacros;
  /// The parameters of its algorithms that start a sum, and those that take
  /// any other value of an element.
  std::vector<std::string> InitialParameters, ValueParameters;
  /// How a call says that it runs on the device, and the header for that.
  std::string DevicePolicy, DevicePolicyHeader;
  /// The algorithms that a fix may call in place of a stateful functor.
  NameInHeader Sequence, InclusiveSum, ExclusiveSum;
  /// Its namespace, and those that make the name of that ambiguous once they
  /// are used.
  std::string Namespace;
  std::vector<std::string> AmbiguousAfterUsing;
  /// Macros that call a function only to report a failure and stop.
  std::vector<std::string> ErrorMacros;
  /// Endings that a macro adds to the names of its functions.
  std::vector<std::string> NameSuffixes;
  /// The parameters that tell a collective how many threads take part.
  std::vector<std::string> CountParameters;
  /// The names that fixes and messages write, by their purpose.
  std::map<std::string, std::string> Spellings;
};

/// An error's text is "NAME:LINE: fault". The text starts at \p FirstLine
/// of the file \p Name.
Expected<std::unique_ptr<Description>>
readDescription(StringRef Text, StringRef Name, unsigned FirstLine = 1);

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_LIBRARY_DESCRIPTION_H
