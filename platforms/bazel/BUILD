exports_files(["packages.BUILD"])
