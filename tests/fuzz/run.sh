#!/usr/bin/env bash
# Fuzzes one target on Debian, with cargo-fuzz: run.sh TARGET [SECONDS] [libFuzzer's options].
# The corpus and any finds are kept under target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
name=$1 seconds=${2:-600} seeds=tests/fuzz/seeds
corpus=target/fuzz/corpus/$name
mkdir -p "$corpus"
.ci/install g++ fonttools python3-brotli fonts-cantarell fonts-inter-variable fonts-noto-color-emoji fonts-noto-core

case $name in
  effect_file)
    for yaml in $seeds/*.yaml examples/effects/*.yaml; do
      { cat "$yaml"; printf '\0'; cat "${yaml%.effect.yaml}.wgsl"; } >"$corpus/$(basename "$yaml")"
    done ;;
  font)
    for font in /usr/share/fonts/*/*/{Cantarell-Thin.otf,Inter-roman.var.ttf,NotoColorEmoji.ttf,Noto{Sans,SansDevanagari,NaskhArabic}-Regular.ttf}; do
      for flavor in '' woff woff2; do
        pyftsubset "$font" --text='Aafiéक्षिلام😀' --no-hinting --flavor="$flavor" --output-file="$corpus/$(basename "$font")$flavor"
      done
    done ;;
  *)
    split -l 1 "$seeds/$name" "$corpus/seed-"
    [[ $name != markup ]] || grep -o '`<.*>`' docs/gallery.md | tr -d '`' | split -l 1 - "$corpus/gallery-" ;;
esac

# The crate has no unsafe code, so it needs no sanitizer, and no nightly Rust.
cargo fuzz run -O --sanitizer none --fuzz-dir tests/fuzz --target-dir target/fuzz "$name" "$corpus" -- \
  -max_total_time="$seconds" -timeout=10 -artifact_prefix="target/fuzz/$name-" "${@:3}"
