//! Splits markup into text, tags and attributes, without knowing what any of them mean.

use super::MarkupErrorKind::Expected;
use super::error::Fault;

/// The ampersand is first, so that escaping in this order escapes nothing twice.
const ENTITIES: [(&str, &str); 3] = [("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];

/// Makes `text` safe to put between tags, where it then stays text. It is not for attributes' values.
///
/// ```
/// use glyphfx::{Style, Text, escape_markup};
///
/// let name = "<size=999px>Bob";
/// let text = Text::from_markup(&format!("<b>{}</b> left", escape_markup(name)), &Style::default())?;
/// assert_eq!(text.as_str(), "<size=999px>Bob left");
/// # Ok::<(), glyphfx::MarkupError>(())
/// ```
pub fn escape_markup(text: &str) -> String {
    ENTITIES
        .iter()
        .fold(text.to_owned(), |text, (entity, character)| text.replace(character, entity))
}

/// A piece of the markup, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub offset: usize,
}

pub(super) enum Token<'a> {
    Text(&'a str),
    /// Its attributes follow, through [`Scanner::attribute`].
    Open(Word<'a>),
    Close(Word<'a>),
}

pub(super) struct Attribute<'a> {
    /// Empty in `<color=red>`.
    pub name: Word<'a>,
    /// Absent in `<extrude bevel>`.
    pub value: Option<Word<'a>>,
}

pub(super) struct Scanner<'a> {
    markup: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(markup: &'a str) -> Self {
        Self { markup, offset: 0 }
    }

    pub fn token(&mut self) -> Result<Option<Token<'a>>, Fault> {
        for (entity, character) in ENTITIES {
            if self.eat(entity) {
                return Ok(Some(Token::Text(character)));
            }
        }
        if self.eat("</") {
            let name = self.name("a tag's name after '</'")?;
            self.skip_spaces();
            self.expect(">", "'>' to end the closing tag")?;
            return Ok(Some(Token::Close(name)));
        }
        let rest = self.rest();
        if rest.strip_prefix('<').is_some_and(|tag| tag.starts_with(char::is_alphabetic)) {
            self.offset += 1;
            return Ok(Some(Token::Open(self.name("a tag's name")?)));
        }
        let mut is_first = true;
        let text =
            self.take_while(|c| std::mem::take(&mut is_first) || !matches!(c, '<' | '&')).text;
        Ok((!text.is_empty()).then_some(Token::Text(text)))
    }

    /// The open tag's next attribute, or `None` once its `>` is consumed.
    pub fn attribute(&mut self) -> Result<Option<Attribute<'a>>, Fault> {
        self.skip_spaces();
        if self.eat(">") || self.eat("/>") {
            return Ok(None);
        }
        let name = if self.rest().starts_with('=') {
            Word { text: "", offset: self.offset }
        } else {
            self.name("an attribute, or '>' to end the tag")?
        };
        self.skip_spaces();
        let value = if self.eat("=") { Some(self.value()?) } else { None };
        Ok(Some(Attribute { name, value }))
    }

    fn value(&mut self) -> Result<Word<'a>, Fault> {
        self.skip_spaces();
        // Word processors turn straight quotes into curly ones.
        for quotes in [&['"'][..], &['\''], &['“', '”'], &['‘', '’']] {
            if let Some(inside) = self.rest().strip_prefix(quotes) {
                let opening = self.offset;
                self.offset = self.markup.len() - inside.len();
                let value = self.take_while(|c| !quotes.contains(&c));
                let closing = self.rest().chars().next();
                self.offset +=
                    closing.ok_or(Expected("this quote to close").at(opening))?.len_utf8();
                return Ok(value);
            }
        }
        // A space belongs to the value within `rgb(0 0 0)`, and after a comma as in `1px, 2px`.
        let (mut parentheses, mut follows_comma) = (0, false);
        let mut value = self.take_while(|c| {
            parentheses += i32::from(c == '(') - i32::from(c == ')');
            follows_comma = c == ',' || (follows_comma && c.is_whitespace());
            c != '>' && (!c.is_whitespace() || parentheses > 0 || follows_comma)
        });
        // The slash of `<img src=coin/>` ends the tag.
        value.text = value.text.strip_suffix('/').unwrap_or(value.text);
        Ok(value)
    }

    fn name(&mut self, expected: &'static str) -> Result<Word<'a>, Fault> {
        let name = self.take_while(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if name.text.is_empty() { Err(Expected(expected).at(self.offset)) } else { Ok(name) }
    }

    fn expect(&mut self, literal: &str, expected: &'static str) -> Result<(), Fault> {
        if self.eat(literal) { Ok(()) } else { Err(Expected(expected).at(self.offset)) }
    }

    fn eat(&mut self, literal: &str) -> bool {
        let is_next = self.rest().starts_with(literal);
        self.offset += if is_next { literal.len() } else { 0 };
        is_next
    }

    fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> Word<'a> {
        let (rest, offset) = (self.rest(), self.offset);
        let text = &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        self.offset += text.len();
        Word { text, offset }
    }

    fn rest(&self) -> &'a str {
        &self.markup[self.offset..]
    }
}
