//! Compiles one variant of a pass: checks the user's WGSL, finds its uniforms, and writes it out again under
//! names that cannot collide with the renderer's.

use std::fmt::Write;
use std::sync::Arc;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Handle, Module, Span, Type, TypeInner};

use super::error::Outcome;
use super::expression::{is_identifier, tokens};
use super::preprocess::Expanded;
use super::property::Declared;
use super::{MaterialError, MaterialErrorKind};
use crate::limits::{MAX_PASS_TEXTURES, MAX_PASS_UNIFORMS};
use crate::mesh::shading::Program;
use crate::spelling::{Suggestion, nearest};

const INTERFACE: &str = include_str!("../../shaders/fragment.wgsl");
const ENTRY: &str =
    "@fragment fn glyphfx_entry() -> @location(0) vec4<f32> { return shade(Fragment()); }";
const SIGNATURE: &str = "the shader needs 'fn shade(in: Fragment) -> vec4<f32>'";
/// The renderer's shader knows these as `user_` and the name.
const LINKED: [&str; 3] = ["shade", "coverage_at", "distance_at"];

pub(super) struct Compiled {
    pub program: Arc<Program>,
    /// The name of each vector of values, and how many of its numbers count.
    pub uniforms: Vec<(String, usize)>,
    pub textures: Vec<String>,
}

/// `implied` are the properties that declare a uniform or a texture, unless the shader does.
pub(super) fn compile(
    shader: &Expanded,
    properties: &[Declared],
    implied: &[&Declared],
    is_used: impl Fn(&str) -> bool,
) -> Outcome<Compiled> {
    let mut compiler = Compiler {
        shader,
        names: properties.iter().map(|property| &*property.uniform).collect(),
        source: shader.text.clone(),
        declarations: Vec::new(),
    };
    let (used, unused): (Vec<_>, Vec<_>) =
        implied.iter().partition(|property| is_used(&property.uniform));
    compiler.declare(&used);
    let mut module = compiler.parse()?;
    let (mut uniforms, mut textures, mut loader) = (Vec::new(), Vec::new(), String::new());
    compiler.bind(&mut module, &mut uniforms, &mut textures, &mut loader)?;
    for property in unused {
        match (property.uniform.clone(), property.implied_size()) {
            (name, _)
                if textures.contains(&name) || uniforms.iter().any(|(known, _)| *known == name) => {
            }
            (name, 0) => textures.push(name),
            uniform => uniforms.push(uniform),
        }
    }
    let limits = [
        ("uniforms in a pass", uniforms.len(), MAX_PASS_UNIFORMS),
        ("textures in a pass", textures.len(), MAX_PASS_TEXTURES),
    ];
    if let Some((what, _, limit)) = limits.into_iter().find(|(_, count, limit)| count > limit) {
        return Err(shader.fault(None, MaterialErrorKind::PastLimit { what, limit }));
    }
    // Errors should have the user's names, so it is checked both before and after they change.
    compiler.validate(&module)?;
    module.entry_points.clear();
    rename(&mut module);
    let written = naga::back::wgsl::write_string(
        &module,
        &compiler.validate(&module)?,
        naga::back::wgsl::WriterFlags::empty(),
    );
    let written = written.map_err(|error| compiler.fault([], error.to_string()))?;
    // The writer adds a pair of brackets for each operator, and the device's parser limits their depth.
    naga::front::wgsl::parse_str(&written).map_err(|error| {
        compiler.fault([], format!("an expression is too long: {}", error.message()))
    })?;
    let wgsl = LINKED[1..].iter().fold(written, |wgsl, name| {
        wgsl.replace(&format!("fn user_{name}("), &format!("fn unused_{name}("))
    });

    let sampling = |name: &String| {
        properties
            .iter()
            .find(|property| property.uniform == *name)
            .map(|property| property.sampling)
    };
    let samplings = textures.iter().map(|name| sampling(name).unwrap_or_default()).collect();
    let wgsl = format!("{wgsl}\nfn user_load(address: u32) {{\n{loader}}}\n");
    Ok(Compiled { program: Arc::new(Program { wgsl, samplings }), uniforms, textures })
}

struct Compiler<'a> {
    shader: &'a Expanded<'a>,
    /// The shader, what its properties declare, and the interface.
    source: String,
    /// Those of the properties.
    names: Vec<&'a str>,
    /// Where each of those declarations lies, and its property's name and place.
    declarations: Vec<(std::ops::Range<usize>, &'a Declared)>,
}

impl<'a> Compiler<'a> {
    fn declare(&mut self, implied: &[&'a Declared]) {
        let mut known = self.shader.global_variables();
        self.source.push('\n');
        for &property in implied {
            let (name, start) = (&property.uniform, self.source.len());
            if known.insert(name) {
                _ = match property.implied_size() {
                    0 if known.contains(&*format!("{name}_sampler")) => {
                        writeln!(self.source, "var {name}: texture_2d<f32>;")
                    }
                    0 => writeln!(
                        self.source,
                        "var {name}: texture_2d<f32>; var {name}_sampler: sampler;"
                    ),
                    1 => writeln!(self.source, "var<uniform> {name}: f32;"),
                    size => writeln!(self.source, "var<uniform> {name}: vec{size}<f32>;"),
                };
                self.declarations.push((start..self.source.len(), property));
            }
        }
        self.source.extend([INTERFACE, ENTRY]);
    }

    /// At the first of `spans` that the user wrote.
    fn fault(&self, spans: impl IntoIterator<Item = Span>, message: String) -> MaterialError {
        let offsets: Vec<_> =
            spans.into_iter().filter_map(|span| Some(span.to_range()?.start)).collect();
        let own = offsets.iter().copied().find(|&offset| offset < self.shader.text.len());
        let declared = self
            .declarations
            .iter()
            .find(|(range, _)| offsets.iter().any(|offset| range.contains(offset)));
        match (own, declared) {
            (None, Some((_, property))) => MaterialErrorKind::Shader(format!(
                "'{}' cannot be a uniform: {message}",
                property.uniform
            ))
            .at(property.position),
            (None, None)
                if offsets
                    .first()
                    .is_some_and(|&offset| offset >= self.source.len() - ENTRY.len()) =>
            {
                self.shader.fault(None, MaterialErrorKind::Shader(SIGNATURE.into()))
            }
            _ => self.shader.fault(own, MaterialErrorKind::Shader(message)),
        }
    }

    fn parse(&self) -> Outcome<Module> {
        // What follows the shader must not be blamed for the brace that it left open.
        let alone = || {
            naga::front::wgsl::parse_str(&self.shader.text)
                .err()
                .filter(|error| error.message().starts_with("expected"))
        };
        let module = naga::front::wgsl::parse_str(&self.source).map_err(|error| {
            let error = alone().unwrap_or(error);
            let end = self.shader.text.trim_end().len().saturating_sub(1) as u32;
            let within = |span: Span| {
                span.to_range()
                    .filter(|range| range.is_empty())
                    .map_or(span, |_| Span::new(end, end + 1))
            };
            let message =
                [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("; ");
            let undefined = message
                .strip_prefix("no definition in scope for identifier: `")
                .and_then(|rest| rest.split('`').next());
            let known = tokens(&self.source)
                .map(|(_, word)| word)
                .filter(|word| is_identifier(word) && Some(*word) != undefined);
            let hint =
                undefined.and_then(|name| nearest(name, self.names.iter().copied().chain(known)));
            let message = format!("{message}{}", Suggestion(hint));
            self.fault(error.labels().map(|(span, _)| within(span)), message)
        })?;
        if let Some((handle, _)) = module.overrides.iter().next() {
            return Err(self.fault(
                [module.overrides.get_span(handle)],
                "use a macro instead of an override".into(),
            ));
        }
        Ok(module)
    }

    fn validate(&self, module: &Module) -> Outcome<naga::valid::ModuleInfo> {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(
            |error| {
                let causes = std::iter::successors(
                    Some(error.as_inner() as &dyn std::error::Error),
                    |cause| cause.source(),
                );
                let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                self.fault(
                    spans.into_iter().rev(),
                    causes.last().map(|cause| readable(&cause.to_string())).unwrap_or_default(),
                )
            },
        )
    }

    /// Makes each uniform a private variable that `loader` fills from the records, and numbers the textures.
    fn bind(
        &self,
        module: &mut Module,
        uniforms: &mut Vec<(String, usize)>,
        textures: &mut Vec<String>,
        loader: &mut String,
    ) -> Outcome<()> {
        let is_image = |ty: Handle<Type>| {
            let (kind, dim) = (naga::ScalarKind::Float, naga::ImageDimension::D2);
            module.types[ty].inner
                == TypeInner::Image {
                    dim,
                    arrayed: false,
                    class: naga::ImageClass::Sampled { kind, multi: false },
                }
        };
        let images = module.global_variables.iter().filter(|(_, global)| is_image(global.ty));
        textures.extend(images.filter_map(|(_, global)| global.name.clone()));

        for (handle, global, &span) in module.global_variables.iter_mut_span() {
            let (name, inner) =
                (global.name.clone().unwrap_or_default(), &module.types[global.ty].inner);
            let fault = |message: &str| self.fault([span], message.to_owned());
            let texture = |name: &str| {
                textures.iter().position(|known| known == name).map(|index| 2 * index as u32)
            };
            let binding = match (global.space, inner) {
                _ if global.binding.is_some() => {
                    return Err(fault("leave out @group and @binding; they are assigned for you"));
                }
                (AddressSpace::Private, _) => None,
                (AddressSpace::Uniform, _) => {
                    let mut load = |name: &str, ty: Handle<Type>| {
                        load(name, &module.types[ty].inner, uniforms)
                    };
                    let value = match inner {
                        TypeInner::Struct { members, .. } => {
                            let parts: Option<Vec<_>> = members
                                .iter()
                                .map(|member| load(member.name.as_deref()?, member.ty))
                                .collect();
                            parts.map(|parts| {
                                format!("{}({})", private_name("type", global.ty), parts.join(", "))
                            })
                        }
                        _ => load(&name, global.ty),
                    };
                    let value = value.ok_or_else(|| {
                        fault("a uniform must be a number, a vector, or a struct of those")
                    })?;
                    _ = writeln!(loader, "    {} = {value};", private_name("variable", handle));
                    global.space = AddressSpace::Private;
                    None
                }
                (_, TypeInner::Sampler { comparison: false }) => {
                    let binding = name.strip_suffix("_sampler").and_then(texture);
                    Some(binding.ok_or_else(|| fault("a sampler must be named after its texture, as noise_sampler is after noise"))? + 1)
                }
                _ => Some(texture(&name).ok_or_else(|| {
                    fault("a global must be private, a uniform, a texture_2d<f32> or a sampler")
                })?),
            };
            global.binding = binding.map(|binding| naga::ResourceBinding { group: 2, binding });
        }
        Ok(())
    }
}

/// A message of the validator, with WGSL's names for types and without the numbers of its own nodes.
fn readable(message: &str) -> String {
    if message.contains("None does not match") {
        return "the function can end without returning a value".into();
    }
    let scalars = [
        ("Float, width: 4", "f32"),
        ("Sint, width: 4", "i32"),
        ("Uint, width: 4", "u32"),
        ("Bool, width: 1", "bool"),
    ];
    let mut text = message.to_owned();
    for (fields, name) in scalars {
        let scalar = format!("Scalar {{ kind: {fields} }}");
        for (size, count) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            text = text.replace(
                &format!("Vector {{ size: {size}, scalar: {scalar} }}"),
                &format!("vec{count}<{name}>"),
            );
        }
        text = text.replace(&format!("Scalar({scalar})"), name);
    }
    let is_node =
        |word: &&str| word.trim_start_matches("Some(").starts_with('[') && word.contains(']');
    text.split(' ').filter(|word| !is_node(word)).collect::<Vec<_>>().join(" ")
}

/// Adds a uniform, and returns the expression for its value.
fn load(name: &str, inner: &TypeInner, uniforms: &mut Vec<(String, usize)>) -> Option<String> {
    let (size, scalar) = match *inner {
        TypeInner::Scalar(scalar) => (1, scalar),
        TypeInner::Vector { size, scalar } => (size as usize, scalar),
        _ => return None,
    };
    let scalars = [
        (naga::Scalar::F32, "f32"),
        (naga::Scalar::I32, "i32"),
        (naga::Scalar::U32, "u32"),
        (naga::Scalar::BOOL, "bool"),
    ];
    let (_, scalar) = scalars.into_iter().find(|(known, _)| *known == scalar)?;
    let ty = if size == 1 { scalar.to_owned() } else { format!("vec{size}<{scalar}>") };
    uniforms.push((name.to_owned(), size));
    Some(format!("{ty}(record_floats(address + {}u).{})", uniforms.len() - 1, &"xyzw"[..size]))
}

/// It does not end in a digit, after which the writer would add to it.
fn private_name<T>(kind: &str, handle: Handle<T>) -> String {
    format!("user_{}_{kind}", handle.index())
}

fn rename(module: &mut Module) {
    for (handle, function) in module.functions.iter_mut() {
        let linked = LINKED.iter().find(|name| function.name.as_deref() == Some(name));
        function.name = Some(
            linked.map_or_else(|| private_name("function", handle), |name| format!("user_{name}")),
        );
    }
    module
        .global_variables
        .iter_mut()
        .for_each(|(handle, global)| global.name = Some(private_name("variable", handle)));
    module
        .constants
        .iter_mut()
        .for_each(|(handle, constant)| constant.name = Some(private_name("constant", handle)));
    let is_users = |(_, ty): &(_, &Type)| {
        ty.name.as_ref().is_some_and(|name| name != "Fragment" && !name.starts_with("__"))
    };
    let renamed = module.types.iter().filter(is_users).map(|(handle, ty)| {
        (handle, Type { name: Some(private_name("type", handle)), ..ty.clone() })
    });
    for (handle, ty) in renamed.collect::<Vec<_>>() {
        module.types.replace(handle, ty);
    }
}
