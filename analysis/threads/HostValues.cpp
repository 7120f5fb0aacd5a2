#include "analysis/threads/HostValues.h"
#include "analysis/ast/Names.h"
#include "analysis/launch/Shapes.h"

namespace clang::cutidy::threads {

using flow::Value;

HostValues::HostValues(const flow::Event &Launch, const DeviceModel &Model)
    : Launch(Launch), Model(Model), Terms(Model.flow().terms()),
      Case(Launch.Guard) {
  for (const Value *Each :
       llvm::concat<const Value *const>(Launch.Block, Launch.Grid))
    if (const Value *Size = narrowed(Each);
        Size->Is == Value::Kind::Choice && !Launch.LacksTests)
      Case = Terms.both(Case, Size->Alternatives.front().Guard);
}

const Value *HostValues::narrowed(const Value *Number) const {
  return Number ? Terms.narrow(Number, Case) : Terms.unknown();
}

Scalar HostValues::of(const Value *Number) {
  return evaluate(*narrowed(Number));
}

Scalar HostValues::evaluate(const Value &Number) {
  if (const auto Found = Assumed.find(&Number); Found != Assumed.end())
    return Scalar::of(Found->second);
  if (Number.Is == Value::Kind::Integer) {
    Scalar Sum = Scalar::of(Number.Number);
    for (const auto &[Symbol, Factor] : Number.Terms)
      Sum = apply(BO_Add, Sum,
                  apply(BO_Mul, Scalar::of(Factor), evaluate(*Symbol), {}), {});
    return Sum;
  }
  if (Number.Is == Value::Kind::Operation && Number.Height < 8 &&
      ((Number.Number >= BO_Mul && Number.Number <= BO_Shr) ||
       (Number.Number >= BO_And && Number.Number <= BO_Or)))
    return apply(static_cast<BinaryOperatorKind>(Number.Number),
                 evaluate(*Number.Terms[0].Symbol),
                 evaluate(*Number.Terms[1].Symbol), {});
  if (Number.Is == Value::Kind::Real)
    return Scalar::of(Number.Number);
  const bool IsDefinite = !(Number.Depends & flow::Indefinite) &&
                          Number.Is != Value::Kind::Unknown &&
                          Number.Is != Value::Kind::Uninitialised;
  return Scalar::unknown(IsDefinite ? mix(6, Number.Id) : mix(7, ++Unknowns),
                         FromHost);
}

void HostValues::assume(const Value *Number, int64_t Value) {
  Number = narrowed(Number);
  if (Number->Is == Value::Kind::Integer && Number->Terms.size() == 1 &&
      (Value - Number->Number) % Number->Terms[0].Factor == 0)
    assume(Number->Terms[0].Symbol,
           (Value - Number->Number) / Number->Terms[0].Factor);
  else if (!(Number->Depends & flow::Indefinite) &&
           Number->Is != Value::Kind::Unknown)
    Assumed.try_emplace(Number, Value);
}

int64_t HostValues::guess(const Value *Number, int64_t Wanted) {
  for (const int64_t Each : {Wanted, int64_t{1}})
    if (!Number ||
        Terms.isFeasible(Terms.both(
            Launch.Guard,
            Terms.holds(flow::Test::Kind::IsZero,
                        Terms.apply(BO_Sub, Number, Terms.constant(Each)))))) {
      assume(Number, Each);
      return Each;
    }
  return 0;
}

void HostValues::assumeExample(const Value *Number) {
  constexpr std::array<int64_t, 4> Primes = {1009, 1013, 1019, 1021};
  if (Number->Is == Value::Kind::Integer ||
      Number->Is == Value::Kind::Operation)
    for (const Value::Term &Each : Number->Terms)
      assumeExample(Each.Symbol);
  else
    assume(Number, Primes[Assumed.size() % Primes.size()]);
}

void HostValues::addParts(Given Whole, std::vector<Given> &Found) {
  constexpr size_t MostParts = 128;
  const ASTContext &Context = Model.references().context();
  if (Whole.Type->isScalarType()) {
    Whole.OnHost = narrowed(Whole.OnHost);
    Whole.Value = evaluate(*Whole.OnHost);
    // The host's value may not have the parameter's type yet.
    if (Whole.Value.isKnown() &&
        Whole.Type->isFloatingType() != (Whole.OnHost->Is == Value::Kind::Real))
      Whole.Value = Scalar::unknown(mix(7, ++Unknowns));
    Found.push_back(std::move(Whole));
    return;
  }
  const CXXRecordDecl *Class = Whole.Type->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->isInvalidDecl() &&
      !Class->isUnion() && !isOpaque(*Class))
    for (const FieldDecl *Field : Class->fields())
      if (Found.size() < MostParts && !Field->isBitField() &&
          !Class->isLambda())
        addParts({Whole.Parameter,
                  Whole.Offset +
                      static_cast<int64_t>(Context.getFieldOffset(Field) / 8),
                  Field->getType(),
                  (Whole.Name + "." + nameOf(*Field)).str(),
                  {},
                  Terms.partOf(Whole.OnHost,
                               flow::Step::member(*Field, Field->getType()))},
                 Found);
}

std::vector<Given> HostValues::argumentsOf(const FunctionDecl &Kernel) {
  std::vector<Given> Found;
  if (Launch.Buffers.size() == Kernel.getNumParams())
    for (const auto [Parameter, Passed] :
         llvm::zip(Kernel.parameters(), Launch.Buffers))
      addParts({Parameter,
                0,
                Parameter->getType(),
                nameOf(*Parameter).str(),
                {},
                narrowed(Passed.Address)},
               Found);
  return Found;
}

} // namespace clang::cutidy::threads
