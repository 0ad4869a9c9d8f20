//! The types that attributes have, and how each is written.

use crate::effects::{OutlineAlign, Preset};
use crate::limits::MAX_EXTRUDE_STEPS;
use crate::motions::AlongPath;
use crate::spelling::nearest;
use crate::text::{Blend, Color, Length, Mapping};

/// A type that an attribute can have.
pub(super) trait Value: Sized {
    const EXPECTED: &'static str;

    fn read(text: &str) -> Option<Self>;

    fn nearest(_text: &str) -> Option<&'static str> {
        None
    }
}

impl Value for Length {
    const EXPECTED: &'static str = "a length such as 2px, 0.1em or 0";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Value for [Length; 2] {
    const EXPECTED: &'static str = "two lengths such as 2px,0.1em";

    fn read(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',').or_else(|| text.split_once(' '))?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }
}

impl Value for Color {
    const EXPECTED: &'static str = "a CSS colour";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn nearest(text: &str) -> Option<&'static str> {
        let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
        let is_name = !text.is_empty() && text.chars().all(char::is_alphabetic);
        nearest(text, names.chain(["transparent"])).filter(|_| is_name)
    }
}

impl Value for bool {
    const EXPECTED: &'static str = "true or false";

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(true) } else { text.to_ascii_lowercase().parse().ok() }
    }

    fn nearest(text: &str) -> Option<&'static str> {
        nearest(text, ["true", "false"])
    }
}

pub(super) struct Steps(pub u32);

impl Value for Steps {
    const EXPECTED: &'static str = "a whole number from 1 to 1024";

    fn read(text: &str) -> Option<Self> {
        const { assert!(MAX_EXTRUDE_STEPS == 1024, "the message states the limit") };
        text.parse().ok().filter(|steps| (1..=MAX_EXTRUDE_STEPS).contains(steps)).map(Self)
    }
}

/// A length that is not negative.
pub(super) struct Distance(pub Length);

impl Value for Distance {
    const EXPECTED: &'static str = "a length such as 2px, 0.1em or 0, and not negative";

    fn read(text: &str) -> Option<Self> {
        Length::read(text).filter(|length| length.to_px(1.0) >= 0.0).map(Self)
    }
}

pub(super) struct Weight(pub f32);

impl Value for Weight {
    const EXPECTED: &'static str = "a number from 1 to 1000, normal or bold";

    fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "normal" => Some(400.0),
            "bold" => Some(700.0),
            number => number.parse().ok().filter(|weight| (1.0..=1000.0).contains(weight)),
        }
        .map(Self)
    }
}

impl Value for String {
    const EXPECTED: &'static str = "a name";

    fn read(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| text.to_owned())
    }
}

/// Tags with values, separated by commas.
pub(super) struct Settings<T>(pub Vec<(String, T)>);

impl<T> Settings<T> {
    fn read_each(text: &str, read: impl Fn(&str) -> Option<(&str, T)>) -> Option<Self> {
        let setting = |text: &str| {
            read(text.trim())
                .filter(|(tag, _)| tag.len() == 4)
                .map(|(tag, value)| (tag.to_owned(), value))
        };
        text.split(',').map(setting).collect::<Option<_>>().map(Self)
    }
}

impl Value for Settings<f32> {
    const EXPECTED: &'static str = "axes with values, such as wght=700,wdth=80";

    fn read(text: &str) -> Option<Self> {
        Self::read_each(text, |setting| {
            let (axis, value) = setting.split_once('=')?;
            Some((axis.trim(), value.trim().parse().ok().filter(|value: &f32| value.is_finite())?))
        })
    }
}

impl Value for Settings<u32> {
    const EXPECTED: &'static str = "features such as tnum,-liga,salt=2";

    fn read(text: &str) -> Option<Self> {
        Self::read_each(text, |setting| match setting.split_once('=') {
            Some((tag, value)) => Some((tag.trim(), value.trim().parse().ok()?)),
            None => Some(
                setting
                    .strip_prefix('-')
                    .map_or((setting.trim_start_matches('+'), 1), |tag| (tag, 0)),
            ),
        })
    }
}

impl Value for f32 {
    const EXPECTED: &'static str = "a number";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f32| number.is_finite())
    }
}

impl Value for AlongPath {
    const EXPECTED: &'static str =
        "an SVG path of some length and without exponents, such as 'M 0 0 Q 100 -50 200 0'";

    fn read(text: &str) -> Option<Self> {
        use lyon::extra::parser::{ParserOptions, PathParser, Source};
        // lyon takes every number for finite, and an arc's work grows with its radius. It also draws
        // without a first move.
        let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
        if !text.trim_start().starts_with(['M', 'm'])
            || text.contains(['e', 'E'])
            || numbers.any(|digits| digits.parse().is_ok_and(|number: f32| number > 1e6))
        {
            return None;
        }
        let mut path = lyon::path::Path::builder();
        PathParser::new()
            .parse(&ParserOptions::DEFAULT, &mut Source::new(text.chars()), &mut path)
            .ok()?;
        Self::new(&path.build()).ok()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JoinName {
    Round,
    Mitre,
}

/// Makes a type readable as one of some names.
macro_rules! named_values {
    ($kind:ty, $expected:literal, $($name:literal => $value:ident),*) => {
        impl Value for $kind {
            const EXPECTED: &'static str = $expected;

            fn read(text: &str) -> Option<Self> {
                [$(($name, Self::$value)),*].into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| value)
            }

            fn nearest(text: &str) -> Option<&'static str> {
                nearest(text, [$($name),*])
            }
        }
    };
}

named_values!(Blend, "normal or add", "normal" => Normal, "add" => Additive, "additive" => Additive);
named_values!(JoinName, "round or mitre", "round" => Round, "mitre" => Mitre, "miter" => Mitre);
named_values!(
    Mapping, "glyph, line, span or block",
    "glyph" => Glyph, "line" => Line, "span" => Span, "block" => Block
);
named_values!(
    OutlineAlign, "outside, center or inside",
    "outside" => Outside, "center" => Center, "centre" => Center, "inside" => Inside
);
named_values!(
    Preset, "subtitle, map-halo, comic, neon or retro",
    "subtitle" => Subtitle, "map-halo" => MapHalo, "comic" => Comic, "neon" => Neon, "retro" => Retro
);
