// The names and kinds of operators' options, which the runtime reads by number alone.

#ifndef CONFORMANCE_ANALYSIS_OPTION_FIELDS_H_
#define CONFORMANCE_ANALYSIS_OPTION_FIELDS_H_

#include <map>
#include <string>
#include <vector>

#include "conformance/generators/model_writer.h"

namespace etalon::analysis {

struct OptionField {
  const char* name;
  generators::OptionField otherwise;    // Its default, which also gives its kind.
  std::vector<const char*> words = {};  // For an enum.
};

// By BuiltinOptions, in the order of their numbers. Tables without fields are left out.
const std::map<int32_t, std::vector<OptionField>>& OptionTables();
const std::vector<OptionField>& FieldsOf(int32_t options_type);

}  // namespace etalon::analysis

#endif  // CONFORMANCE_ANALYSIS_OPTION_FIELDS_H_
