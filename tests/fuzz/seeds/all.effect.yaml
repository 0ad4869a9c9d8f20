effect: { version: 1.0.0, author: a, category: /a/b }
macros:
  CHANNEL: { options: [r, g, b] }
  LAYERS: { range: [1, 4], default: 2 }
passes:
  - &first
    name: halo
    shader: all.wgsl
    placement: pre-face
    reach: 0.2em
    priority: max - 2 * (min + 3)
    switch: USE_HALO
    blend: additive
    depth: { test: true, write: false }
    cull: back
    embeddedMacros: { FIXED: 1 }
    properties:
      __metadata__: { editor: { visible: true } }
      tint: { value: "#ff40c0", editor: { type: color } }
      count: { value: 3, editor: { range: [0, 10, 1] } }
      offset: { value: [0, 0], target: params.zw }
      noise: { value: grey, sampler: { addressU: clamp, magFilter: nearest } }
    migrations:
      macros:
        USE_HALO: { formerlySerializedAs: USE_GLOW }
      properties:
        tint: { formerlySerializedAs: old.yxxw }
        count: { formerlySerializedAs: "old.<CHANNEL|z>!" }
  - { <<: *first, name: face, placement: face, switch: USE_FACE }
  - { shader: all.wgsl, propertyIndex: 0, phase: depth-only }
