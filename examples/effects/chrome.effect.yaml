effect:
  version: 1.0.0
  author: glyphfx
  category: /text/metal
  description: Polished metal that mirrors a horizon, with a bevel and a passing glint.

macros:
  HORIZON: { options: [per_line, whole_text] }

passes:
  - name: rim
    placement: pre-face
    reach: 0.035em
    properties:
      color: { value: "#0b0d1a", editor: { displayName: Rim, type: color } }
  - name: metal
    shader: chrome.wgsl
    properties:
      __metadata__: { editor: { type: color } }
      sky: { value: "#1d4fa8", editor: { displayName: Sky } }
      ground: { value: "#ffb46b", editor: { displayName: Ground } }
      bevel: { value: 0.035, editor: { displayName: Bevel, type: number, range: [0.005, 0.1] } }
      glint: { value: 0.4, editor: { displayName: Glints a second, type: number, range: [0, 2] } }
