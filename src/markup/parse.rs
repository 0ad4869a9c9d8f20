//! Matches opening tags with closing ones, and collects the spans between them.

use super::attributes::Attributes;
use super::error::Fault;
use super::scanner::{Scanner, Token};
use super::tags::{Action, Tag};
use super::{MarkupAssets, MarkupError, MarkupErrorKind};
use crate::limits::MAX_MARKUP_DEPTH;
use crate::text::{Style, Text};

struct OpenTag {
    name: &'static str,
    offset: usize,
    style: Style,
}

impl OpenTag {
    fn not_closed(&self) -> Fault {
        MarkupErrorKind::NotClosed(self.name).at(self.offset)
    }
}

impl Text {
    /// Reads tags such as `outline`, `color`, `b` and `u`; `docs/markup.md` lists them. Text outside
    /// them has the style `base`. Pass text that users supply to [`Text::push`] instead, or through
    /// [`escape_markup`](crate::escape_markup).
    ///
    /// ```
    /// use glyphfx::{Style, Text};
    ///
    /// let markup = "<outline width=2px color=navy>1 &lt; <color=gold>2</color></outline>";
    /// let text = Text::from_markup(markup, &Style::default())?;
    /// assert_eq!(text.as_str(), "1 < 2");
    /// # Ok::<(), glyphfx::MarkupError>(())
    /// ```
    pub fn from_markup(markup: &str, base: &Style) -> Result<Self, MarkupError> {
        Self::from_markup_with(markup, base, &MarkupAssets::default())
    }

    /// Like [`from_markup`](Self::from_markup), with the images and materials that its tags name.
    pub fn from_markup_with(
        markup: &str,
        base: &Style,
        assets: &MarkupAssets,
    ) -> Result<Self, MarkupError> {
        parse(markup, base, assets).map_err(|fault| fault.locate(markup))
    }
}

fn parse(markup: &str, base: &Style, assets: &MarkupAssets) -> Result<Text, Fault> {
    let mut scanner = Scanner::new(markup);
    let (mut text, mut span) = (Text::new("", base), String::new());
    let mut open: Vec<OpenTag> = Vec::new();
    loop {
        let token = scanner.token()?;
        let style = open.last().map_or(base, |tag| &tag.style);
        if !matches!(token, Some(Token::Text(_))) {
            text.push(&span, style);
            span.clear();
        }
        match token {
            Some(Token::Text(piece)) => span.push_str(piece),
            Some(Token::Open(name)) => {
                let (tag, offset) = (Tag::named(name)?, name.offset - "<".len());
                let given =
                    Attributes::scan(&mut scanner, tag.name, offset, tag.attributes(), assets)?;
                match tag.action {
                    Action::Insert(make) => text.push_inline(make(&given)?, style),
                    Action::Restyle(_) if open.len() == MAX_MARKUP_DEPTH => {
                        return Err(MarkupErrorKind::TooDeep.at(offset));
                    }
                    Action::Restyle(apply) => {
                        let style = apply(&given, style.clone())?;
                        open.push(OpenTag { name: tag.name, offset, style });
                    }
                }
            }
            Some(Token::Close(name)) => {
                let tag = Tag::named(name)?;
                if !open.iter().rev().any(|outer| outer.name == tag.name) {
                    return Err(MarkupErrorKind::NotOpened(tag.name).at(name.offset - "</".len()));
                }
                if let Some(inner) = open.pop().filter(|inner| inner.name != tag.name) {
                    return Err(inner.not_closed());
                }
            }
            None => return open.last().map_or(Ok(text), |tag| Err(tag.not_closed())),
        }
    }
}
