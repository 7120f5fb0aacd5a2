#include "fixits/QueriedMemberFix.h"
#include "analysis/ast/Names.h"
#include "fixits/edit/Statements.h"
#include "fixits/edit/Wording.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"

namespace clang::cutidy {
namespace {

class Querier {
public:
  Querier(const VarDecl &Object, const FunctionDecl &Function,
          const UseFinder &Users, Fix &Result)
      : Object(Object), Function(Function), Users(Users), Code(Users.Code),
        Result(Result), Declared(Code.wordAt(Object.getLocation())),
        End(Code.wordAt(Function.getEndLoc())) {}

  bool run(ArrayRef<RemovedUse> All) {
    const DeclStmt *Statement = Code.declarationOf(Object);
    if (!Statement ||
        !isa_and_nonnull<CompoundStmt>(Code.parentOf(*Statement)) ||
        Statement->getBeginLoc().isMacroID() ||
        Statement->getEndLoc().isMacroID() || mayBeJumpedOver(Declared) ||
        !startsEmpty())
      return Result.refuse("no variable can go beside the properties");
    for (const RemovedUse &Each : All)
      if (!Each.Row->Fixes.empty() &&
          Each.Row->Fixes.front().Does == Substitute::Form::Query &&
          Each.word().previous().is(".") && isObject((&Each.word())[-2]))
        replace(Each);
    if (Queries.empty() || !followFillings())
      return Result.refuse(
          "it is not clear which device the properties are of");
    SmallVector<std::string> Lines;
    for (const auto &[Variable, Way] : Queries)
      Lines.push_back("int " + Variable + " = 0;");
    Result.insertLinesAfter(Code.wordAt(Statement->getBeginLoc()),
                            Code.wordAt(Statement->getEndLoc()),
                            llvm::join(Lines, "\n"));
    return true;
  }

private:
  bool startsEmpty() const {
    const Word *Each = &Declared.next();
    while (Each->isAny({"=", "{", "}", "0"}))
      ++Each;
    return Each->isAny({";", ","});
  }

  bool isObject(const Word &Written) const {
    const ArrayRef<Mention> Known = Users.mentions().at(Written);
    return Written.is(Declared.Text) && !Written.isQualified() &&
           &Declared < &Written && &Written < &End &&
           (Known.empty()
                ? !Users.Code.isSkipped(Written)
                : Known.front().Named->getLocation() == Object.getLocation());
  }

  const Expr *expressionAt(const Word &Written) const {
    const ArrayRef<Mention> Known = Users.mentions().at(Written);
    return Known.empty() ? nullptr : Known.front().Value;
  }

  void replace(const RemovedUse &Use) {
    const Word &Name = (&Use.word())[-2];
    const StringRef Member = Use.word().Text;
    const std::string Variable =
        (Name.Text.contains('_')
             ? Name.Text + "_" + Member
             : Name.Text + Member.take_front().upper() + Member.drop_front())
            .str();
    const Expr *Value = expressionAt(Name);
    if ((Value && Code.functionOf(*Value) != &Function) ||
        Users.Read.macro(Variable) ||
        std::any_of(&Code.wordAt(Function.getBeginLoc()), &End,
                    [&](const Word &Each) { return Each.is(Variable); }))
      Result.refuse("no variable can take its place");
    Queries.emplace(Variable, &Use.Row->Fixes.front());
    Result.replace(Name.Location, Use.word().end(), Variable);
  }

  /// False if anything else may change the object.
  bool followFillings() {
    // A macro's body may name it too.
    if (llvm::any_of(Code.usesOf(Object), [&](const Expr *Use) {
          return !Code.wordAt(Use->getBeginLoc()).is(Declared.Text);
        }))
      return false;
    bool IsFilled = false;
    for (const Word *Each = &Declared + 1; Each < &End; ++Each) {
      if (!Each->is(Declared.Text) || Each->isQualified() ||
          Each->next().is("."))
        continue;
      const Expr *Value = expressionAt(*Each);
      if (!Value || !isObject(*Each))
        continue;
      if (Each[-1].is("&") && Each[-2].is("(") &&
          Each[-3].is(Queries.begin()->second->FilledBy)) {
        IsFilled = true;
        if (!addQueries(Each[-3], *Value))
          return false;
      } else if (!Code.statementOf(*Value) ||
                 ExprMutationAnalyzer(*Code.statementOf(*Value), Code.context())
                     .isMutated(Value)) {
        return false;
      }
    }
    return IsFilled && std::none_of(&Declared + 1, &End, [&](const Word &Each) {
             return Each.is(Declared.Text) && !Each.isQualified() &&
                    !Each.next().is(".") && !expressionAt(Each);
           });
  }

  bool addQueries(const Word &Callee, const Expr &Filled) {
    const std::optional<WrittenList> Call = WrittenList::at(Callee.next());
    const Stmt *Statement = Code.statementOf(Filled);
    if (!Call || Call->Arguments.size() != 2 ||
        !hasNoEffect(Call->Arguments[1], Code) || !Statement ||
        Code.functionOf(Filled) != &Function)
      return false;
    const Stretch &Device = Call->Arguments[1];
    const Word &First =
        Code.wordAt(Code.context().getSourceManager().getExpansionLoc(
            Statement->getBeginLoc()));
    const Word &Close = *Call->Whole.Last;
    // `CHECK(call);` handles the errors of the new call too.
    const bool IsWrapped = &First + 2 == &Callee && isIdentifier(First) &&
                           First.next().is("(") && Close.next().is(")") &&
                           Close.next().next().is(";");
    const auto MayIntervene = [&](const Word &Each) {
      return Each.isAny({")", ",", "&&", "||", "?", ":", "for", "while", "do",
                         "else", "{", ";", "&"}) ||
             llvm::any_of(Device.words(),
                          [&](const Word &Part) { return Part.is(Each.Text); });
    };
    if (std::any_of(&First, &Callee, MayIntervene) ||
        llvm::any_of(Device.words(),
                     [&](const Word &Part) { return Part.is(Declared.Text); }))
      return false;
    SmallVector<std::string> Lines;
    for (const auto &[Variable, Way] : Queries) {
      const std::string Query =
          fillIn(fillIn(Way->Text, "value", Variable), "device", Device.text());
      Lines.push_back(
          (IsWrapped ? First.Text.str() + "(" + Query + ")" : Query) + ";");
    }
    // An error then shows in the filling, which is handled as before.
    if (!IsWrapped && !(&First == &Callee && Close.next().is(";")))
      Result.insertLinesBefore(First, llvm::join(Lines, "\n"));
    else
      Result.insertLinesAfter(First, (&Close)[IsWrapped ? 2 : 1],
                              llvm::join(Lines, "\n"));
    return true;
  }

  const VarDecl &Object;
  const FunctionDecl &Function;
  const UseFinder &Users;
  const References &Code;
  Fix &Result;
  const Word &Declared, &End;
  /// By the variable that each sets.
  std::map<std::string, const Substitute *> Queries;
};

} // namespace

void queryMembers(const RemovedUse &Use, ArrayRef<RemovedUse> All,
                  const UseFinder &Users, Fix &Result) {
  const Word &Name = Use.word().previous().previous();
  const ArrayRef<Mention> Known = Users.mentions().at(Name);
  const auto *Object =
      Known.empty() ? nullptr : dyn_cast<VarDecl>(Known.front().Named);
  const auto *Function =
      Object ? dyn_cast<FunctionDecl>(Object->getDeclContext()) : nullptr;
  if (!Function || !Object->hasLocalStorage() || isa<ParmVarDecl>(Object) ||
      !Object->getType()->isRecordType() || Name.InDirective ||
      Object->getLocation().isMacroID() || Function->getEndLoc().isMacroID() ||
      !Use.word().previous().is("."))
    Result.refuse("it is not clear which device the properties are of");
  else
    Querier(*Object, *Function, Users, Result).run(All);
}

} // namespace clang::cutidy
