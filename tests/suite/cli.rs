//! The `glyphfx` command, run as a user runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::*;

struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glyphfx"));
        command.current_dir(&self.0).args(args);
        command
    }

    fn succeed(&self, args: &[&str]) -> Vec<u8> {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        stdout
    }

    fn json(&self, args: &[&str]) -> Value {
        serde_json::from_slice(&self.succeed(args)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The width and the pixels of the picture that `render` makes.
    fn picture(&self, args: &[&str]) -> (usize, Vec<[u8; 4]>) {
        self.succeed(&[&["render", "-o", "out.png"], args].concat());
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(self.read("out.png"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
    }

    #[track_caller]
    fn assert_refuses(&self, mut command: Command, cause: &str) {
        self.write("kept.png", "earlier");
        let Output { status, stderr, .. } = command.args(["-o", "kept.png"]).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(
            matches!(status.code(), Some(1 | 2)) && message.contains(cause),
            "{status}: {message}"
        );
        assert_eq!(self.read("kept.png"), b"earlier");
    }
}

#[test]
fn the_automatic_canvas_holds_all_ink_and_little_else() {
    let source = "<shadow blur=0 color=black><extrude><outline>Hello</outline></extrude></shadow>";
    let (width, pixels) =
        Shell::new().picture(&["--markup", source, "--rotate", "-10", "--scale", "2"]);
    assert!(
        pixels.contains(&[255; 4])
            && pixels.contains(&[0, 0, 0, 255])
            && pixels.contains(&[0x88, 0x88, 0x88, 255])
    );
    let inked = pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0);
    let ink = glyphfx::Rect::around(
        inked.map(|(index, _)| [(index % width) as f32, (index / width) as f32]),
    )
    .unwrap();
    let far = [width, pixels.len() / width].map(|side| side as f32 - 1.0);
    for margin in [ink.min[0], ink.min[1], far[0] - ink.max[0], far[1] - ink.max[1]] {
        assert!((1.0..20.0).contains(&margin), "{margin}");
    }
}

#[test]
fn pictures_have_straight_alpha_and_honour_canvas_origin_and_background() {
    let shell = Shell::new();
    let block = ["█", "--color", "#ff800080", "--canvas", "70x20", "--origin=-3,30"];
    let (width, pixels) = shell.picture(&block);
    assert_eq!((width, pixels.len()), (70, 1400));
    assert_eq!([pixels[0], pixels[69]], [[255, 128, 0, 128], [0; 4]]);
    let (_, pixels) = shell.picture(&[&block[..], &["--background", "blue"]].concat());
    assert_eq!([pixels[0], pixels[69]], [[128, 64, 127, 255], [0, 0, 255, 255]]);
}

#[test]
fn layout_json_counts_fonts_as_given_and_bytes_without_tags() {
    let args = [
        "layout",
        "--markup",
        "<color=red>鬱</color>\na",
        "--size",
        "1000",
        "--font",
        NOTO_SANS,
        "--font",
        NOTO_CJK,
    ];
    let layout = Shell::new().json(&args);
    assert_eq!(layout["width"], 1000.0);
    assert_eq!(layout["lines"][0]["glyphs"][0]["font"], 1);
    let second = &layout["lines"][1];
    assert_eq!([&second["start"], &second["end"]], [4, 5]);
    assert_eq!(
        second["glyphs"],
        json!([{"id": 68, "font": 0, "cluster": 4, "x": 0.0, "y": second["baseline"], "advance": 561.0}])
    );
}

#[test]
fn mesh_json_has_vertices_indices_and_layers() {
    let shell = Shell::new();
    shell.succeed(&["mesh", "--markup", "<outline color=red>a</outline>", "-o", "mesh.json"]);
    let mesh: Value = serde_json::from_slice(&shell.read("mesh.json")).unwrap();
    assert_eq!(mesh["indices"], json!([4, 5, 6, 6, 7, 4, 0, 1, 2, 2, 3, 0]));
    assert_eq!(mesh["vertices"][4]["color"], json!([255, 0, 0, 255]));
    assert_eq!(
        mesh["layers"][0],
        json!({"name": "outline", "start": 0, "end": 6, "blur": 0.0, "blend": "normal", "knockout": true, "shrink": 0.0, "strength": 1.0, "hole": false, "continues": false})
    );
}

#[test]
fn text_files_read_alike_however_they_were_saved() {
    let (shell, text) = (Shell::new(), "<b>café\n€2");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let expected = shell.json(&["layout", text]);
    assert_eq!(expected["lines"][0]["end"], 8);
    for content in [
        text.into(),
        format!("\u{FEFF}{text}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        shell.write("text.txt", content);
        assert_eq!(shell.json(&["layout", "--file", "text.txt"]), expected);
    }
}

#[test]
fn bad_input_names_its_cause_and_keeps_the_earlier_output() {
    let shell = Shell::new();
    shell.write("page.ttf", "<html>404</html>");
    shell.write("latin1.txt", b"caf\xE9");
    for (args, cause) in [
        (&["x", "--font", "page.ttf"][..], "page.ttf: not a TrueType"),
        (&["x", "--font", "absent.ttf"], "absent.ttf"),
        (&["x", "--font", NOTO_SANS, "--face-index", "1"], "--face-index"),
        (&["x", "--variation", "wght=700"], "axis 'wght'"),
        (&["--file", "latin1.txt"], "latin1.txt: not UTF-8"),
        (&["x", "--size", "NaN"], "--size"),
        (&["x", "--size", "-4"], "size must be"),
        (&["x", "--canvas", "900000x900000"], "canvas"),
        (&["x", "--canvas", "0x10"], "canvas"),
        (&["x", "--scale", "1e30"], "canvas"),
        (&["--markup", "<outlnie>x</outlnie>"], "line 1, column 2"),
    ] {
        shell.assert_refuses(shell.command(&[&["render"], args].concat()), cause);
    }
}

#[test]
fn the_system_s_fonts_serve_only_when_no_font_is_given() {
    let shell = Shell::new();
    let asked = shell.json(&["layout", "aก"]);
    assert_eq!(
        (&asked["missing"], &asked["lines"][0]["glyphs"][1]["font"]),
        (&json!([]), &json!(1))
    );
    let Output { stdout, stderr, .. } =
        shell.command(&["layout", "aก", "--font", NOTO_SANS]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&stdout).unwrap()["missing"], json!([1]));
    assert!(String::from_utf8_lossy(&stderr).contains("no font has U+0E01"));
}

#[test]
fn only_render_needs_an_adapter() {
    let shell = Shell::new();
    let without_gpu = |command| {
        let mut command = shell.command(&[command, "x"]);
        // Nothing enables this backend.
        command.env("WGPU_BACKEND", "noop");
        command
    };
    shell.assert_refuses(without_gpu("render"), "no GPU adapter");
    assert!(
        ["layout", "mesh"].into_iter().all(|command| without_gpu(command)
            .output()
            .unwrap()
            .status
            .success())
    );
}

#[test]
fn solid_writes_a_model_of_the_depth_asked_for() {
    let shell = Shell::new();
    shell.succeed(&[
        "solid",
        "Hi",
        "--depth",
        "7px",
        "--bevel",
        "1",
        "--shader",
        "matdiffuseunlit",
        "-o",
        "out.glb",
    ]);
    let model = gltf::Gltf::from_slice(&shell.read("out.glb")).unwrap();
    let bounds = model.meshes().next().unwrap().primitives().next().unwrap().bounding_box();
    assert_eq!([bounds.min[2], bounds.max[2]], [0.0, 7.0]);
    assert_eq!(model.extensions_used().collect::<Vec<_>>(), ["KHR_materials_unlit"]);
}

#[test]
fn effects_are_described_migrated_and_drawn() {
    let shell = Shell::new();
    let migration = "migrations: { properties: { red: { formerlySerializedAs: old.y } } }";
    let pass = format!(
        "{{ shader: a.wgsl, switch: ON, properties: {{ red: {{ value: 0.8 }}, blue: {{}} }}, {migration} }}"
    );
    shell.write(
        "a.effect.yaml",
        format!("effect: {{ version: 1.0.0, category: /A }}\npasses: [{pass}]"),
    );
    shell.write(
        "a.wgsl",
        "fn shade(in: Fragment) -> vec4f { return vec4(red, in.time, blue, 1.0); }",
    );
    shell.write("m.json", r#"{"macros": {"ON": 1}, "properties": {"old": [0, 0.2]}}"#);
    assert_eq!(shell.json(&["effect", "info", "a.effect.yaml"])["passes"], json!([]));
    assert_eq!(
        shell.json(&["effect", "info", "a.effect.yaml", "--define", "ON"])["passes"][0]["properties"]
            ["red"]["value"],
        0.8
    );
    assert_eq!(shell.json(&["effect", "list", "."])["/a"][0]["effect"]["category"], "/A");
    shell.succeed(&["effect", "migrate", "a.effect.yaml", "."]);
    assert_eq!(
        serde_json::from_slice::<Value>(&shell.read("m.json")).unwrap()["properties"],
        json!({"old": [0, 0.2], "red": 0.2})
    );
    let (width, pixels) = shell.picture(&[
        "█",
        "--effect",
        "a.effect.yaml",
        "--material",
        "m.json",
        "--set",
        "blue=1",
        "--time",
        "0.4",
    ]);
    assert_eq!(pixels[10 * width + 10], [51, 102, 255, 255]);
}
