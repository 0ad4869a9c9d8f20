//! For a renderer of your own: all that a frame needs, as plain data.
//!
//! # Bindings
//!
//! Both shader stages use these. The sampler is linear and clamps; nothing has mipmaps.
//!
//! | Group, binding | Holds | Texture |
//! |---|---|---|
//! | 0, 0 | [`DrawData::tiles`] | A 2D array of 16-bit float red, [`PAGE_SIDE`] square |
//! | 0, 1 | [`DrawData::pictures`] | Likewise, of 8-bit normalised RGBA |
//! | 0, 2 | [`DrawData::curves`] | 2D, of 32-bit unsigned RGBA, [`TABLE_SIDE`] wide |
//! | 0, 3 | [`DrawData::records`] | Likewise |
//! | 0, 4 | The sampler | |
//! | 1, 0 | What the stage reads | The sheets or the spare: 2D arrays of 8-bit normalised RGBA |
//! | 1, 1 | The groups, for [`Stage::Target`] | Likewise, but sRGB if the target is linear |
//!
//! # Draws
//!
//! Clear the sheets and the groups to zero, then make the [`DrawData::draws`] in order, as indexed
//! triangles with no culling, base vertex or depth test. Bind any stand-in for what a stage does not read.
//!
//! | [`Stage`] | Into a page of | Reads | Entry points | `SURFACE` | Colour blend, alpha blend |
//! |---|---|---|---|---|---|
//! | `Sum` | sheets | | `general_*` | 1 | max, add |
//! | `Maximum` | sheets | | `general_*` | 1 | max, max |
//! | `Colors` | sheets | | `general_*` | 1 | premultiplied over |
//! | `FirstFilter` | spare | sheets | `filter_*` | 1 | replace |
//! | `SecondFilter` | sheets | spare | `filter_*` | 1 | replace |
//! | `JoiningFilter` | sheets | spare | `filter_*` | 1 | max, max |
//! | `Group` | groups | sheets | `general_*` | 2 | premultiplied over |
//! | `Target` | your target | sheets, groups | `general_*` | 0 | premultiplied over |
//!
//! `*` is `vertex` or `fragment`, and `SURFACE` is a constant of the [`SHADER`] to override. For the last two
//! stages, also set `LINEAR_TARGET` if your target is sRGB or float; for the last, set `MARGIN_PX` to 1.25
//! if it has several samples. Opaque, hard-edged labels need only the last stage. Leave `FEATURES` as it is.
//!
//! The conventions are WebGPU's: y is up in clip space, and the first row of a texture or a target is its top.
//! Pictures and output are premultiplied. The spare needs no clearing. Put a window's scale factor in the
//! labels' transforms and positions.
//!
//! `examples/engine.rs` does all of this.

use std::hash::Hash;
use std::ops::Range;

pub use crate::atlas::Region;
use crate::atlas::{Atlas, PAGE_SIZE, Pages, Table};
pub use crate::frame::SHADER;
use crate::frame::compose::{Frame, fit_frame};
pub use crate::frame::draw_list::DrawVertex;
pub use crate::frame::scratch::Stage;
use crate::frame::survey::Surveys;
use crate::frame::{Label, Prewarmed, RenderError, check_and_sort};
use crate::mesh::{Mesh, push_triangles};

/// Texels along a side of an atlas page.
pub const PAGE_SIDE: usize = PAGE_SIZE;
/// Texels in a row of a table, and the most rows.
pub const TABLE_SIDE: usize = Table::SIDE;

/// Holds the atlas, and turns labels into [`DrawData`]. After losing your textures, make a new one.
#[derive(Default)]
pub struct Exporter {
    atlas: Atlas,
    frame: Frame,
    surveys: Surveys,
    triangles: Vec<[u32; 6]>,
    scratch_size: [u32; 3],
}

/// One frame. Apply its changes to your textures even if you do not draw it.
#[non_exhaustive]
pub struct DrawData<'a> {
    /// Four for each quad.
    pub vertices: &'a [DrawVertex],
    /// Six for each quad that is drawn.
    pub indices: &'a [u32],
    /// In order.
    pub draws: Vec<Draw>,
    /// Coverage and distances.
    pub tiles: PageChanges<'a>,
    /// Emoji and images.
    pub pictures: PageChanges<'a>,
    /// The whole table of curves, row after row.
    pub curves: &'a [[u32; 4]],
    /// The first texel of `curves` that is new, if any is.
    pub first_new_curve: Option<usize>,
    /// The whole table of records, which is new in each frame.
    pub records: &'a [[u32; 4]],
    /// The exact width and height, and the least number of pages, of the sheets, the spare and the groups.
    /// It only grows.
    pub scratch_size: [u32; 3],
}

/// One indexed draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// Where it goes, and how.
    pub stage: Stage,
    /// The layer of the texture that it goes to.
    pub page: usize,
    /// Its part of [`DrawData::indices`].
    pub indices: Range<u32>,
}

/// The pages of an atlas texture.
#[non_exhaustive]
pub struct PageChanges<'a> {
    /// All texels of each page, row after row, for when your texture has to grow.
    pub pages: Vec<&'a [u8]>,
    /// The rectangles that are new since the last frame.
    pub changed: Vec<Region>,
}

impl<'a> PageChanges<'a> {
    fn take<K: Eq + Hash, T: bytemuck::Pod>(pages: &'a mut Pages<K, T>) -> Self {
        let (changed, pages) = (pages.take_changed(), &*pages);
        Self {
            changed,
            pages: (0..pages.count())
                .map(|page| bytemuck::cast_slice(pages.texels(page)))
                .collect(),
        }
    }
}

impl Exporter {
    /// The frame that shows `labels`, in their order, on a target of `size` pixels. After an error the
    /// next call works as usual.
    pub fn prepare<'a>(
        &mut self,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<&'a Mesh>>,
    ) -> Result<DrawData<'_>, RenderError> {
        let Self { atlas, frame, surveys, triangles, scratch_size } = self;
        let mut labels = Vec::from_iter(labels);
        if let Some(index) = labels.iter().position(|label| !label.mesh.shadings.is_empty()) {
            return Err(RenderError::NeedsRenderer(index));
        }
        check_and_sort(&mut labels)?;
        frame.quads.store.quads.limit = u32::MAX as usize / 6;
        let scratch_bytes =
            3 * 4 * scratch_size.iter().map(|&side| side as usize).product::<usize>();
        fit_frame(atlas, scratch_bytes, |atlas| {
            frame.begin(size, 1.0);
            labels.iter().try_for_each(|label| {
                surveys.clear();
                frame.add(label, surveys, &mut [], atlas)
            })
        })?;

        let (sheets, groups) = (frame.scratch.sheets.extent, frame.scratch.groups.extent);
        let needed =
            |axis: usize| (sheets[axis].max(groups[axis]).max(1) as u32).next_power_of_two();
        *scratch_size = std::array::from_fn(|axis| scratch_size[axis].max(needed(axis)));
        let [width, height, _] = *scratch_size;
        frame.quads.store.finish([size, [width, height], [width, height]]);
        triangles.clear();
        let draws = frame.scratch.lists().map(|(stage, page, list)| {
            let first = 6 * triangles.len() as u32;
            list.runs.iter().for_each(|run| push_triangles(triangles, run.clone()));
            Draw { stage, page, indices: first..6 * triangles.len() as u32 }
        });
        Ok(DrawData {
            draws: draws.collect(),
            vertices: frame.quads.store.quads.in_use().as_flattened(),
            indices: triangles.as_flattened(),
            tiles: PageChanges::take(&mut atlas.tiles),
            pictures: PageChanges::take(&mut atlas.pictures.pages),
            first_new_curve: atlas.curves.take_changed(),
            curves: atlas.curves.texels(),
            records: frame.quads.store.records.in_use(),
            scratch_size: *scratch_size,
        })
    }

    /// Sets the memory above which unused glyph data is evicted before more is taken. Default: 64 MiB.
    pub fn set_atlas_budget(&mut self, bytes: usize) {
        self.atlas.budget.0 = bytes;
    }

    /// Adds glyph data to the atlas, so that no `prepare` needs to make it.
    pub fn absorb(&mut self, prewarmed: Prewarmed) {
        self.atlas.absorb(prewarmed.0);
    }
}
