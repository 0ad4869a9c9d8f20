//! One string as a priority, a target's swizzle, a migration's source and a condition.

#![no_main]

libfuzzer_sys::fuzz_target!(|expression: &str| {
    let quoted = format!("'{}'", expression.replace('\'', "''"));
    for (key, condition) in [
        (format!("priority: {quoted}"), "1"),
        (format!("properties: {{ a: {{ value: [1, 2], target: {quoted} }} }}"), "1"),
        (
            format!(
                "properties: {{ a: [1, 2] }}, migrations: {{ properties: {{ a: {{ formerlySerializedAs: {quoted} }} }} }}"
            ),
            "1",
        ),
        (String::new(), expression),
    ] {
        let yaml =
            format!("{{ effect: {{ version: 1.0.0 }}, passes: [{{ shader: a.wgsl, {key} }}] }}");
        let wgsl = format!(
            "#if {condition}\n#endif\nvar<uniform> params: vec4f;\nfn shade(in: Fragment) -> vec4f {{ return params; }}"
        );
        let json = br#"{"macros": {"M": "y"}, "properties": {"old": [1, 2, 3], "params": 4}}"#;
        glyphfx_fuzz::effect_of(yaml.as_bytes(), wgsl.as_bytes())
            .and_then(|effect| glyphfx_fuzz::apply(&effect, json));
    }
});
