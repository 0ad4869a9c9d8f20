//! Solid text: closed, of the right size, with sound normals, and readable by another glTF reader.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use glyphfx::solid::{
    AssignmentError, BuiltInShader, Component, Solid, SolidError, SolidGenerator, SolidOptions,
    Surface,
};
use glyphfx::{Color, Image, Style, Text, Transform};

use crate::support::scene::Scene;
use crate::support::*;

const DEEP: SolidOptions = SolidOptions::DEFAULT.with_depth(20.0);

fn triangles(solid: &Solid) -> impl Iterator<Item = [Vec3; 3]> {
    solid
        .indices()
        .as_chunks()
        .0
        .iter()
        .map(|three| three.map(|at| solid.vertices()[at as usize].position.into()))
}

fn volume(solid: &Solid) -> f32 {
    triangles(solid)
        .map(|[a, b, c]| a.as_dvec3().dot(b.as_dvec3().cross(c.as_dvec3())) / 6.0)
        .sum::<f64>() as f32
}

/// The area of the triangles that face the reader less than straight on, or that do.
fn area(solid: &Solid, is_cap: bool) -> f32 {
    let normals = triangles(solid).map(|[a, b, c]| (b - a).cross(c - a));
    normals
        .filter(|normal| (normal.truncate() == Vec2::ZERO) == is_cap)
        .map(|normal| normal.length() / 2.0)
        .sum()
}

#[track_caller]
fn assert_sound(solid: &Solid, what: &str) {
    let mut balance = HashMap::<_, i32>::new();
    for [a, b, c] in
        triangles(solid).map(|corners| corners.map(|at| (at + 0.0).to_array().map(f32::to_bits)))
    {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    assert!(balance.values().all(|&count| count == 0), "{what} is open");
    for vertex in solid.vertices() {
        let (normal, tangent) = (Vec3::from(vertex.normal), Vec3::from_slice(&vertex.tangent));
        assert!(
            normal.is_normalized() && tangent.is_normalized() && normal.dot(tangent).abs() < 1e-3,
            "{what}: {vertex:?}"
        );
    }
    for (three, [a, b, c]) in solid.indices().chunks(3).zip(triangles(solid)) {
        let shaded: Vec3 =
            three.iter().map(|&at| Vec3::from(solid.vertices()[at as usize].normal)).sum();
        assert!(
            (b - a).cross(c - a).dot(shaded) > -0.02,
            "{what} has a triangle that faces inwards at {a}"
        );
    }
}

#[test]
fn the_volume_is_the_merged_area_times_the_depth() {
    for (path, string) in [
        (DEJAVU_BOLD, "B8%g"),
        (INTER_VARIABLE, "ft#+$ø"),
        (NOTO_CJK, "回鬱"),
        (NOTO_ARABIC, "مستقبل"),
        (NOTO_DEVANAGARI, "नमस्ते"),
    ] {
        let scene = Scene::new(path, string, 400.0, Transform::IDENTITY, 0.0);
        let solid = solid_of(&Text::new(string, &scene.style), DEEP);
        assert_sound(&solid, string);
        let coverage = reference::coverage(&scene.outlines, scene.view, scene.canvas);
        let exact = 20.0 * coverage.iter().sum::<f32>();
        assert!(
            (volume(&solid) / exact - 1.0).abs() < 0.005,
            "{string}: {} of {exact}",
            volume(&solid)
        );

        // The length of an edge is the sum of the coverage's gradient. An inner wall would add to ours.
        let width = scene.canvas[0] as usize;
        let gradients = coverage
            .windows(width + 2)
            .map(|at| (at[0] - at[width + 1]).hypot(at[1] - at[width]) / 2f32.sqrt());
        let walls = 20.0 * gradients.sum::<f32>();
        assert!(
            (area(&solid, false) / walls - 1.0).abs() < 0.025,
            "{string}: {} of {walls}",
            area(&solid, false)
        );
    }
}

#[test]
fn glyphs_that_only_touch_have_no_wall_between_them() {
    let [one, three] = ["─", "───"].map(|string| solid_of(&markup(string), DEEP));
    assert_eq!(one.indices().len(), three.indices().len());
}

#[test]
fn a_later_colour_covers_an_earlier_one_and_the_volume_stays() {
    let [plain, colored] =
        ["<s>HOH</s>", "<s color=red>HOH</s>"].map(|source| solid_of(&markup(source), DEEP));
    assert_sound(&colored, "struck text");
    assert!((volume(&colored) / volume(&plain) - 1.0).abs() < 1e-3);
    assert!(colored.vertices().iter().any(|vertex| vertex.color == RED));
}

#[test]
fn a_bevel_cuts_off_what_geometry_says() {
    let block = Text::new("█", &Style::default().with_size(100.0));
    let [min, max] = solid_of(&block, DEEP).bounds().unwrap();
    let (width, height) = (max[0] - min[0], max[1] - min[1]);
    let chamfered = solid_of(&block, DEEP.with_bevel(4.0, 1));
    // Each end loses a prism along its four sides, less the pyramids that those share.
    let lost = 2.0 * ((width + height) * 16.0 - 4.0 * 64.0 / 3.0);
    assert!((volume(&chamfered) - (20.0 * width * height - lost)).abs() < 0.5);
    assert!((area(&chamfered, true) - 2.0 * (width - 8.0) * (height - 8.0)).abs() < 0.1);
    assert_eq!(chamfered.narrowest_bevel(), 4.0);

    let quarter_disc = 8.0 * (std::f32::consts::PI / 32.0).sin();
    let rounded = volume(&solid_of(&block, DEEP.with_bevel(4.0, 16)));
    let lost = 2.0
        * (2.0 * (width + height) * 16.0 * (1.0 - quarter_disc)
            - 4.0 * 64.0 * (5.0 / 3.0 - 2.0 * quarter_disc));
    assert!((rounded - (20.0 * width * height - lost)).abs() < 2.0);
}

#[test]
fn every_bevel_is_sound_and_one_too_wide_is_clamped() {
    let latin: String = ('!'..='~').flat_map(|letter| [letter, ' ']).collect();
    let fonts = [
        (DEJAVU_BOLD, &*latin),
        (LIBERATION_SERIF, &latin),
        (CANTARELL_THIN, &latin),
        (INTER_VARIABLE, &latin),
        (NOTO_CJK, "永鬱龍あの한글"),
        (AMIRI, "السَّلَامُ عَلَيْكُمْ"),
        (NOTO_EMOJI, "🎉"),
    ];
    for (path, string) in fonts {
        let text = Text::new(string, &Style::new(font(path)).with_size(100.0));
        let whole = solid_of(&text, DEEP);
        for (bevel, segments) in [(0.3, 1), (2.0, 3), (50.0, 1)] {
            let solid = solid_of(&text, DEEP.with_bevel(bevel, segments));
            assert_sound(&solid, &format!("{path} with a bevel of {bevel}"));
            assert!((0.5..1.0).contains(&(volume(&solid) / volume(&whole))), "{path}, {bevel}");
            assert!((0.01..=bevel.min(10.0)).contains(&solid.narrowest_bevel()), "{path}, {bevel}");
        }
    }
    let bold = Text::new(latin, &Style::new(font(DEJAVU_BOLD)).with_size(100.0));
    assert_eq!(solid_of(&bold, DEEP.with_bevel(1.5, 2)).narrowest_bevel(), 1.5);
}

#[test]
fn curves_are_smooth_and_corners_are_sharp() {
    let most_normals_in_one_place = |string, options| {
        let mut places = HashMap::<_, Vec<Vec3>>::new();
        for vertex in solid_of(&markup(string), options)
            .vertices()
            .iter()
            .filter(|vertex| vertex.normal[2] == 0.0)
        {
            let normals = places.entry(vertex.position.map(f32::to_bits)).or_default();
            normals.extend(Some(vertex.normal.into()).filter(|normal| !normals.contains(normal)));
        }
        places.values().map(Vec::len).max()
    };
    assert_eq!(most_normals_in_one_place("O", DEEP), Some(1));
    assert_eq!(most_normals_in_one_place("H", DEEP), Some(2));
    assert_eq!(most_normals_in_one_place("O", DEEP.with_crease_angle(0.0)), Some(2));
}

#[test]
fn uvs_are_in_em_and_tangents_follow_them() {
    let solid = solid_of(&markup("H L"), DEEP.with_bevel(1.0, 1));
    for (three, [a, b, c]) in solid.indices().chunks(3).zip(triangles(&solid)) {
        let vertices = [0, 1, 2].map(|corner| solid.vertices()[three[corner] as usize]);
        let (normal, tangent) =
            (Vec3::from(vertices[0].normal), Vec3::from_slice(&vertices[0].tangent));
        for (step, to) in [(b - a, 1), (c - a, 2)] {
            let [u, v] = [0, 1].map(|axis| 40.0 * (vertices[to].uv[axis] - vertices[0].uv[axis]));
            // A mitre's ends move along its side by up to the bevel.
            assert!(
                (u - step.dot(tangent)).abs() < 2.01
                    && (v + step.dot(normal.cross(tangent))).abs() < 0.01,
                "{vertices:?}"
            );
        }
    }
}

#[test]
fn a_kept_generator_gives_what_a_fresh_one_does() {
    let mut kept = SolidGenerator::new();
    for (source, options) in [
        ("abc", DEEP),
        ("cab<size=2em>a</size>", DEEP),
        ("abc", DEEP.with_bevel(1.0, 2)),
        ("<wave>ab</wave>", DEEP),
        ("سلام سلام <s>ab</s>", DEEP),
        ("سلام سلام <s color=red>ab</s>", DEEP),
        ("<spacing letter=-9px>ab a<color=red>b</color> <color=red>a</color>b</spacing>", DEEP),
        ("<spacing letter=-8px>ab</spacing>", DEEP),
    ] {
        assert!(
            kept.generate(&mesh_of(&markup(source)), &options).unwrap()
                == solid_of(&markup(source), options)
        );
    }
}

#[test]
fn a_kept_generator_s_memory_is_bounded() {
    let (mut kept, letters) = (SolidGenerator::new(), String::from_iter('!'..='~'));
    let memory = allocation_counter::measure(|| {
        for size in 20..140 {
            let mesh =
                mesh_of(&Text::new(&*letters, &glyphfx::Style::default().with_size(size as f32)));
            kept.generate(&mesh, &DEEP).unwrap();
        }
    });
    // Keeping every size would take over 100 MB.
    assert!(memory.bytes_current < 40 << 20, "{}", memory.bytes_current);
}

#[test]
fn a_gradient_becomes_vertex_colours() {
    let solid = solid_of(&markup("<color='linear-gradient(red, blue)'>H</color>"), DEEP);
    let [[_, bottom, _], [_, top, _]] = solid.bounds().unwrap();
    for vertex in solid.vertices() {
        let expected = BLUE.mix(RED, (vertex.position[1] - bottom) / (top - bottom));
        assert!(
            vertex.color.r.abs_diff(expected.r) <= 1 && vertex.color.b.abs_diff(expected.b) <= 1
        );
    }
}

#[test]
fn bad_options_and_overrides_are_named() {
    let generate = |options| {
        SolidGenerator::new().generate(&mesh_of(&markup("a")), &options).unwrap_err().to_string()
    };
    assert!(generate(DEEP.with_depth(0.0)).starts_with("depth must be"));
    assert!(generate(DEEP.with_bevel(f32::NAN, 1)).starts_with("bevel must be"));
    assert!(generate(DEEP.with_bevel(1.0, 0)).starts_with("bevel segments"));
    assert!(generate(DEEP.with_tolerance_em(0.0)).starts_with("tolerance"));
    let long = mesh_of(&markup(&"@ ".repeat(20_000)));
    assert_eq!(SolidGenerator::new().generate(&long, &DEEP), Err(SolidError::TooManyVertices));

    let unknown = "DifuseUV1".parse::<BuiltInShader>().unwrap_err();
    assert_eq!(unknown.to_string(), "unknown shader 'DifuseUV1'; the nearest is 'DiffuseUV1'");
    let surface = Surface::DEFAULT.with_shader("diffusebumpuv1".parse().unwrap());
    let Err(SolidError::Assignment(AssignmentError::MissingComponents { missing, .. })) =
        solid_of(&markup("a"), DEEP).to_glb(&surface)
    else {
        panic!("a shader with no textures was accepted");
    };
    assert_eq!(
        missing,
        glyphfx::solid::Components::of(&[Component::DiffuseTexture, Component::BumpTexture])
    );
}

#[test]
fn another_reader_finds_the_mesh_and_its_material_in_the_file() {
    let solid = solid_of(&markup("<color=#bc0000>Ag</color>"), DEEP.with_bevel(1.0, 2));
    let image = Image::from_rgba(1, 1, [9, 8, 7, 255]).unwrap();
    let surface = Surface::DEFAULT
        .with_color(Color::rgba(0, 255, 0, 128))
        .with_diffuse(image.clone())
        .with_bump(image);
    let file = gltf::Gltf::from_slice(&solid.to_glb(&surface).unwrap()).unwrap();
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    assert!(
        reader.read_positions().unwrap().eq(solid.vertices().iter().map(|vertex| vertex.position))
    );
    assert!(reader.read_normals().unwrap().eq(solid.vertices().iter().map(|vertex| vertex.normal)));
    assert!(
        reader.read_tangents().unwrap().eq(solid.vertices().iter().map(|vertex| vertex.tangent))
    );
    assert!(reader.read_indices().unwrap().into_u32().eq(solid.indices().iter().copied()));
    assert_near(
        reader.read_colors(0).unwrap().into_rgba_f32().next().unwrap(),
        [0.5, 0.0, 0.0, 1.0],
    );
    assert_near(
        primitive.material().pbr_metallic_roughness().base_color_factor(),
        [0.0, 1.0, 0.0, 0.5],
    );
    let gltf::image::Source::View { view, .. } =
        primitive.material().normal_texture().unwrap().texture().source().source()
    else {
        panic!("the image is not in the file");
    };
    assert_eq!(
        Image::from_png(&file.blob.as_ref().unwrap()[view.offset()..][..view.length()])
            .unwrap()
            .rgba(),
        [9, 8, 7, 255]
    );

    let empty = solid_of(&markup(" "), DEEP).to_glb(&Surface::DEFAULT).unwrap();
    assert_eq!(gltf::Gltf::from_slice(&empty).unwrap().meshes().len(), 0);
}
