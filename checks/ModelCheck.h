// The base of the checks that start from the device model.
#ifndef CUTIDY_CHECKS_MODELCHECK_H
#define CUTIDY_CHECKS_MODELCHECK_H

#include "checks/model/DeviceModel.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace clang::cutidy {

class ModelCheck : public tidy::ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CUDA;
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;

protected:
  virtual void inspect(const DeviceModel &Model) = 0;

  /// Reports a place once, however many instantiations or calls lead to it,
  /// and only if it is in the user's code.
  void report(SourceLocation Location, SourceRange Range, const Twine &Message,
              const Notes &Trail);

  ASTContext &context() const { return *Context; }

private:
  ASTContext *Context = nullptr;
  llvm::DenseSet<SourceLocation> Reported;
};

} // namespace clang::cutidy

#endif // CUTIDY_CHECKS_MODELCHECK_H
