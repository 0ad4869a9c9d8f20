//! Skips quickly over the bytes of a text that need no closer look.

/// Like `position`, but testing whole blocks lets the compiler use vectors.
#[inline]
pub(crate) fn find(bytes: &[u8], is_it: impl Fn(u8) -> bool) -> Option<usize> {
    let blocks = bytes.as_chunks::<16>().0.iter();
    let start = 16
        * blocks
            .take_while(|block| block.iter().fold(0, |any, &byte| any | u8::from(is_it(byte))) == 0)
            .count();
    bytes[start..].iter().position(|&byte| is_it(byte)).map(|offset| start + offset)
}

/// Most prose is ASCII but for a few accents and quotation marks.
#[inline]
pub(crate) fn non_ascii(text: &str) -> impl Iterator<Item = char> {
    let mut rest = text.chars();
    std::iter::from_fn(move || {
        let text = rest.as_str();
        if text.as_bytes().first()?.is_ascii() {
            rest = text[find(text.as_bytes(), |byte| !byte.is_ascii())?..].chars();
        }
        rest.next()
    })
}
