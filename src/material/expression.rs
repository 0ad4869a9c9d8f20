//! Arithmetic and conditions, as in C: a pass's priority, and a shader's `#if`.

use std::iter::Peekable;

use super::MaterialErrorKind;
use crate::limits::MAX_EFFECT_DEPTH;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term<'a> {
    Number(f64),
    /// One of a macro's options. It can only be compared.
    Word(&'a str),
}

impl<'a> Term<'a> {
    pub fn of(text: &'a str) -> Self {
        if is_identifier(text) {
            Self::Word(text)
        } else {
            Self::Number(text.parse().unwrap_or(0.0))
        }
    }

    pub fn is_true(self) -> bool {
        self != Self::Number(0.0)
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(is_word_character)
}

/// Each word, number, operator and other character, with its offset.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = if is_word_character(first) {
            rest.find(|next| !(is_word_character(next) || (next == '.' && first.is_ascii_digit())))
                .unwrap_or(rest.len())
        } else {
            ["&&", "||", "==", "!=", "<=", ">=", "//", "/*", "*/"]
                .iter()
                .find(|pair| rest.starts_with(**pair))
                .map_or(first.len_utf8(), |_| 2)
        };
        let (offset, token) = (text.len() - rest.len(), &rest[..length]);
        rest = &rest[length..];
        Some((offset, token))
    })
}

const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*", "/", "%"]];

type Evaluated<'a> = Result<Term<'a>, MaterialErrorKind>;

pub(super) fn evaluate<'a>(
    text: &'a str,
    look_up: impl Fn(&'a str) -> Evaluated<'a>,
) -> Evaluated<'a> {
    let mut parser = Parser { tokens: tokens(text).map(|(_, token)| token).peekable(), look_up };
    let term = parser.binary(0, 0)?;
    parser.tokens.next().map_or(Ok(term), |token| Err(expected("an operator", Some(token))))
}

fn expected(what: &str, found: Option<&str>) -> MaterialErrorKind {
    MaterialErrorKind::Syntax(found.map_or(format!("expected {what} at the end"), |token| {
        format!("expected {what}, not '{token}'")
    }))
}

struct Parser<I: Iterator, F> {
    tokens: Peekable<I>,
    look_up: F,
}

impl<'a, I: Iterator<Item = &'a str>, F: Fn(&'a str) -> Evaluated<'a>> Parser<I, F> {
    fn binary(&mut self, level: usize, depth: usize) -> Evaluated<'a> {
        let Some(operators) = PRECEDENCE.get(level) else {
            return self.unary(depth);
        };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(operator) = self.tokens.next_if(|token| operators.contains(token)) {
            left = apply(left, operator, self.binary(level + 1, depth)?)?;
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Evaluated<'a> {
        if depth > MAX_EFFECT_DEPTH {
            return Err(MaterialErrorKind::PastLimit {
                what: "levels of nesting",
                limit: MAX_EFFECT_DEPTH,
            });
        }
        match self.tokens.next() {
            Some("!") => apply(Term::Number(0.0), "==", self.unary(depth + 1)?),
            Some(sign @ ("-" | "+")) => apply(Term::Number(0.0), sign, self.unary(depth + 1)?),
            Some("(") => {
                let inner = self.binary(0, depth + 1)?;
                self.tokens
                    .next_if_eq(&")")
                    .map(|_| inner)
                    .ok_or_else(|| expected("')'", self.tokens.next()))
            }
            Some(name) if is_identifier(name) => (self.look_up)(name),
            token => token
                .and_then(|token| token.parse().ok())
                .map(Term::Number)
                .ok_or_else(|| expected("a number or a name", token)),
        }
    }
}

fn apply<'a>(left: Term<'a>, operator: &str, right: Term<'a>) -> Evaluated<'a> {
    Ok(Term::Number(match (operator, left, right) {
        ("||", ..) => f64::from(left.is_true() || right.is_true()),
        ("&&", ..) => f64::from(left.is_true() && right.is_true()),
        ("==", ..) => f64::from(left == right),
        ("!=", ..) => f64::from(left != right),
        (_, Term::Word(word), _) | (_, _, Term::Word(word)) => {
            return Err(expected("a number", Some(word)));
        }
        ("/" | "%", _, Term::Number(0.0)) => {
            return Err(MaterialErrorKind::Syntax("division by zero".into()));
        }
        (_, Term::Number(a), Term::Number(b)) => match operator {
            "<" => f64::from(a < b),
            ">" => f64::from(a > b),
            "<=" => f64::from(a <= b),
            ">=" => f64::from(a >= b),
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => (a / b).trunc(),
            _ => a % b,
        },
    }))
}
