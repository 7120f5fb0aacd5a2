// Loads and stores, and the record of what threads do to memory.
#include "analysis/threads/Machine.h"

namespace clang::cutidy::threads {

static constexpr size_t MostTouches = 400'000;

void Machine::touch(Touch::Kind Is, const Scalar &Address, unsigned Thread,
                    const Scalar &Value, bool IsSpecial, const Spot &At) {
  const Object &Held = Objects[Address.Object];
  if (Held.Is == Object::Kind::Shared && Address.isKnown() &&
      (Address.Known < 0 || (Held.Size > 0 && Address.Known >= Held.Size))) {
    Result.Misfits |= Ran.IsBlockGuessed &&
                      !(Path[Thread] & (Opaque | Stretched | Steered)) &&
                      !Address.has(Assumed | Steered);
    return;
  }
  Touch Made = witness(Thread, At);
  if (Address.has(Opaque | Ordered | Garbage) ||
      (Made.PathTaints & (Opaque | Ordered | Stretched)) || Ran.Rounded ||
      Input.isSplit() ||
      (Held.Is == Object::Kind::Global &&
       (Address.isKnown() || IsOrderedGlobally)))
    return;
  if (Result.Touches.size() == MostTouches) {
    Result.IsPastBudget = true;
    IsStopped = true;
    return;
  }
  Made.Is = Is;
  Made.IsSpecial = IsSpecial;
  Made.AddressTaints = Address.Taints;
  Made.ValueTaints = Value.Taints;
  Made.Cell = Address.identity();
  Made.Shape = Address.shape();
  Made.Value = Value.identity();
  Made.Shared = Held.Variable;
  Made.Offset = Address.Known;
  Made.IsOffsetKnown = Address.isKnown();
  Result.Touches.push_back(Made);
}

void Machine::useGarbage(const Scalar &Value, unsigned Thread, bool IsStored) {
  if (!Value.has(Garbage) || Value.Origin == 0 || IsStopped ||
      isInDoubt(Thread) || (Path[Thread] & Stretched))
    return;
  Origin &Read = Origins[Value.Origin - 1];
  if ((IsStored || Read.IsOfUnwrittenObject) &&
      !std::exchange(Read.IsReported, true))
    Result.Faults.push_back(Read.Found);
}

Scalar Machine::garbage(const Fault &Found, bool IsOfUnwrittenObject) {
  if (Origins.size() < UINT16_MAX &&
      (Origins.empty() || Origins.back().Found.Second.At != Found.Second.At ||
       Origins.back().IsOfUnwrittenObject != IsOfUnwrittenObject))
    Origins.push_back({Found, IsOfUnwrittenObject});
  Scalar Value = Scalar::unknown(mix(11, ++Unknowns), Garbage);
  Value.Origin = static_cast<uint16_t>(Origins.size());
  return Value;
}

Scalar Machine::loadOne(const Scalar &Address, unsigned Thread, int64_t Tag,
                        const Spot &At) {
  const Object &Held = Objects[Address.Object];
  const auto Found =
      Address.isKnown() ? Held.Cells.find(Address.Known) : Held.Cells.end();
  const bool IsHeld = Found != Held.Cells.end();
  if (Held.Is == Object::Kind::Unseen)
    return Scalar::unknown(mix(12, ++Unknowns), Opaque);
  Scalar Value;
  if (IsHeld) {
    Value = laneOf(Found->second.Value, Thread);
    if (Found->second.Tag != Tag)
      Value =
          combine(Tag, Value, Scalar::of(0, Value.has(Loaded) ? 0 : Opaque));
  } else if (Held.Is == Object::Kind::Private) {
    Value = combine(13, laneOf(Held.Rest, Thread), Address);
    // Any of its cells may be meant.
    if (!Address.isKnown() && !Held.Cells.empty())
      Value.Taints |= Opaque;
  } else if (Held.Is == Object::Kind::Shared && !Held.MayBeWritten &&
             !(Path[Thread] & (Opaque | Stretched)) && !Address.has(Opaque) &&
             (!Held.IsWritten || (Address.isKnown() && !Ran.IsBlockGuessed &&
                                  Held.Tag / 2 == Tag / 2))) {
    Touch Read = witness(Thread, At);
    Read.Shared = Held.Variable;
    Read.Offset = Address.Known;
    Read.IsOffsetKnown = Address.isKnown();
    Value = garbage({Fault::Kind::Uninitialised, {}, Read}, !Held.IsWritten);
  } else {
    const uint64_t Version = Held.Is == Object::Kind::Shared
                                 ? Held.Rest.front().Unknown
                                 : Versions.lookup(Address.identity());
    Value = {.Unknown = mix(Address.identity(), Version),
             .Shape = nameAt(At.Where->getExprLoc()),
             .Taints = Loaded};
    Value.Taints |= Address.has(OnThread | OnBlock | OfOwnPart) ? OfOwnPart : 0;
    // An address that came from elsewhere may lead to the same data for all.
    Value.Taints |=
        Held.Is == Object::Kind::Shared && Address.isKnown() ? Opaque : 0;
  }
  Value.Taints |=
      (Address.Taints & (Opaque | Ordered | (IsHeld ? Steered : 0))) |
      (Held.Is == Object::Kind::Private ? 0 : Fetched);
  return Value;
}

Lanes Machine::load(const Lanes &Address, QualType Type, const Expr &Site) {
  const int64_t Tag = tagOf(Type);
  if (const Object &Held = Objects[Address.front().Object];
      Address.size() == 1 && Held.Is == Object::Kind::Private &&
      Address.front().isKnown() && !Address.front().Taints)
    if (const auto Found = Held.Cells.find(Address.front().Known);
        Found != Held.Cells.end() && Found->second.Tag == Tag) {
      Steps += Found->second.Value.size();
      return Found->second.Value;
    }
  const Spot &At = spotOf(Site);
  const auto Read = [&](unsigned Thread) {
    const Scalar &Own = laneOf(Address, Thread);
    Scalar Value = loadOne(Own, Thread, Tag, At);
    const Object::Kind In = Objects[Own.Object].Is;
    if (In == Object::Kind::Global || In == Object::Kind::Shared)
      touch(Touch::Kind::Read, Own, Thread, Value, Type.isVolatileQualified(),
            At);
    if (In == Object::Kind::Global && Type.isVolatileQualified())
      Value.Taints |= Ordered;
    return Value;
  };
  checkOverrun(Address, Type, At);
  const Object &Held = Objects[Address.front().Object];
  const bool IsSameForAll =
      Address.size() == 1 && (Held.Is != Object::Kind::Private ||
                              (Held.Cells.empty() && Held.Rest.size() == 1) ||
                              (Held.IsArgument && Address.front().isKnown() &&
                               !Held.Cells.contains(Address.front().Known)));
  if (!IsSameForAll || Active.none())
    return forEachThread(Read);
  // A few threads stand for all that read one place.
  const auto Leader = static_cast<unsigned>(Active.find_first());
  const size_t Logged = Result.Touches.size();
  const Scalar Value = Read(Leader);
  if (Result.Touches.size() > Logged)
    Result.Touches.back().IsByAll = Active.count() > 2;
  if (Held.Is != Object::Kind::Private)
    for (const int Other :
         {Active.find_next(Leader),
          Active.find_next(std::min(Leader + WarpLanes, Count) - 1),
          Active.find_last()})
      if (Other > static_cast<int>(Leader))
        Read(Other);
  return {Value};
}

void Machine::storeOne(const Scalar &Address, unsigned Thread, int64_t Tag,
                       const Scalar &Value, bool IsUpdate) {
  Object &Held = Objects[Address.Object];
  if (Held.Is == Object::Kind::Global) {
    useGarbage(Value, Thread, /*IsStored=*/!Address.has(Opaque));
    Versions[Address.identity()] = Time;
    // An address that is not known may be in shared memory.
    if (Address.has(Opaque))
      for (const auto &[Variable, Index] : Statics)
        Objects[Index].MayBeWritten = true;
  } else if (Held.Is == Object::Kind::Shared) {
    Held.IsWritten |= !IsUpdate;
    if (Value.Origin &&
        Origins[Value.Origin - 1].Found.Second.Shared == Held.Variable &&
        Origins[Value.Origin - 1].Found.Second.Offset == Address.Known)
      useGarbage(Value, Thread, /*IsStored=*/false);
    if (Address.isKnown()) {
      Held.Cells[Address.Known] = {{Value}, Tag};
      // A wide store covers cells that may be read one by one.
      Held.MayBeWritten |= Held.Tag != 0 && Held.Tag / 2 != Tag / 2;
      // Other data may lead to the cells that ours has missed.
      Held.MayBeWritten |= !IsUpdate && Address.has(Loaded | Steered);
      Held.Tag = Tag;
    } else if (!IsUpdate || Held.IsWritten) {
      Held.MayBeWritten |= !IsUpdate;
      for (auto &[Offset, Each] : Held.Rest.front().Unknown == mix(14, Time)
                                      ? Objects.front().Cells
                                      : Held.Cells)
        Each.Value.front() =
            combine(Time, Scalar::of(Offset, Loaded | (Value.Taints & Ordered)),
                    Each.Value.front());
      Held.Rest.front().Unknown = mix(14, Time);
    }
  } else if (Held.Is == Object::Kind::Private && !Address.isKnown()) {
    Held.Cells.clear();
    Held.Rest = {Scalar::unknown(mix(10, ++Unknowns), Opaque)};
    Held.IsArgument = false;
  } else if (Held.Is == Object::Kind::Private) {
    Cell &Own = Held.Cells[Address.Known];
    if (Own.Value.size() != Count || Own.Tag != Tag)
      Own.Value.assign(Count,
                       Own.Value.size() == 1 && Own.Tag == Tag
                           ? Scalar(Own.Value.front())
                           : Scalar::unknown(mix(10, ++Unknowns), Opaque));
    Own.Tag = Tag;
    Own.Value[Thread] = Value;
  }
}

void Machine::store(const Lanes &Address, QualType Type, Lanes Value,
                    const Expr &Site) {
  const int64_t Tag = tagOf(Type);
  Object &Held = Objects[first(Address).Object];
  // What follows from a functor's changes to itself is another check's.
  if (Ran.IsFunctor &&
      first(Address).Object == Frames.front().This.front().Object) {
    Result.Touches.clear();
    return stop();
  }
  if (Held.Is == Object::Kind::Private) {
    if (!Held.IsNew)
      Result.Private.insert(&Site);
    // A value that was set under a test tells of it, if the variable outlasts
    // it.
    if (const uint16_t Under =
            Held.IsNew || Held.MadeUnder == Path.Innermost || Active.none()
                ? 0
                : Path[Active.find_first()] &
                      (Opaque | Steered | Quotient | Remainder))
      Value = map(Value, {Scalar::of(0, Under)},
                  [](Scalar Each, const Scalar &Test) {
                    Each.inherit(Test);
                    return Each;
                  });
    if (Address.size() == 1 && Address.front().isKnown() &&
        Held.Owners == Active.count()) {
      Steps += Value.size();
      Held.Cells[Address.front().Known] = {std::move(Value), Tag};
      return;
    }
  }
  const Spot &At = spotOf(Site);
  checkOverrun(Address, Type, At);
  noteSpareWork(Address, Value);
  Steps += Count;
  for (const unsigned Thread : Active.set_bits()) {
    const Scalar &Own = laneOf(Address, Thread), &New = laneOf(Value, Thread);
    const Object::Kind In = Objects[Own.Object].Is;
    if (In == Object::Kind::Global || In == Object::Kind::Shared)
      touch(Touch::Kind::Write, Own, Thread, New, Type.isVolatileQualified(),
            At);
    storeOne(Own, Thread, Tag, New, New.has(Garbage));
  }
}

} // namespace clang::cutidy::threads
