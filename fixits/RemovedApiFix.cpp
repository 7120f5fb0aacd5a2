#include "fixits/RemovedApiFix.h"
#include "analysis/ast/Names.h"
#include "fixits/FunctorBaseFix.h"
#include "fixits/IteratorSystemFix.h"
#include "fixits/QueriedMemberFix.h"
#include "fixits/RemovedHeaderFix.h"
#include "fixits/edit/Stability.h"
#include "fixits/edit/Wording.h"

namespace clang::cutidy {

using Form = Substitute::Form;
using Condition = Substitute::Condition;

/// `using namespace thrust`, or being in it, makes a plain `cuda` ambiguous.
static std::string qualified(StringRef Text, const References &Code) {
  for (const auto &Library : descriptionsOf(Code.context()))
    if (!Library->Namespace.empty() &&
        Text.starts_with(Library->Namespace + "::"))
      for (const FileID File : Code.files())
        if (llvm::any_of(Code.wordsOf(File), [&](const Word &Each) {
              return Each.previous().is("namespace") &&
                     llvm::is_contained(Library->AmbiguousAfterUsing,
                                        Each.Text);
            }))
          return "::" + Text.str();
  return Code.context().getLangOpts().CPlusPlus11
             ? Text.str()
             : llvm::join(llvm::split(Text, "nullptr"), "NULL");
}

static QualType firstTypeArgument(const Mention &Known) {
  const auto Template = Known.Type
                            ? Known.Type.getAs<TemplateSpecializationTypeLoc>()
                            : TemplateSpecializationTypeLoc();
  return Template && Template.getNumArgs() > 0 &&
                 Template.getArgLoc(0).getArgument().getKind() ==
                     TemplateArgument::Type
             ? Template.getArgLoc(0).getArgument().getAsType()
             : QualType();
}

/// Whether \p Accepts takes each element of the call that is given the object.
static bool hasOnlyElements(const Mention &Known, const References &Code,
                            llvm::function_ref<bool(QualType)> Accepts) {
  const CallExpr *Algorithm =
      Known.Value ? consumerOf(*Known.Value, Code) : nullptr;
  return Algorithm &&
         llvm::all_of(Algorithm->arguments(), [&](const Expr *Argument) {
           const QualType Element = elementOf(Argument->getType());
           return !Argument->isTypeDependent() &&
                  (Element.isNull() || Accepts(Element));
         });
}

/// Whether the call that takes the functor has nothing that could be a NaN.
static bool isOnIntegers(const Mention &Known, const References &Code) {
  const auto *Call = Known.Value
                         ? dyn_cast_or_null<CallExpr>(Code.userOf(*Known.Value))
                         : nullptr;
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || isUserCode(*Callee))
    return false;
  const auto IsExact = [](QualType Type) {
    return !Type.isNull() && (Type->isIntegerType() || Type->isVoidType() ||
                              Type->isNullPtrType());
  };
  return (IsExact(Call->getType()) ||
          hasTrait(Call->getType(), Trait::Status)) &&
         llvm::all_of(Call->arguments(),
                      [&](const Expr *Each) {
                        const QualType Type = Each->getType();
                        return Each->getBeginLoc() ==
                                   Known.Value->getBeginLoc() ||
                               isa<CXXDefaultArgExpr>(Each) || IsExact(Type) ||
                               hasTrait(Type, Trait::Stream) ||
                               (Type->isPointerType() &&
                                IsExact(Type->getPointeeType())) ||
                               IsExact(elementOf(Type));
                      }) &&
         (!isa<CXXMemberCallExpr>(Call) || !Call->getType()->isVoidType());
}

/// Whether only the 32 bits of the call's result matter.
static bool isKeptAsWord(const Mention &Known, const References &Code) {
  const auto *Call = Known.Value
                         ? dyn_cast_or_null<CallExpr>(Code.userOf(*Known.Value))
                         : nullptr;
  const auto *Cast =
      Call ? dyn_cast_or_null<ImplicitCastExpr>(Code.parentOf(*Call)) : nullptr;
  return Cast && (Cast->getType()->isSpecificBuiltinType(BuiltinType::UInt) ||
                  Cast->getType()->isBooleanType());
}

static bool holds(Condition When, const RemovedUse &Use,
                  const UseFinder &Users) {
  const References &Code = Users.Code;
  if (When == Condition::Always || When == Condition::InCxx)
    return When == Condition::Always || Code.context().getLangOpts().CPlusPlus;
  const ArrayRef<Mention> Known = Users.mentions().at(Use.word());
  const auto HoldsFor = [&](const Mention &Each) {
    const QualType First = firstTypeArgument(Each);
    switch (When) {
    case Condition::OnIntegers:
      return isOnIntegers(Each, Code);
    case Condition::KeptAsWord:
      return isKeptAsWord(Each, Code);
    case Condition::OfNumber:
      return !First.isNull() && First->isBuiltinType() &&
             !First->isDependentType();
    case Condition::OfUnknownType:
      return First.isNull() || First->isDependentType() ||
             First->isBuiltinType();
    default:
      // That matters for a predicate too: count_if adds up what it returns.
      return First.isNull() || First->isVoidType() ||
             hasOnlyElements(Each, Code, [&](QualType Element) {
               return Code.context().hasSameUnqualifiedType(Element, First);
             });
    }
  };
  return (!Known.empty() || When == Condition::OfUnknownType) &&
         llvm::all_of(Known, HoldsFor);
}

/// Whether the member may be stored to, or have its address taken.
static bool isChanged(const Word &Member) {
  const Word *Object = startOfObject(Member);
  const Word &Next = Member.next();
  return !Object || Next.isAny({"++", "--"}) ||
         (Next.Text.ends_with("=") && !Next.isAny({"==", "!=", "<=", ">="})) ||
         Object->previous().isAny({"++", "--", ">>"}) ||
         (Object->previous().is("&") && !isIdentifier(Object[-2]));
}

static TextEdits rewriteAccess(const RemovedUse &Use, StringRef Pattern) {
  const Word &Member = Use.word(), &Object = *startOfObject(Member);
  const bool IsWhole = Pattern.contains("{access}");
  const auto [Before, After] =
      Pattern.split(IsWhole ? "{access}" : "{address}");
  return {{Object.Location, Object.Location,
           Before.str() + (!IsWhole && Member.previous().is(".") ? "&" : "")},
          {IsWhole ? Member.Location : Member.previous().Location, Member.end(),
           After.str()}};
}

/// `using cub::Sum;` goes, since each use of the name gets a fix of its own.
static bool isUsingDeclaration(const RemovedUse &Use) {
  return Use.Written.First->previous().is("using") && Use.word().next().is(";");
}

static TextEdits editsFor(const RemovedUse &Use, const Substitute &Way,
                          const References &Code, Fix &Result) {
  const std::string Text = qualified(Way.Text, Code);
  const Word &First = *Use.Written.First;

  if (isUsingDeclaration(Use))
    return {{First.previous().Location, Use.word().next().end(), ""}};
  const std::optional<WrittenList> &List =
      Way.Does == Form::Template || Use.Row->TemplateArguments
          ? Use.TemplateArguments
          : Use.Arguments;
  switch (Way.Does) {
  case Form::Name:
    if (Way.When == Condition::ConvertsNothing && Use.TemplateArguments)
      return {{First.Location, Use.TemplateArguments->Whole.End, Text}};
    return {{Use.Row->Is == Removal::Kind::Member ? Use.word().Location
                                                  : First.Location,
             Use.Written.End, Text}};
  case Form::Access:
    return rewriteAccess(Use, Text);
  case Form::DropFromList:
    if (First.previous().is(",") &&
        (Use.word().next().is(",") || Use.word().next().Text.starts_with(">")))
      return {{First.previous().Location, Use.Written.End, ""}};
    break;
  case Form::DropLastArgument:
    if (List && List->Arguments.size() > 1 &&
        (Use.Row->TemplateArguments ||
         hasNoEffect(List->Arguments.back(), Code)))
      return {{List->Arguments.end()[-2].End, List->Arguments.back().End, ""}};
    break;
  default:

    // An argument that the pattern leaves out must not matter.
    if (List && !List->Whole.First->previous().is(")") &&
        (Way.Does == Form::Template ||
         llvm::all_of(llvm::seq(List->Arguments.size()), [&](size_t I) {
           return StringRef(Text).contains("{" + llvm::utostr(I) + "}") ||
                  StringRef(Text).contains("{(" + llvm::utostr(I) + ")}") ||
                  (Use.Row->Arguments && hasNoEffect(List->Arguments[I], Code));
         })))
      return rewriteList(First.Location, *List, Text, Code, Result);
  }
  Result.refuse("its arguments are not written in a form that has one");
  return {};
}

static void addHelper(StringRef Name, const RemovedUse &Use,
                      ArrayRef<RemovedUse> All, const UseFinder &Users,
                      Fix &Result) {
  const auto &[Known, Guard, Text] = *llvm::find_if(
      Users.Table.Helpers, [&](const auto &Each) { return Each.Name == Name; });
  const SourceManager &Sources = Users.Code.context().getSourceManager();
  const auto Has = [&](FileID In, StringRef Wanted) {
    return llvm::any_of(Users.Code.wordsOf(In),
                        [&](const Word &Each) { return Each.is(Wanted); });
  };
  if (llvm::any_of(Users.Files, [&](FileID Each) {
        return Has(Each, Name) && !Has(Each, Guard);
      }))
    Result.refuse("its helper would be called '" + Name +
                  "', which the code has already");
  // One copy serves the whole file, if it has a use under no #if of its own.
  const FileID File = Sources.getFileID(Use.Written.begin());
  const Word *Code = llvm::find_if_not(Users.Code.wordsOf(File),
                                       std::mem_fn(&Word::InDirective));
  const RemovedUse *Outer = llvm::find_if(All, [&](const RemovedUse &Each) {
    return Sources.getFileID(Each.Written.begin()) == File &&
           Each.word().Branch == Code->Branch &&
           llvm::any_of(Each.Row->Fixes, [&](const Substitute &Way) {
             return Way.Helper == Name;
           });
  });
  if (!Has(File, Guard))
    Result.addToPrologue("#ifndef " + Guard + "\n#define " + Guard + "\n" +
                             Text + "#endif\n",
                         (Outer == All.end() ? Use : *Outer).Written.begin());
}

static const Substitute *firstThatHolds(const RemovedUse &Use,
                                        const UseFinder &Users) {
  const auto Found = llvm::find_if(Use.Row->Fixes, [&](const Substitute &Way) {
    return holds(Way.When, Use, Users);
  });
  return Found == Use.Row->Fixes.end() ? nullptr : &*Found;
}

static std::string versionTest(const Substitute &Way, StringRef Relation,
                               const RemovalTable &Table) {
  const auto Version = llvm::find_if(Table.Versions, [&](const auto &Each) {
    return Each.Macro == Way.VersionTest;
  });
  return (Version->Macro + " " + Relation + " " + Twine(Version->Value)).str();
}

/// The lines are written twice, so all their uses are mended at once.
static void editUnderVersionTest(const RemovedUse &Use, const Substitute &Way,
                                 ArrayRef<RemovedUse> All,
                                 const UseFinder &Users, Fix &Result) {
  const std::optional<Lines> Where = linesAround(Use.word(), Users.Code);
  if (!Where) {
    Result.refuse("no #if can go around it; give it a line of its own");
    return;
  }
  TextEdits Edits;
  for (const RemovedUse &Each : All)
    if (Where->contains(Each.Written.begin())) {
      const Substitute *Own = firstThatHolds(Each, Users);
      if (!Own || Own->VersionTest.empty() || Own->Assumes != Way.Assumes ||
          Own->Helper != Way.Helper)
        Result.refuse("'" + Each.Name +
                      "' on the same line must be replaced first");
      else
        llvm::append_range(Edits, editsFor(Each, *Own, Users.Code, Result));
    }
  editUnderTest(*Where, Edits, versionTest(Way, ">=", Users.Table), Users.Code,
                Result);
}

/// No value reaches the label under the new toolkit. Its statements go with it,
/// unless another case runs into them or they run into another.
static void dropCase(const RemovedUse &Use, const Substitute &Way,
                     const UseFinder &Users, Fix &Result) {
  const Word &Label = Use.Written.First->previous(), *Last = &Use.word().next();
  const auto Leaves = [](const Word &Semicolon) {
    const Word *First = &Semicolon;
    while (!First->previous().isAny({"", ";", "{", "}", ":"}) &&
           !First->previous().InDirective)
      --First;
    return Semicolon.is(";") && First->isAny({"return", "break"});
  };
  const Word *Before = &Label.previous();
  while (Before->InDirective)
    --Before;
  const Word *End = Last;
  while (!End->next().isAny({"", "case", "default", "{", "}"}) &&
         !End->next().InDirective)
    ++End;
  if ((Before->is("{") || Leaves(*Before)) && Leaves(*End) &&
      End->next().isAny({"case", "default", "}"}))
    Last = End;
  const std::optional<Lines> Where = wholeLines(Label, *Last, Users.Code);
  if (!Label.is("case") || Label.InDirective || !Where ||
      Where->contains(Label.previous().Location) ||
      Where->contains(Last->next().Location)) {
    Result.refuse("only a case on lines of its own can be left out");
    return;
  }
  Result.replace(Where->Begin, Where->Begin,
                 "#if " + versionTest(Way, "<", Users.Table) + "\n");
  Result.replace(Where->End, Where->End, "\n#endif");
}

static void apply(const RemovedUse &Use, const Substitute &Way,
                  ArrayRef<RemovedUse> All, const UseFinder &Users,
                  Fix &Result) {
  const References &Code = Users.Code;
  const ArrayRef<Mention> Known = Users.mentions().at(Use.word());
  const SourceLocation Begin = Use.Written.begin();
  if (Use.word().next().is("##") ||
      Use.Written.First->previous().isAny({"#", "##"}))
    Result.refuse("a macro makes other text of the name");
  if (Use.Written.First->previous().isAny({"struct", "class"}) &&
      Use.Written.First[-2].is(">"))
    Result.refuse("the code specialises it");
  if (Use.Row->Is == Removal::Kind::Member &&
      llvm::any_of(Known,
                   [](const Mention &Each) { return isUserCode(*Each.Named); }))
    Result.refuse("it also names a member of your own");
  if ((Way.Does == Form::Query || Way.Does == Form::Access) &&
      llvm::any_of(All, [&](const RemovedUse &Each) {
        return Each.Row == Use.Row && isChanged(Each.word());
      })) {
    Result.refuse("the code may change the member");
    return;
  }
  if (Way.Does == Form::Query)
    return queryMembers(Use, All, Users, Result);

  if (Way.Does == Form::DropBase) {
    if (const Mention *Base = llvm::find_if(Known, std::mem_fn(&Mention::Base));
        Base != Known.end())
      removeFunctionBase(*Base->Derived, *Base->Base, Code, Result);
    else
      Result.refuse("nothing replaces it here");
  } else if (Way.Does == Form::TypeItself) {
    if (Known.size() == 1 && Known.front().Type)
      Result.replace(Known.front().Type.getSourceRange(),
                     spell(Known.front().Type.getType(), Code.context()));
    else
      Result.refuse("its type is not known here");
  } else if (Way.Does == Form::DropCase) {
    dropCase(Use, Way, Users, Result);
  } else if (!Way.VersionTest.empty()) {
    editUnderVersionTest(Use, Way, All, Users, Result);
  } else if (Use.Row->Is == Removal::Kind::Header) {
    replaceRemovedHeader(Use, Way.Text, All, Users, Result);
  } else {
    for (const TextEdit &Each : editsFor(Use, Way, Code, Result))
      Result.replace(Each.Begin, Each.End, Each.Text);
  }

  if (const Word *Colons = Use.TemplateArguments
                               ? &Use.TemplateArguments->Whole.Last->next()
                               : nullptr;
      Colons && Colons->is("::"))
    if (const auto New = Way.Members.find(Colons->next().Text.str());
        New != Way.Members.end())
      Result.replace(Colons->next().Location, Colons->next().end(),
                     New->second);
  if (Way.ChangesSystem && !Known.empty())
    keepAlgorithmsOnDevice(entryOf(Known.front().Named), Code, Result);
  if (!Way.Assumes.empty())
    Result.choose(fillIn(Way.Assumes, "0",
                         Use.TemplateArguments &&
                                 !Use.TemplateArguments->Arguments.empty()
                             ? Use.TemplateArguments->Arguments.front().text()
                             : ""));
  if (!Way.Helper.empty())
    addHelper(Way.Helper, Use, All, Users, Result);
  // nvcc includes the runtime's header by itself.
  if (!Way.Header.empty() &&
      !(Way.When == Condition::InCxx && Code.context().getLangOpts().CUDA &&
        Code.context().getSourceManager().isWrittenInMainFile(Begin)))
    Result.include(Way.Header, Begin);
}

void replaceRemovedUse(const RemovedUse &Use, ArrayRef<RemovedUse> All,
                       const UseFinder &Users, Fix &Result) {
  Fix Tried(Users.Code);
  Tried.refuse(Use.Row->Fixes.empty()
                   ? "nothing does quite the same"
                   : "its replacement may not do the same for this type");
  for (const Substitute &Way : Use.Row->Fixes)
    if (Tried.isRefused() && holds(Way.When, Use, Users)) {
      Tried = Fix(Users.Code);
      apply(Use, Way, All, Users, Tried);
    }
  Result = std::move(Tried);
}

} // namespace clang::cutidy
