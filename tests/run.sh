#!/usr/bin/env bash
# Runs every test on Debian, after installing any missing fonts and Mesa's software drivers.
# Set VK_ICD_FILENAMES to test another driver.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 fontconfig \
  fonts-cantarell fonts-dejavu-core fonts-font-awesome fonts-hosny-amiri fonts-inter-variable \
  fonts-liberation2 fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core fonts-unifont
software_drivers=(/usr/share/vulkan/icd.d/lvp_icd*.json)
export VK_ICD_FILENAMES=${VK_ICD_FILENAMES:-$(IFS=:; echo "${software_drivers[*]}")}
# Mesa prints an error for each device that it opens without this.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

export WGPU_BACKEND=vulkan
cargo test --locked --features egui
WGPU_BACKEND=gl LIBGL_ALWAYS_SOFTWARE=1 cargo test --locked --features egui --test suite -- \
  batches:: cli:: color_glyphs:: lighting:: materials:: memory:: paints:: pictures:: renderer:: scenes:: sheets::
# The suite compares glyphs with rustybuzz's, so this shows that both shapers agree.
cargo test --locked --features egui,harfrust --test suite
