//! The largest inputs that the crate accepts. Past one comes an error that names it.

/// Bytes of UTF-8 in one [`Text`](crate::Text).
pub const MAX_TEXT_BYTES: usize = 1 << 24;

/// Pixels per em of a span. A label's transform can enlarge text further.
pub const MAX_SIZE_PX: f32 = 16_384.0;

/// Pixels of a built-in effect's width, softness, spread, blur or offset.
pub const MAX_EFFECT_PX: f32 = 16_384.0;

/// Steps of one [`Extrude`](crate::Extrude).
pub const MAX_EXTRUDE_STEPS: u32 = 1024;

/// Quads in one [`Mesh`](crate::Mesh), faces and effects together.
pub const MAX_QUADS: usize = 1 << 22;

/// Markup tags that are open at once.
pub const MAX_MARKUP_DEPTH: usize = 256;

/// Pixels along one side of an [`Image`](crate::Image).
pub const MAX_IMAGE_SIDE: u32 = 4096;

/// Em that an inline image reaches from its origin, in the size of its span.
pub const MAX_IMAGE_EM: f32 = 500.0;

/// Pixels in a `Headless` picture, with rows rounded up to 64. As RGBA, that is the largest buffer that every device has.
pub const MAX_CANVAS_PIXELS: u64 = 1 << 26;

/// Fonts in one [`Layout`](crate::Layout). Each weight or variation of a face counts.
pub const MAX_FONTS: usize = 1 << 14;

/// Bytes in a font file or collection.
pub const MAX_FONT_BYTES: usize = 1 << 29;

/// Bytes that a WOFF or WOFF2 file unpacks to.
pub const MAX_UNPACKED_FONT_BYTES: usize = 1 << 27;

/// Steps to read a font's lookups and, where the shaper measures them itself, its glyphs. A step is about one point,
/// byte of a charstring or entry of a table, counted each time that it is referred to. A lookup's subtable is 1,024.
pub const MAX_FONT_STEPS: usize = 1 << 27;

/// Steps to read one glyph, with its components, subroutines, variations and paints.
pub const MAX_GLYPH_STEPS: usize = 1 << 22;

/// Lines and curves in one glyph's outline.
pub const MAX_GLYPH_SEGMENTS: usize = 1 << 15;

/// Length of one glyph's outline, in em.
pub const MAX_GLYPH_LENGTH_EM: usize = 512;

/// Pairs of segments in one glyph whose boxes overlap, and which may therefore cross.
pub const MAX_GLYPH_OVERLAPS: usize = 1 << 16;

/// Pairs of segments in one glyph that one vertical line can cross, and which a sweep therefore compares.
pub const MAX_GLYPH_STACKED_PAIRS: usize = 1 << 22;

/// Em that a glyph reaches from its origin.
pub const MAX_GLYPH_REACH_EM: f32 = 63.0;

/// Lines and curves in all layers of one colour glyph.
pub const MAX_COLOR_GLYPH_SEGMENTS: usize = 1 << 18;

/// A colour glyph's paints, nested clips and composites, times the area of its box in square em, which counts as at least 1.
pub const MAX_GLYPH_PAINT_EM2: usize = 1 << 14;

/// Pixels in one glyph's bitmap.
pub const MAX_GLYPH_PIXELS: usize = 1 << 19;

/// Glyphs that a font makes of each byte of a word.
pub const MAX_GLYPHS_PER_BYTE: usize = 32;

/// Vertices in one `Solid`.
pub const MAX_SOLID_VERTICES: usize = 1 << 22;

/// Lights in one frame of a `Scene`.
pub const MAX_LIGHTS: usize = 16;

/// Shadow cameras in one frame of a `Scene`.
pub const MAX_SHADOW_CAMERAS: usize = 15;

/// Bytes in an effect file, a shader or a material's file.
pub const MAX_EFFECT_FILE_BYTES: usize = 1 << 18;

/// Nodes of YAML in an effect file, counting those that aliases repeat.
pub const MAX_EFFECT_NODES: usize = 50_000;

/// Levels of nesting in an effect file, a priority, a condition or `#if`, and `else` in one function of a shader.
pub const MAX_EFFECT_DEPTH: usize = 64;

/// Tokens in one statement of a shader.
pub const MAX_STATEMENT_TOKENS: usize = 1024;

/// Passes in an effect file.
pub const MAX_EFFECT_PASSES: usize = 32;

/// Properties in a pass, and uniforms in its shader.
pub const MAX_PASS_UNIFORMS: usize = 256;

/// Textures in a pass.
pub const MAX_PASS_TEXTURES: usize = 8;
