#include "conformance/cases/settings.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "conformance/cases/errors.h"
#include "nlohmann/json.hpp"
#include "runtime/model_file.h"

namespace etalon {
namespace {

// The operator of a model that has one, and otherwise "models".
std::string SubjectOf(const std::string& model) {
  char name[64];
  Message message(name);
  Message unheard;
  ModelFile file;
  if (!file.Open(AsBytes(model), unheard) || file.operator_count() != 1) return "models";
  file.Operator(0).WriteName(message);
  return name;
}

}  // namespace

absl::StatusOr<Case> WithSettings(Case source, const std::string& text) {
  try {
    // Python writes these, which JSON lacks, as values in fields that we ignore.
    const auto settings = nlohmann::json::parse(
        absl::StrReplaceAll(text, {{"NaN", "null"}, {"-Infinity", "null"}, {"Infinity", "null"}}));
    source.tolerance = settings.value("tolerance", 0.0);
    source.refuse = settings.value("refuse", false);
    source.subject = settings.value("subject", SubjectOf(source.model));
    if (!absl::Base64Unescape(settings.value("etalon_choices", ""), &source.choices)) {
      return Error("etalon_choices is not Base64");
    }
  } catch (const nlohmann::json::exception& error) {
    return Error(error.what());
  }
  if (source.tolerance < 0) return Error("the tolerance is negative");
  return source;
}

std::string SettingsText(const Case& source) {
  nlohmann::json settings = {{"subject", source.subject}};
  if (source.refuse) {
    settings["refuse"] = true;
  } else {
    settings["oracle"] = "etalon";
    settings["tolerance"] = source.tolerance;
  }
  if (!source.choices.empty()) settings["etalon_choices"] = absl::Base64Escape(source.choices);
  return settings.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace etalon
