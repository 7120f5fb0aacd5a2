// Forgets what code that is not run may have written.
#include "analysis/ast/Names.h"
#include "analysis/ast/Spaces.h"
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

/// The names in \p Part that are plainly only read. Clang's analysis of
/// mutations would search the whole part again for each.
static llvm::DenseSet<const Expr *> namesOnlyRead(const Stmt *Part) {
  llvm::DenseSet<const Expr *> Found;
  forEachEvaluated(Part, [&](const Stmt &Node) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
    if (!Cast || (Cast->getCastKind() != CK_LValueToRValue &&
                  !(Cast->isGLValue() && Cast->getType().isConstQualified())))
      return;
    const Expr *Whole = Cast->getSubExpr()->IgnoreParenImpCasts();
    while (isa<MemberExpr, ArraySubscriptExpr>(Whole))
      Whole =
          (isa<MemberExpr>(Whole) ? cast<MemberExpr>(Whole)->getBase()
                                  : cast<ArraySubscriptExpr>(Whole)->getBase())
              ->IgnoreParenImpCasts();
    Found.insert(Whole);
  });
  return Found;
}

Teamwork Machine::skip(const Stmt *Part, bool OwnToo) {
  llvm::SmallSetVector<const Stmt *, 4> Parts;
  llvm::SmallPtrSet<const VarDecl *, 16> Forgotten;
  const llvm::DenseSet<const Expr *> Read =
      namesOnlyRead(OwnToo ? Part : nullptr);
  SmallVector<Lanes> Changed;
  bool Exchanges = false;
  Teamwork Widest = Teamwork::Alone;
  Parts.insert(Part);
  for (size_t I = 0; I < Parts.size(); ++I)
    forEachEvaluated(Parts[I], [&](const Stmt &Node) {
      ++Steps;
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      const Teamwork Does = entryOf(Callee).Threads;
      Exchanges |= Does >= Teamwork::Shuffle && Does <= Teamwork::WarpOther;
      if ((Does >= Teamwork::Barrier && Does <= Teamwork::BarrierCount) ||
          Does == Teamwork::GroupSync)
        Widest = Teamwork::Barrier;
      else if (Does == Teamwork::WarpBarrier && Widest == Teamwork::Alone)
        Widest = Does;
      if (const FunctionDecl *Defined =
              Callee && isUserCode(*Callee) ? definitionOf(Callee) : nullptr)
        Parts.insert(Defined->getBody());
      if (I == 0 && isa<CXXThisExpr>(Node))
        escape(thisPointer(), OwnToo && !cast<CXXThisExpr>(Node)
                                             .getType()
                                             ->getPointeeType()
                                             .isConstQualified());
      const auto *Name = dyn_cast<DeclRefExpr>(&Node);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      if (!Variable ||
          (Variable->hasLocalStorage()
               ? I > 0
               : memorySpace(*Variable) != MemorySpace::Shared) ||
          Forgotten.contains(Variable))
        return;
      const bool Changes = OwnToo && I == 0 && !Read.contains(Name) &&
                           !Variable->getType().isConstant(Context);
      if (Changes) {
        Forgotten.insert(Variable);
        Changed.push_back(addressOf(*Variable));
      }
      escape(addressOf(*Variable), Changes);
    });
  // Threads that hand each other values may end up agreeing, so theirs are no
  // data that we may choose.
  for (const Lanes &Address : Exchanges ? ArrayRef(Changed) : ArrayRef<Lanes>())
    for (auto &[Offset, Held] : Objects[Address.front().Object].Cells)
      for (Scalar &Each : Held.Value)
        Each.Taints |= Opaque;
  return Widest;
}

void Machine::escape(const Lanes &Address, bool OwnToo, unsigned Depth) {
  llvm::SmallDenseSet<uint32_t, 2> Seen;
  for (const Scalar &Each : Address) {
    if (Each.Object < 2 || !Seen.insert(Each.Object).second)
      continue;
    Object &Held = Objects[Each.Object];
    if (Held.Is == Object::Kind::Shared) {
      Held.MayBeWritten = true;
      if (OwnToo) {
        Held.Cells.clear();
        Held.Rest.front().Unknown = mix(14, ++Unknowns);
      }
      continue;
    }
    for (const auto &[Offset, Part] :
         Depth < 3 ? Held.Cells : Objects.front().Cells)
      if (llvm::any_of(Part.Value, [&](const Scalar &Inner) {
            return Inner.Object > 1 && Inner.Object != Each.Object;
          }))
        escape(Lanes(Part.Value),
               OwnToo &&
                   Objects[first(Part.Value).Object].Is == Object::Kind::Shared,
               Depth + 1);
    if (!OwnToo || Held.Variable)
      continue;
    // Threads that agreed still agree.
    const uint64_t Change = mix(15, ++Unknowns);
    for (auto &[Offset, Part] : Held.Cells)
      for (Scalar &Inner : Part.Value)
        Inner = combine(Change, Inner,
                        Scalar::of(0, Inner.has(Loaded) ? 0 : Opaque));
    Held.Rest = {Scalar::unknown(Change, Opaque)};
    Held.IsArgument = false;
  }
}

} // namespace clang::cutidy::threads
