//! Binary glTF 2.0: <https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html>.

use glam::Vec3;
use serde_json::{Value, json};

use super::{Component, Solid, SolidError, SolidVertex, Surface};
use crate::image::Image;
use crate::text::Color;

const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const UNLIT: &str = "KHR_materials_unlit";

#[derive(Default)]
struct Document {
    json: Value,
    bytes: Vec<u8>,
}

impl Document {
    /// Appends to a top-level list, which glTF wants left out while it is empty. Returns the index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items =
            serde_json::from_value::<Vec<Value>>(self.json[list].take()).unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.json[list] = items.into();
        index
    }

    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.bytes.len().into(), bytes.len().into());
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn attribute<const N: usize>(
        &mut self,
        solid: &Solid,
        read: impl Fn(&SolidVertex) -> [f32; N],
    ) -> usize {
        let values: Vec<_> = solid.vertices().iter().map(read).collect();
        let view = self
            .view(bytemuck::cast_slice(values.as_flattened()), json!({"target": VERTEX_BUFFER}));
        self.push("accessors", json!({"bufferView": view, "componentType": FLOAT, "count": values.len(), "type": format!("VEC{N}")}))
    }

    fn texture(&mut self, image: &Image) -> Value {
        let view = self.view(&image.to_png(), json!({}));
        let source = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        json!({"index": self.push("textures", json!({"source": source}))})
    }

    fn add(&mut self, solid: &Solid, surface: &Surface) -> Result<(), SolidError> {
        let used = surface.assign(solid.components())?.used();
        if solid.indices().is_empty() {
            return Ok(());
        }
        let mut attributes = json!({
            "POSITION": self.attribute(solid, |vertex| vertex.position),
            "NORMAL": self.attribute(solid, |vertex| vertex.normal),
            "TANGENT": self.attribute(solid, |vertex| vertex.tangent),
            "TEXCOORD_0": self.attribute(solid, |vertex| vertex.uv.map(|at| at / surface.tile_em)),
        });
        let positions = || solid.vertices().iter().map(|vertex| Vec3::from(vertex.position));
        self.json["accessors"][0]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        self.json["accessors"][0]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        if used.has(Component::VertexColor) {
            attributes["COLOR_0"] = self.attribute(solid, |vertex| vertex.color.to_linear()).into();
        }
        let view =
            self.view(bytemuck::cast_slice(solid.indices()), json!({"target": INDEX_BUFFER}));
        let indices = json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": solid.indices().len(), "type": "SCALAR"});
        let indices = self.push("accessors", indices);

        // The roughness at which a microfacet lobe is as wide as Blinn-Phong's.
        let roughness = if surface.specular == Color::BLACK {
            1.0
        } else {
            (2.0 / (surface.shininess + 2.0)).powf(0.25)
        };
        let mut material = json!({
            "pbrMetallicRoughness": {"baseColorFactor": surface.color.to_linear(), "metallicFactor": 0, "roughnessFactor": roughness},
        });
        if surface.color.a < 255 || (solid.0.is_translucent && used.has(Component::VertexColor)) {
            material["alphaMode"] = "BLEND".into();
        }
        if let Some(image) =
            surface.diffuse.as_ref().filter(|_| used.has(Component::DiffuseTexture))
        {
            material["pbrMetallicRoughness"]["baseColorTexture"] = self.texture(image);
        }
        if let Some(image) = surface.bump.as_ref().filter(|_| used.has(Component::BumpTexture)) {
            material["normalTexture"] = self.texture(image);
        }
        if !used.has(Component::Normal) {
            material["extensions"][UNLIT] = json!({});
            self.push("extensionsUsed", UNLIT.into());
        }
        self.push("materials", material);
        self.push(
            "meshes",
            json!({"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}),
        );
        self.json["nodes"][0]["mesh"] = 0.into();
        self.push("buffers", json!({"byteLength": self.bytes.len()}));
        Ok(())
    }
}

impl Solid {
    /// A binary glTF file, with one unit for each pixel. Its material holds what the surface's shader uses.
    pub fn to_glb(&self, surface: &Surface) -> Result<Vec<u8>, SolidError> {
        let json = json!({"asset": {"version": "2.0", "generator": "glyphfx"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "text"}]});
        let mut document = Document { json, ..Document::default() };
        document.add(self, surface)?;
        let mut text = document.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let mut file = [*b"glTF", 2u32.to_le_bytes(), [0; 4]].concat();
        for (kind, chunk) in [(b"JSON", text), (b"BIN\0", document.bytes)] {
            if !chunk.is_empty() {
                file.extend((chunk.len() as u32).to_le_bytes().iter().chain(kind));
                file.extend_from_slice(&chunk);
            }
        }
        let length = file.len() as u32;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        Ok(file)
    }
}
