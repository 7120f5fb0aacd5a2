// The words of the YAML form of a description.
#ifndef CUTIDY_ANALYSIS_LIBRARY_KEYWORDS_H
#define CUTIDY_ANALYSIS_LIBRARY_KEYWORDS_H

#include "analysis/library/Description.h"
#include "llvm/Support/YAMLTraits.h"

namespace llvm::yaml {

using namespace clang::cutidy;

template <> struct ScalarEnumerationTraits<Memory> {
  static void enumeration(IO &Io, Memory &Value) {
    Io.enumCase(Value, "host", Memory::Host);
    Io.enumCase(Value, "pinned", Memory::Pinned);
    Io.enumCase(Value, "managed", Memory::Managed);
    Io.enumCase(Value, "device", Memory::Device);
    Io.enumCase(Value, "shared", Memory::Shared);
    Io.enumCase(Value, "other", Memory::Unknown);
  }
};

template <> struct ScalarEnumerationTraits<Ordering> {
  static void enumeration(IO &Io, Ordering &Value) {
    Io.enumCase(Value, "none", Ordering::None);
    Io.enumCase(Value, "waits", Ordering::Waits);
    Io.enumCase(Value, "waits-for-stream", Ordering::WaitsForStream);
    Io.enumCase(Value, "waits-for-event", Ordering::WaitsForEvent);
    Io.enumCase(Value, "queues", Ordering::Queues);
    Io.enumCase(Value, "blocks", Ordering::Blocks);
    Io.enumCase(Value, "records-event", Ordering::RecordsEvent);
    Io.enumCase(Value, "follows-event", Ordering::FollowsEvent);
  }
};

template <> struct ScalarEnumerationTraits<Teamwork> {
  static void enumeration(IO &Io, Teamwork &Value) {
    Io.enumCase(Value, "alone", Teamwork::Alone);
    Io.enumCase(Value, "barrier", Teamwork::Barrier);
    Io.enumCase(Value, "barrier-any", Teamwork::BarrierAny);
    Io.enumCase(Value, "barrier-all", Teamwork::BarrierAll);
    Io.enumCase(Value, "barrier-count", Teamwork::BarrierCount);
    Io.enumCase(Value, "warp-barrier", Teamwork::WarpBarrier);
    Io.enumCase(Value, "shuffle", Teamwork::Shuffle);
    Io.enumCase(Value, "shuffle-up", Teamwork::ShuffleUp);
    Io.enumCase(Value, "shuffle-down", Teamwork::ShuffleDown);
    Io.enumCase(Value, "shuffle-xor", Teamwork::ShuffleXor);
    Io.enumCase(Value, "ballot", Teamwork::Ballot);
    Io.enumCase(Value, "vote-any", Teamwork::VoteAny);
    Io.enumCase(Value, "vote-all", Teamwork::VoteAll);
    Io.enumCase(Value, "warp-other", Teamwork::WarpOther);
    Io.enumCase(Value, "lane", Teamwork::Lane);
    Io.enumCase(Value, "compare-and-swap", Teamwork::CompareAndSwap);
    Io.enumCase(Value, "exchange", Teamwork::Exchange);
    Io.enumCase(Value, "group-sync", Teamwork::GroupSync);
    Io.enumCase(Value, "group-rank", Teamwork::GroupRank);
    Io.enumCase(Value, "group-size", Teamwork::GroupSize);
    Io.enumCase(Value, "group-position", Teamwork::GroupPosition);
    Io.enumCase(Value, "may-sync", Teamwork::MaySync);
    Io.enumCase(Value, "block", Teamwork::Block);
    Io.enumCase(Value, "tile", Teamwork::Tile);
    Io.enumCase(Value, "grid", Teamwork::Grid);
  }
};

template <> struct ScalarEnumerationTraits<System> {
  static void enumeration(IO &Io, System &Value) {
    Io.enumCase(Value, "any", System::Any);
    Io.enumCase(Value, "serial", System::Serial);
    Io.enumCase(Value, "host-threads", System::HostThreads);
    Io.enumCase(Value, "gpu", System::Gpu);
  }
};

template <> struct ScalarEnumerationTraits<Role> {
  static void enumeration(IO &Io, Role &Value) {
    Io.enumCase(Value, "generator", Role::Generator);
    Io.enumCase(Value, "function", Role::Function);
    Io.enumCase(Value, "binary-function", Role::BinaryFunction);
    Io.enumCase(Value, "predicate", Role::Predicate);
    Io.enumCase(Value, "equivalence", Role::Equivalence);
    Io.enumCase(Value, "comparator", Role::Comparator);
    Io.enumCase(Value, "strict-order", Role::StrictOrder);
    Io.enumCase(Value, "reduction", Role::Reduction);
    Io.enumCase(Value, "scan", Role::Scan);
    Io.enumCase(Value, "loop-body", Role::LoopBody);
    Io.enumCase(Value, "reduction-body", Role::ReductionBody);
    Io.enumCase(Value, "scan-body", Role::ScanBody);
  }
};

template <> struct ScalarEnumerationTraits<Effect> {
  static void enumeration(IO &Io, Effect &Value) {
    Io.enumCase(Value, "none", Effect::None);
    Io.enumCase(Value, "reads", Effect::Reads);
    Io.enumCase(Value, "overwrites", Effect::Overwrites);
    Io.enumCase(Value, "outputs", Effect::Outputs);
    Io.enumCase(Value, "modifies", Effect::Modifies);
    Io.enumCase(Value, "copies", Effect::Copies);
    Io.enumCase(Value, "swaps", Effect::Swaps);
    Io.enumCase(Value, "forwards", Effect::Forwards);
    Io.enumCase(Value, "wraps", Effect::Wraps);
    Io.enumCase(Value, "takes-address", Effect::TakesAddress);
    Io.enumCase(Value, "gives-element", Effect::GivesElement);
    Io.enumCase(Value, "gives-begin", Effect::GivesBegin);
    Io.enumCase(Value, "gives-end", Effect::GivesEnd);
    Io.enumCase(Value, "gives-size", Effect::GivesSize);
    Io.enumCase(Value, "gives-view", Effect::GivesView);
    Io.enumCase(Value, "appends", Effect::Appends);
    Io.enumCase(Value, "resizes", Effect::Resizes);
    Io.enumCase(Value, "reserves", Effect::Reserves);
    Io.enumCase(Value, "shrinks", Effect::Shrinks);
    Io.enumCase(Value, "resets", Effect::Resets);
    Io.enumCase(Value, "releases", Effect::Releases);
    Io.enumCase(Value, "frees", Effect::Frees);
    Io.enumCase(Value, "shares", Effect::Shares);
    Io.enumCase(Value, "stops", Effect::Stops);
  }
};

template <> struct ScalarEnumerationTraits<ClassKind> {
  static void enumeration(IO &Io, ClassKind &Value) {
    Io.enumCase(Value, "container", ClassKind::Container);
    Io.enumCase(Value, "unique-owner", ClassKind::UniqueOwner);
    Io.enumCase(Value, "shared-owner", ClassKind::SharedOwner);
    Io.enumCase(Value, "handle", ClassKind::Handle);
    Io.enumCase(Value, "pointer", ClassKind::Pointer);
    Io.enumCase(Value, "holder", ClassKind::Holder);
    Io.enumCase(Value, "adaptor", ClassKind::Adaptor);
    Io.enumCase(Value, "function-wrapper", ClassKind::FunctionWrapper);
    Io.enumCase(Value, "allocator", ClassKind::Allocator);
  }
};

template <> struct ScalarEnumerationTraits<Trait> {
  static void enumeration(IO &Io, Trait &Value) {
    Io.enumCase(Value, "copies-between-systems", Trait::CopiesBetweenSystems);
    Io.enumCase(Value, "gives-index", Trait::GivesIndex);
    Io.enumCase(Value, "has-ordered-form", Trait::HasOrderedForm);
    Io.enumCase(Value, "sums-in-initial-type", Trait::SumsInInitialType);
    Io.enumCase(Value, "keeps-order", Trait::KeepsOrder);
    Io.enumCase(Value, "unwraps-pointer", Trait::UnwrapsPointer);
    Io.enumCase(Value, "takes-symbol", Trait::TakesSymbol);
    Io.enumCase(Value, "selects-device", Trait::SelectsDevice);
    Io.enumCase(Value, "resets-device", Trait::ResetsDevice);
    Io.enumCase(Value, "differs-by-call", Trait::DiffersByCall);
    Io.enumCase(Value, "has-outside-effects", Trait::HasOutsideEffects);
    Io.enumCase(Value, "uses-dynamic-shared", Trait::UsesDynamicShared);
    Io.enumCase(Value, "runs-on-device", Trait::RunsOnDevice);
    Io.enumCase(Value, "host-only", Trait::HostOnly);
    Io.enumCase(Value, "absolute", Trait::Absolute);
    Io.enumCase(Value, "square-root", Trait::SquareRoot);
    Io.enumCase(Value, "exponential", Trait::Exponential);
    Io.enumCase(Value, "logarithm", Trait::Logarithm);
    Io.enumCase(Value, "power", Trait::Power);
    Io.enumCase(Value, "maximum", Trait::Maximum);
    Io.enumCase(Value, "minimum", Trait::Minimum);
    Io.enumCase(Value, "product", Trait::Product);
    Io.enumCase(Value, "counts-ones", Trait::CountsOnes);
    Io.enumCase(Value, "first-one", Trait::FirstOne);
    Io.enumCase(Value, "leading-zeros", Trait::LeadingZeros);
    Io.enumCase(Value, "reduces-group", Trait::ReducesGroup);
    Io.enumCase(Value, "contiguous", Trait::Contiguous);
    Io.enumCase(Value, "transparent", Trait::Transparent);
    Io.enumCase(Value, "proxy", Trait::Proxy);
    Io.enumCase(Value, "atomic", Trait::Atomic);
    Io.enumCase(Value, "congruential", Trait::Congruential);
    Io.enumCase(Value, "draws-once", Trait::DrawsOnce);
    Io.enumCase(Value, "allowed-unconstructed", Trait::AllowedUnconstructed);
    Io.enumCase(Value, "policy-base", Trait::PolicyBase);
    Io.enumCase(Value, "thread-index", Trait::ThreadIndex);
    Io.enumCase(Value, "block-index", Trait::BlockIndex);
    Io.enumCase(Value, "block-size", Trait::BlockSize);
    Io.enumCase(Value, "grid-size", Trait::GridSize);
    Io.enumCase(Value, "warp-size", Trait::WarpSize);
    Io.enumCase(Value, "asks-for-host-memory-access",
                Trait::AsksForHostMemoryAccess);
    Io.enumCase(Value, "device-system", Trait::DeviceSystem);
    Io.enumCase(Value, "rounds", Trait::Rounds);
    Io.enumCase(Value, "rounds-up", Trait::RoundsUp);
    Io.enumCase(Value, "pins", Trait::Pins);
    Io.enumCase(Value, "raises-shared-limit", Trait::RaisesSharedLimit);
    Io.enumCase(Value, "starts-capture", Trait::StartsCapture);
    Io.enumCase(Value, "runs-graph", Trait::RunsGraph);
    Io.enumCase(Value, "reads-last-error", Trait::ReadsLastError);
    Io.enumCase(Value, "only-asks", Trait::OnlyAsks);
    Io.enumCase(Value, "follows-pointers", Trait::FollowsPointers);
    Io.enumCase(Value, "asks-for-result-type", Trait::AsksForResultType);
    Io.enumCase(Value, "passes-values", Trait::PassesValues);
    Io.enumCase(Value, "dimensions", Trait::Dimensions);
    Io.enumCase(Value, "block-storage", Trait::BlockStorage);
    Io.enumCase(Value, "status", Trait::Status);
    Io.enumCase(Value, "stream", Trait::Stream);
    Io.enumCase(Value, "names-stream", Trait::NamesStream);
    Io.enumCase(Value, "does-not-wait", Trait::DoesNotWait);
    Io.enumCase(Value, "yields-values", Trait::YieldsValues);
    Io.enumCase(Value, "shared-limit", Trait::SharedLimit);
    Io.enumCase(Value, "copies-bytes", Trait::CopiesBytes);
    Io.enumCase(Value, "may-give-operand", Trait::MayGiveOperand);
    Io.enumCase(Value, "indexed-by-call", Trait::IndexedByCall);
    Io.enumCase(Value, "sealed", Trait::Sealed);
    Io.enumCase(Value, "names-no-memory", Trait::NamesNoMemory);
    Io.enumCase(Value, "counts", Trait::Counts);
    Io.enumCase(Value, "reducer", Trait::Reducer);
    Io.enumCase(Value, "names-callable", Trait::NamesCallable);
    Io.enumCase(Value, "keeps-loops-on-host", Trait::KeepsLoopsOnHost);
  }
};

template <> struct ScalarEnumerationTraits<AlgorithmForm::Runs> {
  static void enumeration(IO &Io, AlgorithmForm::Runs &Value) {
    Io.enumCase(Value, "by-policy", AlgorithmForm::Runs::ByPolicy);
    Io.enumCase(Value, "on-device", AlgorithmForm::Runs::OnDevice);
    Io.enumCase(Value, "by-annotation", AlgorithmForm::Runs::ByAnnotation);
  }
};

template <> struct ScalarEnumerationTraits<clang::OverloadedOperatorKind> {
  static void enumeration(IO &Io, clang::OverloadedOperatorKind &Value) {
    for (int I = clang::OO_None + 1; I < clang::NUM_OVERLOADED_OPERATORS; ++I) {
      const auto Kind = static_cast<clang::OverloadedOperatorKind>(I);
      Io.enumCase(Value, clang::getOperatorSpelling(Kind), Kind);
    }
  }
};

} // namespace llvm::yaml

#endif // CUTIDY_ANALYSIS_LIBRARY_KEYWORDS_H
