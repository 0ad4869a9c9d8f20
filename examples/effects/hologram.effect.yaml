effect:
  version: 1.0.0
  author: glyphfx
  category: /text/light
  description: A flickering projection with scan lines. It needs a dark background.

passes:
  - name: beam
    shader: hologram.wgsl
    embeddedMacros: { IS_HAZE: false }
    reach: 0.15em
    blend: additive
    properties:
      tint: { value: "#38d6ff", editor: { displayName: Tint, type: color } }
      lines: { value: 14, editor: { displayName: Lines per em, range: [2, 60, 1] } }
      speed: { value: 1, editor: { displayName: Speed, range: [0, 5] } }
      glitch: { value: 0.07, editor: { displayName: Glitch, tooltip: How far bands jump in em, range: [0, 0.12] } }
  - name: haze
    shader: hologram.wgsl
    switch: HAZE
    embeddedMacros: { IS_HAZE: true }
    propertyIndex: 0
    placement: pre-face
    reach: 0.2em
    blend: screen
