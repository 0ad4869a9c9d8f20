//! Effect files written in a test.

use std::path::{Path, PathBuf};

use glyphfx::material::{EffectFile, Material, MaterialError};

pub const HEAD: &str = "effect: { version: 1.0.0 }\n";

pub fn open_whole(yaml: &str, wgsl: &str) -> Result<EffectFile, MaterialError> {
    EffectFile::open_with("a.effect.yaml", |path| match path.to_str() {
        Some("a.effect.yaml") => Ok(yaml.into()),
        Some("a.wgsl") => Ok(wgsl.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

/// `yaml` follows a header, and can name the shader `a.wgsl`.
pub fn material(yaml: &str, wgsl: &str) -> Material {
    Material::new(
        &open_whole(&format!("{HEAD}{yaml}"), wgsl).unwrap_or_else(|error| panic!("{error}")),
    )
    .unwrap()
}

pub fn shader(globals: &str, color: &str) -> String {
    format!("{globals}\nfn shade(in: Fragment) -> vec4<f32> {{\n    return {color};\n}}\n")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn effect(&self, yaml: &str) -> EffectFile {
        EffectFile::open(self.write("a.effect.yaml", format!("{HEAD}{yaml}")))
            .unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(self.path().join(name)).unwrap()).unwrap()
    }
}
