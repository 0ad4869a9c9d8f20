//! What a brush asks of the shader. `shaders/tables.wgsl` has the same numbers.

/// Reads a tile of coverage, or with [`FROM_FIELD`] one of distances.
pub(crate) const FROM_TILE: u32 = 1 << 0;
pub(crate) const FROM_FIELD: u32 = 1 << 1;
pub(crate) const FROM_CURVES: u32 = 1 << 2;
pub(crate) const FROM_RULE: u32 = 1 << 3;
pub(crate) const FROM_PICTURE: u32 = 1 << 4;
/// Reads a merged layer.
pub(crate) const FROM_SHEET: u32 = 1 << 5;
/// Reads a whole label.
pub(crate) const FROM_GROUP: u32 = 1 << 6;
pub(crate) const ADDITIVE: u32 = 1 << 7;
pub(crate) const HARD: u32 = 1 << 8;
pub(crate) const PATTERNED: u32 = 1 << 9;
pub(crate) const CLIPPED: u32 = 1 << 10;
/// Scaled more along one axis than along the other.
pub(crate) const UNEVEN: u32 = 1 << 11;
pub(crate) const SWEPT: u32 = 1 << 12;
pub(crate) const OPEN_END: u32 = 1 << 13;
pub(crate) const SHADE_BY_FACING: u32 = 1 << 14;
/// A sheet has colours of its own.
pub(crate) const COLORED: u32 = 1 << 15;
/// A sheet stops at the faces' edge.
pub(crate) const KNOCKED_OUT: u32 = 1 << 16;
/// A sheet has a hole cut in it.
pub(crate) const HOLED: u32 = 1 << 17;
/// A filter shrinks instead of blurring.
pub(crate) const SHRINKING: u32 = 1 << 18;
/// A filter's second pass.
pub(crate) const SECOND_PASS: u32 = 1 << 19;

/// The placement has a tint.
pub(crate) const TINTED: u32 = 1 << 20;
/// A material's pass colours it. It has both curves and a field.
pub(crate) const SHADED: u32 = 1 << 21;
/// A sheet is blurred as it is read.
pub(crate) const SOFTENED: u32 = 1 << 22;

/// All that the small shader can do.
pub(crate) const SIMPLE: u32 = FROM_TILE | FROM_FIELD | ADDITIVE;
