//! An effect file, a zero byte, and its shader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut files = input.splitn(2, |&byte| byte == 0);
    let [yaml, wgsl] = [files.next(), files.next()].map(Option::unwrap_or_default);
    glyphfx_fuzz::effect_of(yaml, wgsl).and_then(|effect| glyphfx_fuzz::apply(&effect, b"{}"));
});
