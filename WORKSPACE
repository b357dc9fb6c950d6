workspace(name = "etalon")

load("//platforms/bazel:repositories.bzl", "etalon_repositories")

etalon_repositories()

register_toolchains("//platforms:all")
