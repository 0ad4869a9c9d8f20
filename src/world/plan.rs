//! When a frame has a depth prepass, and which. The rule is that of Unity's Universal Render Pipeline.

/// One kind of draw that a host makes in one of its own passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Depth from the shadow camera with this index, of all that is more than half opaque. The pass has no
    /// colour attachment.
    ShadowCaster(usize),
    /// The depth of fully covered, opaque pixels. The pass has no colour attachment.
    DepthOnly,
    /// The same, and their normals in world space, as `0.5 + 0.5 * normal`.
    DepthNormals,
    /// The colour and depth of those pixels, under the ambient light and the first light.
    Color,
    /// The further lights, on what [`Color`](Self::Color) drew.
    ForwardAdd,
    /// The antialiased edges of flat text, and all that is translucent. It belongs after all of the host's
    /// opaque geometry and its sky.
    Transparent,
}

/// How a host shades its opaque geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderPath {
    /// As it is drawn.
    #[default]
    Forward,
    /// From a G-buffer, which gives it depth without a prepass.
    Deferred,
}

/// What a camera's picture is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraKind {
    /// The first of a stack.
    #[default]
    Base,
    /// It draws over another camera's picture.
    Overlay,
    /// A mirror or a probe.
    Reflection,
}

/// What a host wants of one camera's frame. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameNeeds {
    /// Whether something reads depth before colour is drawn.
    pub depth_texture: bool,
    /// Whether something, such as ambient occlusion, reads normals.
    pub normals_texture: bool,
    /// Whether to draw depth first, so that each opaque pixel is shaded once.
    pub depth_priming: bool,
    /// How the host shades.
    pub path: RenderPath,
    /// What the camera is for.
    pub camera: CameraKind,
}

/// The passes that [`FrameNeeds`] lead to. The default has no prepass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FramePlan {
    prepass: Option<Phase>,
    is_primed: bool,
}

impl FramePlan {
    /// Applies the rule.
    pub fn new(needs: FrameNeeds) -> Self {
        let is_forward = needs.path == RenderPath::Forward;
        let is_primed = needs.depth_priming && is_forward && needs.camera == CameraKind::Base;
        let depth_only =
            (is_forward && (needs.depth_texture || is_primed)).then_some(Phase::DepthOnly);
        Self {
            prepass: needs.normals_texture.then_some(Phase::DepthNormals).or(depth_only),
            is_primed,
        }
    }

    /// The phase to draw before any colour, if there is one.
    pub fn prepass(&self) -> Option<Phase> {
        self.prepass
    }

    /// Whether the colour pass must keep the prepass's depth, and shades opaque pixels with the test `Equal`.
    pub fn is_primed(&self) -> bool {
        self.is_primed
    }
}
