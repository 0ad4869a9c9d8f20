effect:
  version: 1.0.0
  author: glyphfx
  category: /text/transition
  description: Burns the text away along a glowing edge.
  help: Animate amount from 0 to 1.

passes:
  - name: burn
    shader: dissolve.wgsl
    properties:
      amount: { value: 0.4, target: params.x, editor: { displayName: Amount, range: [0, 1] } }
      grain: { value: 0.22, target: params.y, editor: { displayName: Grain, tooltip: The size of the holes in em, range: [0.02, 1] } }
      edge: { value: 0.12, target: params.z, editor: { displayName: Edge width, range: [0.001, 0.5] } }
      sweep: { value: 0.35, target: params.w, editor: { displayName: Sweep, tooltip: How much sooner the right side goes, range: [0, 1] } }
      ember: { value: "#ff5a00", editor: { displayName: Ember, type: color } }
