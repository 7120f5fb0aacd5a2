#include "analysis/removals/Branches.h"
#include "analysis/removals/Spelling.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/ModuleLoader.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::cutidy {

bool hasRelease(const RemovalTable &Table, const Reading &Read) {
  for (const auto &[Macro, Value] : Table.Versions)
    if (const auto Numbers = Read.numbersOf(Macro); Numbers.size() == 1)
      return Numbers.front() >= Value;
  return false;
}

const Word *directiveOf(const Word &Written) {
  const Word *Each = &Written;
  while (Each->InDirective && !Each->BeginsDirective)
    --Each;
  return Each->InDirective ? Each : nullptr;
}

const Word &endOfDirective(const Word &Hash) {
  const Word *Last = &Hash;
  while (Last->next().InDirective && !Last->next().BeginsDirective)
    ++Last;
  return *Last;
}

/// With an answer in the place of each __has_include, as there are no files.
static std::string textOf(const Word &Hash, const RemovalTable &Table,
                          bool AsNew) {
  std::string Text;
  const Word &Last = endOfDirective(Hash);
  for (const Word *Each = &Hash; Each <= &Last; ++Each) {
    if (Each->previous().Text.end() != Each->Text.begin())
      Text += ' ';
    if (!Each->is("__has_include") || !Each->next().is("(")) {
      Text += Each->Text;
      continue;
    }
    const char *Open = Each->next().Text.end();
    Each = std::min(&Each->next().closing(), &Last);
    const StringRef Header =
        StringRef(Open, std::max(Open, Each->Text.begin()) - Open)
            .trim(" <>\"");
    Text += AsNew && Table.ByWord.contains(Header) ? "0" : "1";
  }
  return Text + "\n";
}

/// Whether a type, or a keyword that declares, may stand ahead of the word.
static bool mayBeDeclared(const Word &Name) {
  const Word &Before = Name.previous();
  return !Before.InDirective &&
         (isIdentifier(Before) ||
          Before.isAny({"*", "&", ">", "struct", "class", "using"}));
}

Branches::Branches(ArrayRef<FileID> Files, const RemovalTable &Table,
                   const Reading &Read, const References &Code)
    : Files(Files), Table(Table), Read(Read), Code(Code) {
  const SourceManager &Sources = Code.context().getSourceManager();
  // Forced includes come ahead of the main file, which is entered first.
  for (const FileID File : llvm::reverse(Files))
    if (!llvm::is_contained(Files,
                            Sources.getFileID(Sources.getIncludeLoc(File))))
      addFile(File);
  Old = run(/*AsNew=*/false);
  New = run(/*AsNew=*/true);
  for (const FileID File : Files)
    for (const Word &Each : Code.wordsOf(File)) {
      const unsigned Mark = Marks.lookup(&Each);
      if (!New.contains(Mark))
        continue;
      if (Each.InDirective && Each.previous().is("define"))
        Defined.insert(Each.Text);
      else if (!Old.contains(Mark) && !Each.InDirective && mayBeDeclared(Each))
        Later.insert(Each.Text);
    }
}

void Branches::addFile(FileID File) {
  const SourceManager &Sources = Code.context().getSourceManager();
  const auto NewMark = [&] {
    ++MarkCount;
    for (std::string &Each : Script)
      Each += llvm::utostr(MarkCount) + "\n";
    return MarkCount;
  };
  unsigned Mark = NewMark();
  // An #elif is read wherever its #if is.
  SmallVector<unsigned> Outer;
  const ArrayRef<Word> Words = Code.wordsOf(File);
  for (const Word *Each = Words.begin(); Each != Words.end(); ++Each) {
    Marks[Each] = Mark;
    if (!Each->BeginsDirective)
      continue;
    const Word &Hash = *Each, &Last = endOfDirective(Hash);
    const StringRef Name = &Last == &Hash ? "" : Hash.next().Text;
    const bool Opens = Name.starts_with("if");
    const bool Continues = Name.starts_with("el") && !Outer.empty();
    const bool Closes = Name == "endif" && !Outer.empty();
    const bool Matters =
        Opens || Continues || Closes || Name == "define" || Name == "undef";
    for (; Each != &Last; ++Each) {
      Marks[Each + 1] = Continues ? Outer.back() : Mark;
      if (Matters)
        addMacro(Each->next().Text);
    }
    if (Opens)
      Outer.push_back(Mark);
    else if (Closes)
      Outer.pop_back();
    for (const bool AsNew : {false, true})
      Script[AsNew] += Matters ? textOf(Hash, Table, AsNew) : "";
    if (Name == "include")
      for (const FileID Included : Files)
        if (const SourceLocation From =
                Sources.getExpansionLoc(Sources.getIncludeLoc(Included));
            Hash.Location < From && From <= Last.end())
          addFile(Included);
    Mark = NewMark();
  }
}

void Branches::addMacro(StringRef Name) {
  const SourceManager &Sources = Code.context().getSourceManager();
  const MacroInfo *Macro = Read.macro(Name);
  if (!Macro || Macro->isBuiltinMacro() || Outside.contains(Name))
    return;
  const auto Home = Sources.getFileEntryRefForID(
      Sources.getFileID(Macro->getDefinitionLoc()));
  if (llvm::any_of(Files, [&](FileID File) {
        return Home == Sources.getFileEntryRefForID(File);
      }))
    return;
  Outside[Name] = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Macro->getDefinitionLoc(),
                                     Macro->getDefinitionEndLoc()),
      Sources, Code.context().getLangOpts());
  for (const Token &Each : Macro->tokens())
    if (const IdentifierInfo *Inner = Each.getIdentifierInfo())
      addMacro(Inner->getName());
}

llvm::DenseSet<unsigned> Branches::run(bool AsNew) const {
  std::string Text;
  for (const auto &[Name, Definition] : Outside)
    if (!AsNew || !Table.ByWord.contains(Name))
      Text += "#define " + Definition + "\n";
  if (AsNew && !hasRelease(Table, Read))
    for (const auto &[Macro, Value] : Table.Versions)
      if (Read.macro(Macro))
        Text += "#define " + Macro + " " + llvm::itostr(Value) + "\n";
  Text += Script[AsNew];

  SourceManagerForFile Alone("directives", Text);
  SourceManager &Sources = Alone.get();
  DiagnosticsEngine &Diagnostics = Sources.getDiagnostics();
  Diagnostics.setClient(new IgnoringDiagConsumer);
  const LangOptions &Language = Code.context().getLangOpts();
  const TargetInfo &Target = Code.context().getTargetInfo();
  const HeaderSearchOptions SearchOptions;
  HeaderSearch Search(SearchOptions, Sources, Diagnostics, Language, &Target);
  const PreprocessorOptions Options;
  TrivialModuleLoader Loader;
  Preprocessor Reader(Options, Diagnostics, Language, Sources, Search, Loader);
  Reader.Initialize(Target);
  Reader.EnterMainSourceFile();
  llvm::DenseSet<unsigned> Live;
  Token Next;
  for (Reader.Lex(Next); Next.isNot(tok::eof); Reader.Lex(Next))
    if (unsigned Mark = 0; llvm::to_integer(Reader.getSpelling(Next), Mark))
      Live.insert(Mark);
  return Live;
}

bool Branches::isCompiledNow(const Word &Written) const {
  return llvm::none_of(Read.Skipped, [&](SourceRange Range) {
    return Range.getBegin() < Written.Location &&
           Written.Location < Range.getEnd();
  });
}

bool Branches::keeps(const Word &Written) const {
  const unsigned Mark = Marks.lookup(&Written);
  const Word *Hash = directiveOf(Written);
  // A stretch that was skipped takes in the conditions at its ends.
  if ((Hash && Hash->next().Text.starts_with("if")) ||
      (Hash && Hash->next().Text.starts_with("elif")) ||
      Code.context().getSourceManager().isInSystemHeader(Written.Location))
    return New.contains(Mark);
  // Where the run with today's macros is wrong, the other tells nothing.
  return isCompiledNow(Written) ? New.contains(Mark) || !Old.contains(Mark)
                                : New.contains(Mark) && !Old.contains(Mark);
}

} // namespace clang::cutidy
