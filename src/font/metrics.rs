use ttf_parser::Face;

/// The room that a line needs, in em until scaled. All three are positive or zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub gap: f32,
}

impl LineMetrics {
    pub(super) fn of(face: &Face) -> Self {
        let em = |units: i16| f32::from(units) / f32::from(face.units_per_em());
        let (ascent, descent) = (em(face.ascender()).abs(), em(face.descender()).abs());
        if ascent + descent == 0.0 {
            // Some converted fonts state no metrics; their lines would coincide.
            return Self { ascent: 0.95, descent: 0.25, gap: 0.0 };
        }
        Self { ascent, descent, gap: em(face.line_gap()).max(0.0) }
    }

    pub fn scaled(self, size: f32) -> Self {
        Self { ascent: self.ascent * size, descent: self.descent * size, gap: self.gap * size }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            ascent: self.ascent.max(other.ascent),
            descent: self.descent.max(other.descent),
            gap: self.gap.max(other.gap),
        }
    }
}

/// A line under or through text, in em with y down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub top: f32,
    pub thickness: f32,
}

impl Rule {
    pub fn underline(font: &super::Font) -> Self {
        Self::stated(font.face().underline_metrics(), font)
            .unwrap_or(Self { top: 0.1, thickness: 0.05 })
    }

    pub fn strikethrough(font: &super::Font) -> Self {
        Self::stated(font.face().strikeout_metrics(), font)
            .unwrap_or(Self { top: -0.3, thickness: 0.05 })
    }

    /// On whole pixels at `size`, and at least one thick.
    pub fn snapped(self, size: f32) -> Self {
        let [top, thickness] = [self.top, self.thickness].map(|em| (em * size).round());
        Self { top: top / size, thickness: thickness.max(1.0) / size }
    }

    fn stated(metrics: Option<ttf_parser::LineMetrics>, font: &super::Font) -> Option<Self> {
        let metrics = metrics.filter(|metrics| metrics.thickness > 0)?;
        let [position, thickness] = [metrics.position, metrics.thickness]
            .map(|units| f32::from(units) * font.em_per_unit());
        Some(Self { top: -position, thickness })
    }
}
