#!/usr/bin/env bash
# Renders hello.png. On Debian without a Vulkan driver, it first installs Mesa's software one.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

if command -v apt-get >/dev/null; then
  packages=(libvulkan1)
  compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || packages+=(mesa-vulkan-drivers)
  "$root/.ci/install" "${packages[@]}"
fi
cargo run --release --manifest-path "$root/Cargo.toml" -- render --markup \
  '<shadow blur=0 color=black><extrude><outline>Hello</outline></extrude></shadow>' -o hello.png
echo "Wrote hello.png"
