//! What a brush asks of the shader. `shaders/tables.wgsl` has the same numbers.

/// Reads a tile of coverage, or with [`FROM_FIELD`] one of distances.
pub(super) const FROM_TILE: u32 = 1 << 0;
pub(super) const FROM_FIELD: u32 = 1 << 1;
pub(super) const FROM_CURVES: u32 = 1 << 2;
pub(super) const FROM_RULE: u32 = 1 << 3;
pub(super) const FROM_PICTURE: u32 = 1 << 4;
/// Reads a merged layer.
pub(super) const FROM_SHEET: u32 = 1 << 5;
/// Reads a whole label.
pub(super) const FROM_GROUP: u32 = 1 << 6;
pub(super) const ADDITIVE: u32 = 1 << 7;
pub(super) const HARD: u32 = 1 << 8;
pub(super) const PATTERNED: u32 = 1 << 9;
pub(super) const CLIPPED: u32 = 1 << 10;
/// Scaled more along one axis than along the other.
pub(super) const UNEVEN: u32 = 1 << 11;
pub(super) const SWEPT: u32 = 1 << 12;
pub(super) const OPEN_END: u32 = 1 << 13;
pub(super) const SHADE_BY_FACING: u32 = 1 << 14;
/// A sheet has colours of its own.
pub(super) const COLORED: u32 = 1 << 15;
/// A sheet stops at the faces' edge.
pub(super) const KNOCKED_OUT: u32 = 1 << 16;
/// A sheet has a hole cut in it.
pub(super) const HOLED: u32 = 1 << 17;
/// A filter shrinks instead of blurring.
pub(super) const SHRINKING: u32 = 1 << 18;
/// A filter's second pass.
pub(super) const SECOND_PASS: u32 = 1 << 19;

/// The placement has a tint.
pub(super) const TINTED: u32 = 1 << 20;

/// All that the small shader can do.
pub(super) const SIMPLE: u32 = FROM_TILE | FROM_FIELD | ADDITIVE;
