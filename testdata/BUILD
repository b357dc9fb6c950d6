package(default_visibility = ["//visibility:public"])

exports_files(["digests.txt"])

# Files as the first release wrote them. Every later release must open and pass them, so they are
# never made again; a new format gets a new folder.
filegroup(
    name = "format_v1",
    srcs = glob(["format_v1/**"]),
)
