#include "tool/engine/CompilerErrors.h"
#include "clang/Basic/AllDiagnostics.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

static constexpr size_t MaxNotes = 4;

static Message messageOf(const Diagnostic &Info) {
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  Message Result{std::string(Text), ""};
  if (Info.getLocation().isInvalid())
    return Result;
  const SourceManager &Sources = Info.getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Info.getLocation()));
  if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
    Result.File = Sources.getFileManager().getCanonicalName(*Entry);
    Result.Offset = Offset;
  }
  return Result;
}

/// Arithmetic that the standard bars from constants, as in `~0 << 4`.
static bool isFoldedByNvcc(unsigned Note) {
  return llvm::is_contained<unsigned>(
      {diag::note_constexpr_overflow, diag::note_constexpr_lshift_of_negative,
       diag::note_expr_divide_by_zero,
       diag::note_constexpr_unscoped_enum_out_of_range},
      Note);
}

void CompilerErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  const SourceLocation Location = Info.getLocation();
  const bool IsInLibrary =
      Location.isValid() && Info.getSourceManager().isInSystemHeader(Location);
  if (Location.isValid() && !IsInLibrary)
    Wanted.add({textualRepair(Info)});
  if (Info.getID() == diag::note_in_omitted_aggregate_initializer)
    Wanted.ImplicitDefaultConstructors |=
        TakesNotes &&
        Errors.back().Id == diag::err_selected_explicit_constructor;
  if (Level == DiagnosticsEngine::Note && TakesNotes)
    Errors.back().MayPassIfLenient |= isCuredByLeniency(Info.getID());
  if (Level == DiagnosticsEngine::Note) {
    if (TakesNotes &&
        Errors.back().Id == diag::err_constexpr_var_requires_const_init &&
        isFoldedByNvcc(Info.getID())) {
      Errors.pop_back();
      TakesNotes = false;
    }
    if (TakesNotes && !IsInLibrary &&
        Errors.back().Report.Notes.size() < MaxNotes)
      Errors.back().Report.Notes.push_back(messageOf(Info));
    return;
  }
  TakesNotes =
      Level >= DiagnosticsEngine::Error && !isEmptyArrayInitialiser(Info);
  if (!TakesNotes)
    return;

  Errors.push_back({Info.getID(),
                    {CompilerErrorCheck.str(), messageOf(Info)},
                    IsInLibrary,
                    Level == DiagnosticsEngine::Fatal,
                    isCuredByLeniency(Info.getID())});
  if (Info.getID() == diag::err_pp_file_not_found)
    Errors.back().MissingHeader = Info.getArgStdStr(0);
}

/// Clang keeps the AST after each of these, but for the type of one expression.
static bool isDialect(unsigned Id, const CompilerErrors::Circumstances &Parse) {
  switch (Id) {
  // These are for our checks to judge.
  case diag::err_cuda_vla:
  case diag::err_ref_bad_target:
  // nvcc takes a loop pragma anywhere, with any count.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_invalid_argument_type:
  case diag::err_requires_positive_value:
  // `__shared__ alignas(16) float x`.
  case diag::err_attributes_not_allowed:
  case diag::err_attributes_misplaced:
  case diag::err_attribute_not_type_attr:
  // A launch bound that only nvcc can work out.
  case diag::err_attribute_argument_n_type:
  // Clang checks only whether it could itself compile the instruction.
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_escape:
  // nvcc at most warns of these in device code.
  case diag::err_switch_into_protected_scope:
  case diag::err_template_param_shadow:
  case diag::err_parameter_shadow_capture:
  case diag::err_typecheck_pointer_arith_void_type:
  case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    return true;
  // In our dialect the traits of extended lambdas are always false.
  case diag::err_static_assert_failed:
  case diag::err_static_assert_requirement_failed:
    return Parse.UsesLambdaTraits;
  default:
    return false;
  }
}

static StringRef checkThatExplains(unsigned Id) {
  switch (Id) {
  case diag::err_vla_decl_has_static_storage:
  case diag::err_vla_decl_has_extern_linkage:
  case diag::err_vm_decl_has_extern_linkage:
  case diag::err_variable_object_no_init:
    return "cutidy-device-vla";
  case diag::err_dynamic_var_init:
  case diag::err_shared_var_init:
    return "cutidy-dynamic-init";
  case diag::err_ovl_no_viable_object_call:
    return "cutidy-unusable-functor";
  case diag::err_undeclared_var_use:
    return "cutidy-runtime-dispatch";
  default:
    return "";
  }
}

static bool isExplained(const CompilerError &Error,
                        ArrayRef<Finding> Findings) {
  const Message &Where = Error.Report.Main;
  return llvm::any_of(Findings, [&](const Finding &Found) {
    return Found.Check == checkThatExplains(Error.Id) &&
           Found.Main.File == Where.File &&
           (Found.Main.Offset == Where.Offset ||
            llvm::any_of(Found.Notes,
                         [&](const Message &Note) {
                           return Note.File == Where.File &&
                                  Note.Offset == Where.Offset;
                         }) ||
            llvm::any_of(Found.Main.Highlights, [&](const Span &Part) {
              return Part.contains(Where.Offset);
            }));
  });
}

std::vector<CompilerError>
CompilerErrors::unexplained(ArrayRef<Finding> Findings,
                            const Circumstances &Parse) const {
  std::vector<CompilerError> Real;
  std::vector<CompilerError> InLibraries;
  bool AnyExplained = false;
  for (const CompilerError &Error : Errors) {
    if (isDialect(Error.Id, Parse))
      continue;
    if (isExplained(Error, Findings))
      AnyExplained = true;
    else if (Error.IsInLibrary && !Error.IsFatal &&
             Error.Id != diag::err_pp_hash_error)
      InLibraries.push_back(Error);
    else
      Real.push_back(Error);
  }
  // A library's errors matter only if nothing else accounts for lost code.
  return Real.empty() && Parse.LostUserCode && !AnyExplained ? InLibraries
                                                             : Real;
}

std::vector<ParseError> CompilerErrors::all(ArrayRef<Finding> Findings,
                                            bool UsesLambdaTraits) const {
  std::vector<ParseError> Found;
  for (const CompilerError &Error : Errors) {
    const Message &Main = Error.Report.Main;
    if (!isDialect(Error.Id, {false, UsesLambdaTraits && !Error.IsInLibrary}) &&
        !isExplained(Error, Findings))
      Found.push_back(
          {Main.File + ":" +
               (Error.IsInLibrary ? llvm::utostr(Main.Offset) : Main.Text),
           Main.Text,
           Error.IsInLibrary && !Error.Report.Notes.empty()
               ? Error.Report.Notes.back()
               : Main});
  }
  return Found;
}

bool CompilerErrors::redefineLibrary() const {
  return llvm::any_of(Errors, [](const CompilerError &Error) {
    return Error.IsInLibrary &&
           llvm::is_contained<unsigned>(
               {diag::err_redefinition, diag::err_redefinition_of_enumerator},
               Error.Id);
  });
}

bool isNameClash(const CompilerError &Error) {
  return llvm::is_contained(
      {diag::err_ambiguous_reference, diag::err_ovl_ambiguous_call,
       diag::err_redefinition_different_kind, diag::err_ovl_diff_return_type,
       diag::err_static_non_static, diag::err_different_language_linkage},
      Error.Id);
}

bool mayNeedNewerArchitecture(const CompilerError &Error) {
  return llvm::is_contained<unsigned>(
      {diag::err_pp_hash_error, diag::err_undeclared_var_use,
       diag::err_undeclared_use, diag::err_no_member,
       diag::err_no_member_template, diag::err_no_template,
       diag::err_typename_nested_not_found, diag::err_unknown_typename,
       diag::err_static_assert_failed,
       diag::err_static_assert_requirement_failed,
       diag::err_template_instantiate_undefined},
      Error.Id);
}

/// With no byte order mark, Clang sees letters with NULs between them.
static bool isBareUtf16(StringRef File) {
  const std::string Text = textOf(File, {}).value_or("");
  return Text.size() >= 4 && (!Text[0] && !Text[2]) != (!Text[1] && !Text[3]);
}

std::string explainFailure(ArrayRef<CompilerError> Errors, const Job &Task) {
  const StringRef GiveFlags =
      "give its flags after '--', or its build folder with -p";
  for (const CompilerError &Error : Errors) {
    if (Error.Id == diag::err_pp_file_not_found)
      return Error.Report.Main.Text + "; " +
             (Task.FlagsAreGuessed
                  ? "install it if need be, and " + GiveFlags.str()
                  : "add its folder with -I, or build first "
                    "if it is generated");
    if (Error.Id == diag::err_unsupported_bom)
      return Error.Report.Main.Text + "; save the file as UTF-8";
  }
  if (const std::string &File = Errors.front().Report.Main.File;
      isBareUtf16(File))
    return "'" + File + "' seems to be in UTF-16; save the file as UTF-8";
  const std::string Count =
      Errors.size() == 1 ? "1 compile error"
                         : llvm::utostr(Errors.size()) + " compile errors";
  return "it has " + Count + "; correct the code" +
         (Task.FlagsAreGuessed ? ", or " + GiveFlags.str() : " or its flags");
}

} // namespace clang::cutidy
