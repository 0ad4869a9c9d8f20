/// Four words of a [`Table`]. Floats are stored as their bits.
pub(crate) type Texel = [u32; 4];

/// Records for the shader, in rows of a texture, since WebGL2 has no storage buffers.
#[derive(Default)]
pub(crate) struct Table {
    texels: Vec<Texel>,
    /// How many of them the GPU has.
    uploaded: usize,
}

impl Table {
    /// Texels in a row, and the most rows. `shaders/tables.wgsl` has the same number.
    pub const SIDE: usize = 2048;

    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    /// Appends a record and returns its address, or `None` if the table is full.
    pub fn push(&mut self, record: &[Texel]) -> Option<u32> {
        let address = self.texels.len();
        (address + record.len() <= Self::SIDE * Self::SIDE).then(|| {
            self.texels.extend_from_slice(record);
            address as u32
        })
    }

    pub fn clear(&mut self) {
        self.texels.clear();
        self.uploaded = 0;
    }

    /// The address of the first texel that is new since the last call, if any is.
    pub fn take_changed(&mut self) -> Option<usize> {
        let first = std::mem::replace(&mut self.uploaded, self.texels.len());
        (first < self.texels.len()).then_some(first)
    }
}
