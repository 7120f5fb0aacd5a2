#include "fixits/edit/Fix.h"
#include "analysis/ast/Names.h"
#include "fixits/edit/Idiom.h"
#include "fixits/edit/Includes.h"
#include "fixits/edit/Statements.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

StringRef indentationAt(SourceLocation Location, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Location);
  const StringRef Text = Sources.getBufferData(File);
  return Text.substr(Text.find_last_of("\r\n", Offset) + 1)
      .take_while([](char C) { return C == ' ' || C == '\t'; });
}

StringRef lineEndingAt(SourceLocation Location, const SourceManager &Sources) {
  const StringRef Text = Sources.getBufferData(Sources.getFileID(Location));
  const StringRef FromFirst = Text.substr(Text.find_first_of("\r\n"));
  return FromFirst.starts_with("\r\n") ? "\r\n"
         : FromFirst.starts_with("\r") ? "\r"
                                       : "\n";
}

std::string spell(QualType Type, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.SuppressInlineNamespace =
      llvm::to_underlying(PrintingPolicy::SuppressInlineNamespaceMode::All);
  return Type.getCanonicalType().getAsString(Policy);
}

bool Fix::refuse(const Twine &Why) {
  if (Refusal.empty())
    Refusal = Why.str();
  return false;
}

void Fix::choose(const Twine &What) {
  if (const std::string Text = What.str(); !StringRef(Choice).contains(Text))
    Choice += (Choice.empty() ? "" : "; ") + Text;
}

void Fix::changesInterfaceOf(const Decl &Declaration) {
  const ASTContext &Context = Code->context();
  const SourceManager &Sources = Context.getSourceManager();
  for (const Decl *Each : Declaration.redecls()) {
    const SourceLocation Location =
        Sources.getExpansionLoc(Each->getLocation());
    if ((!Sources.isWrittenInMainFile(Location) || isLintingHeader(Context)) &&
        !llvm::is_contained(Shared, Location))
      Shared.push_back(Location);
  }
}

CharSourceRange Fix::inFile(CharSourceRange Range) {
  const ASTContext &Context = Code->context();
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Plain =
      Lexer::makeFileCharRange(Range, Sources, Context.getLangOpts());
  if (Plain.isInvalid())
    refuse("it would have to edit a macro");
  else if (Sources.isInSystemHeader(Plain.getBegin()) ||
           !Sources.getFileEntryRefForID(Sources.getFileID(Plain.getBegin())))
    refuse("it would have to edit a system header");
  else
    return Plain;
  return {};
}

void Fix::replace(CharSourceRange Range, const Twine &Text) {
  Range = inFile(Range);
  if (Range.isInvalid())
    return;
  const StringRef Ending =
      lineEndingAt(Range.getBegin(), Code->context().getSourceManager());
  std::string Lines;
  // Text that was copied from the file has its line ending already.
  for (const char C : Text.str())
    if (C == '\n' && !StringRef(Lines).ends_with("\r"))
      Lines += Ending;
    else
      Lines += C;

  // That is all that the repair of the source has left of a loop's pragma.
  for (const StringRef Line : llvm::split(Lines, '\n'))
    if (Line.split('/').first.trim() == "#")
      refuse("it would have to copy a loop with its pragma");

  for (FixItHint &Other : Edits) {
    const CharSourceRange Taken = Other.RemoveRange;
    const bool IsSamePlace = Taken.getAsRange() == Range.getAsRange();
    // Each instantiation of a template asks for the same edit.
    if (IsSamePlace && Other.CodeToInsert == Lines)
      return;
    if (IsSamePlace || (Taken.getBegin() < Range.getEnd() &&
                        Range.getBegin() < Taken.getEnd())) {
      refuse("one place would need two different edits");
      return;
    }
  }
  FixItHint Edit;
  Edit.RemoveRange = Range;
  Edit.CodeToInsert = std::move(Lines);
  Edits.push_back(std::move(Edit));
}

void Fix::remove(const Word &Written) {
  const StringRef After(Written.Text.end(),
                        Written.next().Text.empty()
                            ? 0
                            : Written.next().Text.begin() - Written.Text.end());
  const size_t Spaces = After.size() - After.ltrim(" \t").size();
  replace(Written.Location,
          Written.end().getLocWithOffset(static_cast<int>(Spaces)), "");
}

void Fix::insertBefore(SourceLocation Token, const Twine &Text) {
  replace(Token, Token, Text);
}

void Fix::insertAfter(SourceLocation Token, const Twine &Text) {
  const ASTContext &Context = Code->context();
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Spelled =
      Sources.isMacroArgExpansion(Token) ? Sources.getFileLoc(Token) : Token;
  const SourceLocation End =
      Lexer::getLocForEndOfToken(Spelled, 0, Sources, Context.getLangOpts());
  replace(End, End, Text);
}

void Fix::wrap(SourceRange Tokens, const Twine &Before, const Twine &After) {
  const CharSourceRange Range = inFile(CharSourceRange::getTokenRange(Tokens));
  if (Range.isInvalid())
    return;
  replace(Range.getBegin(), Range.getBegin(), Before);
  replace(Range.getEnd(), Range.getEnd(), After);
}

static bool beginsLine(const Word &Written, const SourceManager &Sources) {
  return indentationAt(Written.Location, Sources).end() == Written.Text.begin();
}

/// Lines that are empty get no indentation.
static std::string eachOnNewLine(StringRef Lines, StringRef Indentation) {
  std::string Text;
  for (const StringRef Line : llvm::split(Lines, '\n'))
    Text += ("\n" + (Line.empty() ? "" : Indentation) + Line).str();
  return Text;
}

static std::string onOneLine(StringRef Lines) {
  std::string Text;
  for (const StringRef Line : llvm::split(Lines, '\n'))
    if (!Line.empty())
      Text += (Text.empty() ? "" : " ") + Line.trim().str();
  return Text;
}

void Fix::insertLinesBefore(const Word &First, const Twine &Lines) {
  const SourceManager &Sources = Code->context().getSourceManager();
  if (mayBeginUnderIf(First))
    refuse("in another build the statement may begin earlier, under an #if");
  if (First.isAny({"for", "while", "do"}) && !First.previous().InDirective &&
      !First.previous().isAny({";", "{", "}", ")", ":", "else", "do"}))
    refuse("the macro ahead of the loop may be its pragma");
  const StringRef Indentation = indentationAt(First.Location, Sources);
  if (followsPragma(First) && !StringRef(Lines.str()).starts_with("{"))
    refuse("a pragma would then apply to the new statement; put braces around "
           "this one");
  if (const Word *Pragma = loopPragmaOf(First))
    return insertBefore(
        Pragma->Location.getLocWithOffset(
            -static_cast<int>(indentationAt(Pragma->Location, Sources).size())),
        eachOnNewLine(Lines.str(), Indentation).substr(1) + "\n");
  insertBefore(
      First.Location,
      beginsLine(First, Sources)
          ? (StringRef(eachOnNewLine(Lines.str(), Indentation)).ltrim() + "\n" +
             Indentation)
                .str()
          : onOneLine(Lines.str()) + " ");
}

void Fix::insertLinesAfter(const Word &First, const Word &Last,
                           const Twine &Lines) {
  const SourceManager &Sources = Code->context().getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Last.end());
  const StringRef Rest = Sources.getBufferData(File).substr(Offset).take_until(
      [](char C) { return C == '\r' || C == '\n'; });
  const bool EndsLine =
      Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"));
  if (EndsLine)
    insertBefore(
        Last.end().getLocWithOffset(static_cast<int>(Rest.size())),
        eachOnNewLine(Lines.str(), indentationAt(First.Location, Sources)));
  else
    insertBefore(Last.end(), " " + onOneLine(Lines.str()));
}

void Fix::encloseInBlock(const Stmt &Body, const Twine &Lines) {
  const SourceManager &Sources = Code->context().getSourceManager();
  const Word &First = Code->wordAt(Body.getBeginLoc());
  const Word &Semicolon =
      Code->wordAt(Sources.getExpansionRange(Body.getEndLoc()).getEnd()).next();
  if (!Semicolon.is(";"))
    refuse("it would have to edit a macro");
  if (!beginsLine(First, Sources)) {
    insertBefore(First.Location, "{ " + onOneLine(Lines.str()) + " ");
    insertBefore(Semicolon.end(), " }");
    return;
  }
  if (isa<CompoundStmt>(Code->parentOf(Body))) {
    insertLinesBefore(First, "{\n" + Lines);
    return insertLinesAfter(First, Semicolon, "}");
  }
  insertBefore(First.previous().end(), " {");
  insertLinesBefore(First, Lines);
  insertLinesAfter(Code->wordAt(Code->parentOf(Body)->getBeginLoc()), Semicolon,
                   "}");
}

void Fix::include(StringRef Header, SourceLocation Use) {
  const ASTContext &Context = Code->context();
  if (Header.starts_with("cutidy/") && !Context.getLangOpts().CPlusPlus17)
    refuse("it needs C++17");
  if (Header.starts_with("cutidy/") && isPortable(Use, Context))
    choose("the file then builds only for CUDA");
  addInclude(
      includeFor(Header, Context.getSourceManager().getFileLoc(Use), *Code));
}

void Fix::addToPrologue(StringRef Lines, SourceLocation Use) {
  addInclude(linesFor(Lines, Use, *Code));
}

void Fix::addInclude(const std::optional<FixItHint> &Line) {
  if (Line && llvm::none_of(Includes, [&](const FixItHint &Other) {
        return Other.RemoveRange.getBegin() == Line->RemoveRange.getBegin() &&
               Other.CodeToInsert == Line->CodeToInsert;
      }))
    Includes.push_back(*Line);
}

std::string Fix::text(SourceRange Tokens) {
  const ASTContext &Context = Code->context();
  const CharSourceRange Range = inFile(CharSourceRange::getTokenRange(Tokens));
  return Range.isInvalid()
             ? ""
             : Lexer::getSourceText(Range, Context.getSourceManager(),
                                    Context.getLangOpts())
                   .str();
}

SmallVector<std::string>
Fix::argumentTexts(TemplateSpecializationTypeLoc Template) {
  const SourceManager &Sources = Code->context().getSourceManager();
  const SourceLocation Open = Sources.getFileLoc(Template.getLAngleLoc());
  const SourceLocation Close = Sources.getFileLoc(Template.getRAngleLoc());
  const char *Begin = Sources.getCharacterData(Open),
             *const End = Sources.getCharacterData(Close);
  if (*Begin != '<' || *End != '>' || !Sources.isWrittenInSameFile(Open, Close))
    refuse("it would have to edit a macro");
  // By the commas, since the range of a type leaves out its const.
  SmallVector<std::string> Texts(Template.getNumArgs());
  for (unsigned I = 0; I < Texts.size() && !isRefused(); ++I) {
    const Word *Comma =
        &Code->wordAt(Template.getArgLoc(I).getSourceRange().getEnd());
    while (!Comma->is(",") && Comma->Location < Close)
      ++Comma;
    const char *Stop =
        I + 1 < Texts.size() && Comma->is(",") ? Comma->Text.begin() : End;
    Texts[I] = StringRef(Begin, std::max(Begin, Stop) - Begin).substr(1).trim();
    Begin = Stop;
  }
  return Texts;
}

std::string Fix::operandText(const Expr &Value) {
  const Expr *Plain = Value.IgnoreUnlessSpelledInSource();
  const std::string Text = text(Plain->getSourceRange());
  const bool IsTight =
      isa<DeclRefExpr, IntegerLiteral, FloatingLiteral, MemberExpr,
          ArraySubscriptExpr, CXXFunctionalCastExpr, CXXNamedCastExpr,
          CXXTemporaryObjectExpr, UnaryExprOrTypeTraitExpr>(Plain) ||
      (isa<CallExpr>(Plain) && !isa<CXXOperatorCallExpr>(Plain));
  return IsTight ? Text : "(" + Text + ")";
}

} // namespace clang::cutidy
