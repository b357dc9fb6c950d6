load("//platforms/bazel:tests.bzl", "program_test", "sanitized_test")

package(default_testonly = True)

sanitized_test(
    name = "cli_test",
    size = "medium",
    srcs = [
        "cases_test.cc",
        "command_line.h",
        "models_test.cc",
    ],
    data = ["//cli:etalon"],
    deps = [
        "//conformance/tests:test_files",
        "//conformance/tests:test_models",
        "//platforms:child_process",
        "@packages//:json",
    ],
)

program_test(
    name = "outside_cases_test",
    size = "medium",
    args = [
        "check",
        "--target=all",
        "testdata/cnn",
        "testdata/regressions",
        "testdata/reported",
    ],
    data = [
        "//testdata:outside_cases",
        "//testdata:regressions",
    ],
    program = "//cli:etalon",
)
