#include "tool/fix/FixLoop.h"
#include "tool/Support.h"
#include "tool/fix/Edits.h"
#include "tool/fix/Writer.h"
#include <set>

namespace clang::cutidy {

namespace {

class FixLoop {
public:
  FixLoop(std::vector<Analysis> Results, const Overlay &Unsaved,
          const FixOptions &Options, FullParser Parse)
      : Options(Options), Parse(Parse), Current(Unsaved) {
    Outcome.Results = std::move(Results);
  }

  FixOutcome run() && {
    while (Outcome.Rounds.size() < Options.MaxRounds && runRound()) {
    }
    for (Analysis &Result : Outcome.Results)
      for (Finding &Left : Result.Findings)
        if (const auto Reason = Reasons.find(FindingKey::of(Left));
            Reason != Reasons.end()) {
          Left.Notes.push_back({"the fix is withheld: " + Reason->second,
                                Left.Main.File, Left.Main.Offset});
          Left.Edits.clear();
        }
    return std::move(Outcome);
  }

private:
  using Fixes = std::vector<Finding>;

  /// Returns whether there may be more to do.
  bool runRound() {
    Fixes Chosen;
    std::vector<Edit> Taken;
    // One that clashes waits for the next round, which works it out anew.
    for (Finding &Candidate : gatherCandidates(
             Outcome.Results, Options.TakesNotes, Current, Reasons))
      if (loadFiles(Candidate) && mergeEdits(Taken, Candidate.Edits))
        Chosen.push_back(std::move(Candidate));
    if (Chosen.empty())
      return false;
    Fixes Accepted;
    accept(Chosen, Accepted);
    if (!Accepted.empty())
      commit(std::move(Accepted));
    return true;
  }

  bool loadFiles(const Finding &Candidate) {
    for (const Edit &Each : Candidate.Edits) {
      const std::optional<std::string> Text = textOf(Each.File, Current);
      const bool IsAsAnalysed =
          Text && llvm::all_of(Outcome.Results, [&](const Analysis &Result) {
            const UserFile *Read = Result.read(Each.File);
            return !Read || Read->Hash == hashOf(*Text);
          });
      if (!IsAsAnalysed || (Options.Writes && !canRewrite(Each.File))) {
        Reasons.emplace(FindingKey::of(Candidate),
                        "'" + Each.File +
                            (IsAsAnalysed ? "' or its folder is read-only"
                                          : "' changed during the run"));
        return false;
      }
      Current.emplace(Each.File, *Text);
    }
    return true;
  }

  static std::vector<Edit> editsOf(ArrayRef<Finding> Set) {
    std::vector<Edit> Edits;
    for (const Finding &Each : Set)
      mergeEdits(Edits, Each.Edits);
    return Edits;
  }

  Overlay textsWith(ArrayRef<Edit> Edits) const {
    Overlay Texts = Current;
    for (auto &[File, Text] : Texts)
      Text = applyEdits(Text, File, Edits);
    return Texts;
  }

  SmallVector<size_t> jobsReading(ArrayRef<Edit> Edits) const {
    SmallVector<size_t> Jobs;
    for (const auto [Index, Result] : llvm::enumerate(Outcome.Results))
      if (llvm::any_of(
              Edits, [&](const Edit &Each) { return Result.read(Each.File); }))
        Jobs.push_back(Index);
    return Jobs;
  }

  /// A job is parsed again only if one of its own files differs.
  SmallVector<const Analysis *> parse(ArrayRef<size_t> Jobs,
                                      const Overlay &Texts) {
    const auto KeyOf = [&](size_t Job) {
      std::vector<uint64_t> Key = {Job};
      for (const UserFile &File : Outcome.Results[Job].UserFiles)
        Key.push_back(Texts.contains(File.Path) ? hashOf(Texts.at(File.Path))
                                                : File.Hash);
      return Key;
    };
    const SmallVector<size_t> Missing(llvm::make_filter_range(
        Jobs, [&](size_t Job) { return !Parsed.contains(KeyOf(Job)); }));
    std::vector<Analysis> Fresh = Parse(Missing, Texts);
    for (auto [Job, Result] : llvm::zip(Missing, Fresh))
      Parsed.emplace(KeyOf(Job), std::move(Result));
    SmallVector<const Analysis *> Found;
    for (const size_t Job : Jobs)
      Found.push_back(&Parsed.at(KeyOf(Job)));
    return Found;
  }

  /// What is wrong with making all of \p Set, and where that is in the fixed
  /// text. It has no text if nothing is.
  Message faultOf(ArrayRef<Finding> Set) {
    const std::vector<Edit> Edits = editsOf(Set);
    const SmallVector<size_t> Jobs = jobsReading(Edits);
    for (const auto [Job, After] :
         llvm::zip(Jobs, parse(Jobs, textsWith(Edits)))) {
      if (!After->Errors.empty()) {
        // A library's bodies may have had errors all along.
        std::vector<std::string> Old;
        for (const ParseError &Error : parse(Job, Current).front()->Errors)
          Old.push_back(Error.Identity);
        for (const ParseError &Error : After->Errors) {
          const auto Known = llvm::find(Old, Error.Identity);
          if (Known == Old.end())
            return {"it would add an error: " + Error.Text, Error.Place.File,
                    Error.Place.Offset};
          Old.erase(Known);
        }
      }
      if (!After->Failure.empty())
        return {"the result cannot be analysed: " + After->Failure, ""};
      for (const Finding &Fixed : Set)
        if (const auto Offset =
                offsetAfter(Fixed.Main.File, Fixed.Main.Offset, Edits);
            Offset && llvm::any_of(After->Findings, [&](const Finding &Left) {
              return FindingKey::of(Left) ==
                     FindingKey{Fixed.Check, Fixed.Main.File, *Offset};
            }))
          return {"it would not cure the finding", Fixed.Main.File, *Offset};
      if (const Finding *New = newWithoutFix(Set, *After, Job))
        return {"it would leave a fault that has no fix: " + New->Main.Text,
                ""};
    }
    return {};
  }

  /// A fix that trades its finding for another may turn a loud fault into a
  /// quiet one. Findings are counted, since edits move them.
  const Finding *newWithoutFix(ArrayRef<Finding> Set, const Analysis &After,
                               size_t Job) {
    std::set<StringRef> Counted;
    for (const Finding &Left : After.Findings) {
      if (!Left.Edits.empty() ||
          !StringRef(Left.Check).starts_with("cutidy-") ||
          !Counted.insert(Left.Check).second)
        continue;
      const auto IsLike = [&](const Finding &Other) {
        return Other.Check == Left.Check;
      };
      const auto IsMoreThan = [&](const Analysis &Before) {
        return llvm::count_if(After.Findings, IsLike) >
               llvm::count_if(Before.Findings, IsLike);
      };
      // What the check's own fixes cure must not hide what the others bring.
      Fixes Own;
      llvm::copy_if(Set, std::back_inserter(Own), IsLike);
      if (IsMoreThan(Outcome.Results[Job]) ||
          (!Own.empty() && Own.size() < Set.size() &&
           IsMoreThan(*parse(Job, textsWith(editsOf(Own))).front())))
        return &Left;
    }
    return nullptr;
  }

  /// Puts last the fixes with an edit nearest to \p Fault.
  static void sortBySuspicion(Fixes &Set, const Message &Fault,
                              ArrayRef<Edit> All) {
    std::vector<std::pair<int64_t, size_t>> Order;
    for (const auto [Position, Each] : llvm::enumerate(Set)) {
      int64_t Nearest = INT_MAX;
      for (const Edit &Own : Each.Edits)
        if (Own.File == Fault.File)
          Nearest = std::min(
              Nearest,
              std::abs(static_cast<int64_t>(Fault.Offset) -
                       offsetAfter(Own.File, Own.Offset + Own.Length, All)
                           .value_or(0)));
      Order.emplace_back(-Nearest, Position);
    }
    llvm::sort(Order);
    Fixes Sorted;
    for (const auto &Each : Order)
      Sorted.push_back(std::move(Set[Each.second]));
    Set = std::move(Sorted);
  }

  /// Splits the set until the fixes at fault stand alone. Each try is a full
  /// parse, so it sets the likeliest apart, and twice as many if that was
  /// wrong.
  void accept(Fixes Set, Fixes &Accepted, StringRef LastFault = "",
              size_t Suspects = 1) {
    Fixes Trial = Accepted;
    llvm::append_range(Trial, Set);
    const Message Fault = faultOf(Trial);
    if (Fault.Text.empty()) {
      Accepted = std::move(Trial);
      return;
    }
    if (Set.size() == 1) {
      Reasons.emplace(FindingKey::of(Set.front()), Fault.Text);
      return;
    }
    sortBySuspicion(Set, Fault, editsOf(Trial));
    Suspects = std::min(Fault.File.empty()        ? Set.size()
                        : Fault.Text == LastFault ? 2 * Suspects
                                                  : 1,
                        Set.size() / 2);
    accept(ArrayRef(Set).drop_back(Suspects).vec(), Accepted, Fault.Text,
           Suspects);
    accept(ArrayRef(Set).take_back(Suspects).vec(), Accepted);
  }

  void commit(Fixes Accepted) {
    const std::vector<Edit> Edits = editsOf(Accepted);
    Overlay Texts = textsWith(Edits);
    const SmallVector<size_t> Jobs = jobsReading(Edits);
    for (const auto [Job, After] : llvm::zip(Jobs, parse(Jobs, Texts)))
      Outcome.Results[Job] = *After;
    for (const Edit &Each : Edits) {
      Outcome.Originals.emplace(Each.File, Current.at(Each.File));
      Outcome.Texts[Each.File] = Texts.at(Each.File);
    }
    // A fix that was withheld may work now that its file has changed.
    std::erase_if(Reasons, [&](const auto &Entry) {
      return llvm::any_of(Jobs, [&](size_t Job) {
        return Outcome.Results[Job].read(Entry.first.File);
      });
    });
    Outcome.Rounds.push_back(
        {std::exchange(Current, std::move(Texts)), std::move(Accepted)});
  }

  const FixOptions &Options;
  FullParser Parse;
  Overlay Current;
  FixOutcome Outcome;
  Withheld Reasons;
  std::map<std::vector<uint64_t>, Analysis> Parsed;
};

} // namespace

FixOutcome fixInMemory(std::vector<Analysis> Results, const Overlay &Unsaved,
                       const FixOptions &Options, FullParser Parse) {
  return FixLoop(std::move(Results), Unsaved, Options, Parse).run();
}

} // namespace clang::cutidy
