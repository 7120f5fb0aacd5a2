#include "analysis/removals/Uses.h"
#include "analysis/ast/Attached.h"
#include "analysis/ast/Names.h"
#include "analysis/library/Libraries.h"

namespace clang::cutidy {

using Kind = Removal::Kind;
using Sign = Removal::Sign;

const Mentions &UseFinder::mentions() const {
  return attached<Mentions>(Code.context(), Code.context());
}

const Branches &UseFinder::branches() const {
  if (!Taken)
    Taken.emplace(Files, Table, Read, Code);
  return *Taken;
}

bool UseFinder::isCompiled(const Word &Written) const {
  const Word *Hash = directiveOf(Written);
  if (Hash && (Hash->next().isAny({"error", "warning", "undef"}) ||
               (Hash->next().is("define") && &Written != Hash + 2 &&
                !Read.Expanded.contains(Hash[2].Location))))
    return false;
  return branches().keeps(Written);
}

/// With the namespace that its first word stands for.
std::string UseFinder::resolvedName(const Word &Written) const {
  std::string Name = writtenName(Written);
  const auto [First, Rest] = StringRef(Name).split("::");
  if (Rest.empty())
    return Name;
  const auto Macro = Table.Qualifiers.find(First.str());
  return ((Macro == Table.Qualifiers.end() ? mentions().target(First)
                                           : Macro->second) +
          "::" + Rest)
      .str();
}

/// A library may be wrapped in a namespace of the user's.
static bool endsWithName(StringRef Written, StringRef Name) {
  return Written.consume_back(Name) &&
         (Written.empty() || (Name.contains(':') && Written.ends_with(":")));
}

static bool isSpecialised(const Word &Name) {
  const Word &Key = startOfName(Name).previous();
  return Key.isAny({"struct", "class"}) && Key.previous().Text.ends_with(">");
}

bool UseFinder::isUseOf(StringRef Name, const Word &Written) const {
  const Word *Hash = directiveOf(Written);
  if (Written.previous().isAny({".", "->"}) ||
      (Hash && (!Hash->next().is("define") || &Written == Hash + 2)))
    return false;
  const ArrayRef<Mention> Known = mentions().at(Written);
  const bool Specialises = isSpecialised(Written) && Written.next().is("<");
  if (!Specialises && llvm::any_of(Known, [](const Mention &Each) {
        return isUserCode(*Each.Named);
      }))
    return false;
  const std::string Spelled = resolvedName(Written);
  const bool MayBeOwn =
      Known.empty() && !Specialises && mentions().isOwn(Written.Text);
  // A macro may make a string or another name of a word that it is given.
  const bool MayBeText = Known.empty() &&
                         Written.previous().isAny({"(", ","}) &&
                         Written.next().isAny({")", ","}) &&
                         !Code.context().getDiagnostics().hasErrorOccurred();
  if (MayBeText || mentions().isImported(Spelled))
    return false;
  bool Matches = false;
  if (endsWithName(Spelled, Name))
    Matches = Name.contains(':') || !MayBeOwn;
  else if (!Known.empty() && !Specialises)
    Matches = llvm::all_of(Known, [&](const Mention &Each) {
      return publicName(*Each.Named) == Name;
    });
  else
    // A plain word such as `max` may well be something else.
    Matches = !MayBeOwn &&
              lookUpQualified(Spelled, Code.context()).empty() ==
                  lookUpQualified(Name, Code.context()).empty() &&
              (Spelled != Written.Text.lower() || Written.Text.contains('_') ||
               Written.next().isAny({"<", "::"})) &&
              llvm::any_of(mentions().namespacesAt(Written, /*OrInUse=*/true),
                           [&](StringRef Around) {
                             return Name == (Around + "::" + Spelled).str();
                           });
  return Matches && isCompiled(Written) && !branches().defines(Written.Text) &&
         !branches().defines(StringRef(Spelled).split(':').first) &&
         !branches().mayDeclareLater(Written.Text);
}

/// As it is in a project's own copy of the library.
bool UseFinder::isStillThere(StringRef Name) const {
  const SourceManager &Sources = Code.context().getSourceManager();
  const MacroInfo *Macro = Read.macro(Name);
  return hasRelease(Table, Read) &&
         ((Macro && !isStandIn(Macro->getDefinitionLoc(), Sources)) ||
          llvm::any_of(lookUpQualified(Name, Code.context()),
                       [&](const NamedDecl *Each) {
                         return !Each->isImplicit() && !Each->isInvalidDecl() &&
                                !isStandIn(Each->getLocation(), Sources);
                       }));
}

bool UseFinder::isMacroUse(RemovedUse &Use) const {
  const Word &Name = Use.word();
  const Word *Hash = directiveOf(Name);
  const bool IsDefinition = Hash && Name.previous().is("define");
  const bool IsTested = Hash && !Hash->next().is("define");
  if (IsDefinition)
    return Use.Row->Is == Kind::Setting && isCompiled(Name);
  // To ask whether a helper is there, or to ask with the version, is to cope.
  if (IsTested &&
      ((Use.Row->Is == Kind::Macro && !Name.next().is("(")) ||
       std::any_of(Hash, &endOfDirective(*Hash) + 1, [&](const Word &Each) {
         return llvm::any_of(Table.Versions, [&](const auto &Version) {
           return Each.is(Version.Macro);
         });
       })))
    return false;
  Use.IsUnresolved =
      !Read.macro(Name.Text) && (!IsTested || Name.next().is("("));
  return isCompiled(Name) && !branches().defines(Name.Text) &&
         !isStillThere(Name.Text);
}

bool UseFinder::isMemberUse(RemovedUse &Use) const {
  const Word &Name = Use.word();
  const ArrayRef<Mention> Known = mentions().at(Name);
  const auto IsIn = [&](StringRef Class) {
    if (endsWithName(resolvedName(Name), (Class + "::" + Name.Text).str()))
      return true;
    if (!Known.empty())
      return llvm::any_of(Known, [&](const Mention &Each) {
        const DeclContext *Around = Each.Named->getDeclContext();
        const auto *Holder = dyn_cast<RecordDecl>(
            isa<EnumDecl>(Around) ? Around->getParent() : Around);
        return Holder && !isUserCode(*Holder) && publicName(*Holder) == Class;
      });
    if (const RecordDecl *Holder = mentions().classLacking(Name))
      return !isUserCode(*Holder) && publicName(*Holder) == Class;
    return Name.previous().isAny({".", "->"}) && !Class.contains(':') &&
           !Name.next().is("(") && !mentions().isOwn(Name.Text) &&
           llvm::any_of(Files, [&](FileID File) {
             return Code.context()
                 .getSourceManager()
                 .getBufferData(File)
                 .contains(Class);
           });
  };
  const auto Class = llvm::find_if(Use.Row->Of, IsIn);
  if (Class == Use.Row->Of.end())
    return false;
  Use.Name = *Class + "::" + Use.Name;
  Use.IsUnresolved = Known.empty();
  return isCompiled(Name) && !branches().defines(Name.Text);
}

bool UseFinder::isSpecialisation(const RemovedUse &Use) const {
  const Word &Name = Use.word();
  const bool IsInside =
      Use.Written.First == &Name &&
      llvm::is_contained(mentions().namespacesAt(Name, /*OrInUse=*/false),
                         StringRef(Use.Name).rsplit("::").first);
  return isSpecialised(Name) && Name.next().isAny({"<", ";"}) &&
         (IsInside ||
          (Use.Row->Is == Kind::Alias && resolvedName(Name) == Use.Name)) &&
         isCompiled(Name);
}

static bool isNull(const Expr &Value, ASTContext &Context) {
  return Value.IgnoreParenImpCasts()->isNullPointerConstant(
             Context, Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

static bool shows(const Removal &Row, ArrayRef<const Expr *> Arguments,
                  ASTContext &Context) {
  const Expr *const *Found = argumentAt(Arguments, Row.ShownAt);
  if (!Found || (*Found)->getType().isNull())
    return false;
  const QualType Written = (*Found)->IgnoreImpCasts()->getType();
  switch (Row.Shows) {
  case Sign::Integer:
    // Braces may just as well make the new form's struct.
    return !isa<InitListExpr>(*Found) &&
           (*Found)->getType()->isIntegralOrUnscopedEnumerationType();
  case Sign::NotNull:
    return !isNull(**Found, Context);
  case Sign::FlagAfterStream:
    return Found != Arguments.begin() && Written->isIntegerType() &&
           (hasTrait(Found[-1]->IgnoreImpCasts()->getType(), Trait::Stream) ||
            (Written->isBooleanType() && isNull(*Found[-1], Context)));
  default:
    return Written->isBooleanType();
  }
}

bool UseFinder::hasOldForm(RemovedUse &Use, const Word &Callee) const {
  const Removal &Row = *Use.Row;
  Use.IsUnresolved = hasRelease(Table, Read);
  if (Row.TemplateArguments)
    return Use.TemplateArguments &&
           Use.TemplateArguments->Arguments.size() >= *Row.TemplateArguments &&
           !(Use.IsUnresolved && !mentions().at(Callee).empty());
  if (!Use.Arguments)
    return false;
  const ArrayRef<Stretch> Written = Use.Arguments->Arguments;
  const ArrayRef<WrittenCall> Calls = mentions().callsAt(Callee);
  if (Calls.empty()) {
    const Stretch *Shown = argumentAt(Written, Row.ShownAt);
    return Row.Arguments.value_or(Written.size()) == Written.size() &&
           !Use.Arguments->Whole.text().contains("__VA_ARGS__") &&
           (Row.Shows == Sign::None ||
            (Row.Shows == Sign::Flag && Shown &&
             llvm::is_contained({"true", "false"}, Shown->text())));
  }
  const auto IsOld = [&](const WrittenCall &Call) {
    return Row.Arguments.value_or(Call.Arguments.size()) ==
               Call.Arguments.size() &&
           llvm::none_of(Call.Arguments, llvm::IsaPred<PackExpansionExpr>) &&
           (Row.Shows == Sign::None ||
            shows(Row, Call.Arguments, Code.context()));
  };
  const WrittenCall *Old = llvm::find_if(Calls, IsOld);
  if (Old == Calls.end())
    return false;
  Use.IsUnresolved &= !Old->IsResolved;
  if (Old->Arguments.size() != Written.size())
    Use.Arguments.reset();
  return true;
}

std::optional<RemovedUse> UseFinder::useAt(const Word &Written,
                                           const RemovedName &Known) const {
  const Removal &Row = *Known.Row;
  RemovedUse Use{
      &Row, Known.Name.str(), {&startOfName(Written), &Written, Written.end()}};
  const Word *Callee = &Written;
  if (Row.Is == Kind::Methods && Written.next().is("::")) {
    Callee = &Written.next().next();
    Use.Name += ("::" + Callee->Text).str();
  } else if (Row.Is == Kind::Construction && isIdentifier(Written.next())) {
    Callee = &Written.next();
  }
  const Word *Next = &Callee->next();
  if (Next->is("<"))
    Use.TemplateArguments = WrittenList::at(*Next);
  if (Use.TemplateArguments)
    Next = &Use.TemplateArguments->Whole.Last->next();
  // `(cub::min)(a, b)` keeps a macro of that name away.
  if (Next->is(")") && Use.Written.First->previous().is("(") &&
      Next->next().is("(") && !isIdentifier(Use.Written.First[-2]))
    ++Next;
  if (Next->is("(") || (Next->is("{") && Row.Is == Kind::Construction))
    Use.Arguments = WrittenList::at(*Next);

  bool IsUse = false;
  if (Row.Is == Kind::Macro || Row.Is == Kind::Test ||
      Row.Is == Kind::Setting) {
    IsUse = isMacroUse(Use);
  } else if (Row.Is == Kind::Member) {
    IsUse = isMemberUse(Use);
  } else if (Row.Is == Kind::Specialisation || Row.Is == Kind::Alias) {
    Use.IsUnresolved = true;
    IsUse = isSpecialisation(Use);
  } else if (Row.isOfOneForm()) {
    IsUse = hasOldForm(Use, *Callee) && isUseOf(Known.Name, Written);
  } else if (isUseOf(Known.Name, Written) && !isStillThere(Known.Name)) {
    Use.IsUnresolved = lookUpQualified(Known.Name, Code.context()).empty();
    // The finding for the base covers its initialiser.
    IsUse = llvm::none_of(mentions().at(Written),
                          std::mem_fn(&Mention::InitialisesBase)) ||
            Row.Fixes.empty() ||
            Row.Fixes.front().Does != Substitute::Form::DropBase;
  }
  return IsUse ? std::optional(std::move(Use)) : std::nullopt;
}

std::vector<RemovedUse> UseFinder::removedUses() const {
  const SourceManager &Sources = Code.context().getSourceManager();
  std::vector<RemovedUse> Found;
  for (const FileID File : Files)
    for (const Word &Each : Code.wordsOf(File)) {
      if (Each.is("include") && Each.previous().BeginsDirective) {
        const Word &Last = endOfDirective(Each);
        const Stretch Name{std::min(&Each.next(), &Last), &Last, Last.end()};
        const StringRef Header = Name.text().trim("<>\"");
        const auto IsLibrarys = [&](const SystemInclude &Known) {
          return Known.Hash == Each.previous().Location &&
                 (!hasRelease(Table, Read) ||
                  Known.File.getName().ends_with(("removed/" + Header).str()));
        };
        for (const RemovedName &Known : Table.ByWord.lookup(Header))
          if (Known.Row->Is == Kind::Header &&
              (Sources.isInSystemHeader(Each.Location) ||
               llvm::any_of(Read.Includes, IsLibrarys)) &&
              isCompiled(Each))
            Found.push_back({Known.Row, Header.str(), Name});
      } else if (const auto Rows = Table.ByWord.find(Each.Text);
                 Rows != Table.ByWord.end()) {
        for (const RemovedName &Known : Rows->second)
          if (std::optional<RemovedUse> Use = useAt(Each, Known)) {
            Found.push_back(std::move(*Use));
            break;
          }
      }
    }
  return Found;
}

} // namespace clang::cutidy
