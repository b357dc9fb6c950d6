name: Fuzz

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each run starts from the corpus that the last one saved.
concurrency: fuzz

jobs:
  campaign:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 300
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache/restore@v4
        with:
          path: out/corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: ./bazelw run //fuzz -- --time 4h
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: out/corpus
          key: corpus-${{ github.run_id }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings
          path: out/findings
