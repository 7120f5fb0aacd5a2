#include "tool/engine/Repairs.h"
#include "tool/nvcc/SourceRepair.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/AllDiagnostics.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

bool Repairs::add(const Repairs &More) {
  const size_t Before = Edits.size();
  for (const Edit &Each : More.Edits)
    if (!llvm::is_contained(Edits, Each))
      Edits.push_back(Each);
  llvm::sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Offset, A.Text) < std::tie(B.Offset, B.Text);
  });
  return (More.ImplicitDefaultConstructors &&
          !std::exchange(ImplicitDefaultConstructors, true)) ||
         Edits.size() > Before;
}

void Repairs::applyTo(std::string &Text, StringRef File) const {
  for (const Edit &Each : Edits)
    if (Each.File == File)
      blankOut(Text, Each.Offset, Each.Offset + Each.Length);
  for (const Edit &Each : llvm::reverse(Edits))
    if (Each.File == File && Each.Offset <= Text.size())
      Text.insert(Each.Offset, Each.Text);
}

unsigned Repairs::savedOffset(StringRef File, unsigned Offset) const {
  for (const Edit &Each : Edits)
    if (Each.File == File && Each.Offset < Offset)
      Offset -= std::min<unsigned>(Each.Text.size(), Offset - Each.Offset);
  return Offset;
}

/// The braced initialiser of the array whose bound \p Info is at. Of `{0}` only
/// the zero, since Clang takes `{}`, which the fix can then see.
static std::optional<Span> initialiserOfArray(const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  const auto [File, Bound] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Info.getLocation()));
  const StringRef Text = Sources.getBufferData(File);
  const size_t Open = Text.find_first_of("{;", Bound);
  const size_t Begin = Text.take_front(Open).rtrim("= \t\r\n").size();
  unsigned Depth = 0;
  for (size_t I = Open; I < Text.size() && Text[I] != ';'; ++I)
    if (Text[I] == '{')
      ++Depth;
    else if (Text[I] == '}' && --Depth == 0)
      return Text.slice(Open, I).find_first_not_of("{}0.fFuU \t") ==
                         StringRef::npos &&
                     Text.slice(Open, I).contains('0')
                 ? Span{static_cast<unsigned>(Open + 1),
                        static_cast<unsigned>(I)}
                 : Span{static_cast<unsigned>(Begin),
                        static_cast<unsigned>(I + 1)};
  return std::nullopt;
}

bool isEmptyArrayInitialiser(const Diagnostic &Info) {
  const std::optional<Span> Braces =
      Info.getID() == diag::err_variable_object_no_init
          ? initialiserOfArray(Info)
          : std::nullopt;
  if (!Braces)
    return false;
  const SourceManager &Sources = Info.getSourceManager();
  return Sources
      .getBufferData(Sources.getFileID(Sources.getFileLoc(Info.getLocation())))
      .slice(Braces->Begin, Braces->End)
      .trim("={} \t")
      .empty();
}

/// The length of the parenthesis with which \p Text starts, or else 0.
static unsigned parenthesised(StringRef Text) {
  int Depth = 0;
  for (const auto [Index, Each] : llvm::enumerate(Text)) {
    Depth += (Each == '(') - (Each == ')');
    if (Depth <= 0)
      return Index == 0 ? 0 : Index + 1;
  }
  return 0;
}

/// Sends a pointer through a wide integer on its way to a narrow one.
static std::vector<Edit> widenCast(const std::string &File, unsigned Offset,
                                   StringRef Cast) {
  if (const unsigned Type = parenthesised(Cast))
    return {{File, Offset + Type, 0, "(unsigned long)"}};
  const unsigned Open = Cast.take_until([](char C) { return C == '('; }).size();
  const unsigned Operand = parenthesised(Cast.drop_front(Open));
  if (Operand == 0)
    return {};
  std::vector<Edit> Edits = {{File, Offset + Open, 0, "((unsigned long)"},
                             {File, Offset + Open + Operand, 0, ")"}};
  if (constexpr StringRef Kind = "reinterpret_cast"; Cast.starts_with(Kind))
    Edits.push_back({File, Offset, Kind.size(), "static_cast"});
  return Edits;
}

/// Gives the braces of `object = {...}` the object's type, as nvcc does.
static std::vector<Edit> typeBraces(const std::string &File, unsigned Offset,
                                    const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  const StringRef Text = Sources.getBufferData(
      Sources.getFileID(Sources.getSpellingLoc(Info.getLocation())));
  const size_t Braces = Text.find_first_not_of(" \t\r\n", Offset + 1);
  if (Info.getNumRanges() == 0 || Info.getLocation().isMacroID() ||
      Text[Offset] != '=' || !Text.substr(Braces).starts_with("{"))
    return {};
  const StringRef Object =
      Text.slice(Sources.getFileOffset(
                     Sources.getExpansionLoc(Info.getRange(0).getBegin())),
                 Offset);
  return {{File, static_cast<unsigned>(Braces), 0,
           ("__cutidy_plain<decltype(" + Object + ")>").str()}};
}

static SourceLocation placeOfRepair(const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  if (Info.getID() == diag::err_variable_object_no_init)
    return Sources.getFileLoc(Info.getLocation());
  const SourceLocation Place = Sources.getSpellingLoc(Info.getLocation());
  // This one is at the start of `T::name`, and its range ends at the name.
  if (Info.getID() == diag::err_ovl_unresolvable && Info.getNumRanges() > 0 &&
      Info.getRange(0).getBegin() == Info.getLocation())
    return Sources.getSpellingLoc(Info.getRange(0).getEnd());
  if (Info.getID() != diag::err_template_kw_missing ||
      Info.getArgKind(0) != DiagnosticsEngine::ak_identifierinfo ||
      !Info.getArgIdentifier(0))
    return Place;
  // It is at the start of `T::name`, and has the name as its argument.
  const StringRef Name = Info.getArgIdentifier(0)->getName();
  const auto [File, Offset] = Sources.getDecomposedLoc(Place);
  const StringRef Rest = Sources.getBufferData(File).substr(Offset);
  const size_t Colons =
      Rest.take_front(Rest.find(';')).find(("::" + Name).str());
  return Rest.starts_with(Name) || Colons == StringRef::npos
             ? Place
             : Place.getLocWithOffset(static_cast<int>(Colons) + 2);
}

std::vector<Edit> textualRepair(const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  const SourceLocation Place = placeOfRepair(Info);
  const auto [Id, Offset] = Sources.getDecomposedLoc(Place);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
  if (!Entry || Sources.isInSystemHeader(Place))
    return {};
  const std::string File =
      Sources.getFileManager().getCanonicalName(*Entry).str();
  const StringRef Before = Sources.getBufferData(Id).take_front(Offset).rtrim();
  const StringRef Here = Sources.getBufferData(Id).substr(Offset);

  switch (Info.getID()) {
  case diag::err_variable_object_no_init:
    if (const std::optional<Span> Part = initialiserOfArray(Info);
        Part && !isEmptyArrayInitialiser(Info))
      return {{File, Part->Begin, Part->End - Part->Begin, ""}};
    break;
  // nvcc takes `this->member` for a constant if the member is static.
  case diag::note_constexpr_this:
    if (constexpr StringRef Arrow = "this->"; Here.starts_with(Arrow))
      return {{File, Offset, Arrow.size(), ""}};
    break;
  // It reads a template anew for each use, and so needs fewer keywords.
  case diag::err_typename_missing:
  case diag::err_typename_missing_template:
    if (!Before.ends_with("typename"))
      return {{File, Offset, 0, "typename "}};
    break;
  case diag::err_missing_dependent_template_keyword:
  case diag::err_template_kw_missing:
  case diag::err_bound_member_function:
  case diag::err_ovl_unresolvable:
    if ((Before.ends_with(".") || Before.ends_with("->") ||
         Before.ends_with("::")) &&
        llvm::Regex(R"(^(operator *\(\)|[[:alnum:]_]+)[[:space:]]*<[^<=])")
            .match(Here.take_front(256)))
      return {{File, Offset, 0, "template "}};
    break;
  case diag::err_found_in_dependent_base:
    return {{File, Offset, 0, "this->"}};
  case diag::err_expected_expression:
    // A comma after a template's last argument.
    if (Here.starts_with(">") && Before.ends_with(","))
      return {{File, static_cast<unsigned>(Before.size()) - 1, 1, ""}};
    // `<<<{x, y}, threads>>>`.
    if (const auto [Ahead, Launch] = Before.rsplit("<<<");
        Here.starts_with("{") && Ahead.size() < Before.size() &&
        !Launch.contains(">>>") && (Launch.empty() || Launch.ends_with(",")))
      return {{File, Offset, 0, "dim3"}};
    break;
  // `extern "C"__global__`: the host's preprocessor sees a macro, not a suffix.
  case diag::err_invalid_string_udl:
  case diag::err_ovl_no_viable_literal_operator:
    if (Before.size() == Offset && Before.ends_with("\"") &&
        Here.starts_with("__"))
      return {{File, Offset, 0, " "}};
    break;
  case diag::err_ovl_ambiguous_oper_binary:
    return typeBraces(File, Offset, Info);
  case diag::err_bad_reinterpret_cast_small_int:
    return widenCast(File, Offset, Here);
  default:
    break;
  }
  return {};
}

bool isCuredByLeniency(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_constexpr_local_var_non_literal_type,
       diag::err_vla_decl_has_static_storage,
       diag::note_constexpr_function_param_value_unknown,
       diag::note_constexpr_var_init_non_constant,
       diag::note_constexpr_ltor_non_constexpr,
       diag::note_ovl_candidate_explicit_arg_mismatch_named},
      Id);
}

template <class Parameter>
static void inheritDefault(NamedDecl *From, NamedDecl *To) {
  auto *Earlier = dyn_cast<Parameter>(From);
  auto *Later = dyn_cast<Parameter>(To);
  if (Earlier && Later && Earlier->hasDefaultArgument() &&
      !Later->hasDefaultArgument())
    Later->setInheritedDefaultArgument(To->getASTContext(), Earlier);
}

void restoreDefaultArguments(const CXXRecordDecl &Instantiated) {
  for (Decl *Member : Instantiated.decls())
    if (auto *Template = dyn_cast<ClassTemplateDecl>(Member);
        Template && Template->getPreviousDecl())
      for (const auto [From, To] :
           llvm::zip(*Template->getPreviousDecl()->getTemplateParameters(),
                     *Template->getTemplateParameters())) {
        inheritDefault<TemplateTypeParmDecl>(From, To);
        inheritDefault<NonTypeTemplateParmDecl>(From, To);
      }
}

} // namespace clang::cutidy
