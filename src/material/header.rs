//! Who made an effect, and for which version of the format. The fields are those of DirectX's standard annotations.

use std::fmt;

use super::MaterialErrorKind;
use super::error::Outcome;
use super::yaml::{Node, optional};

/// A version of the effect file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// Files of another one are refused.
    pub major: u32,
    /// It adds to the format, so files of a newer one are refused.
    pub minor: u32,
    /// It only clarifies, so any will do.
    pub revision: u32,
}

impl Version {
    /// The newest that this release reads.
    pub const CURRENT: Self = Self { major: 1, minor: 0, revision: 0 };

    fn read(node: Node) -> Outcome<Self> {
        let parts: Vec<_> = if node.is_list() {
            node.list()?.map(Node::text).collect::<Outcome<_>>()?
        } else {
            node.text()?.split('.').collect()
        };
        let numbers: Option<Vec<_>> = parts.iter().map(|part| part.trim().parse().ok()).collect();
        let Some(&[major, minor, revision]) = numbers.as_deref() else {
            return Err(node.invalid("major.minor.revision, such as 1.0.0"));
        };
        let version = Self { major, minor, revision };
        let is_known =
            major == Self::CURRENT.major && Self { revision: 0, ..version } <= Self::CURRENT;
        if is_known {
            Ok(version)
        } else {
            Err(MaterialErrorKind::UnsupportedVersion(version).at(node.position()))
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.major, self.minor, self.revision)
    }
}

/// The `effect` section of an effect file. What it leaves out is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// That of the format.
    pub version: Version,
    /// Who made the effect.
    pub author: String,
    /// What it was made with.
    pub authoring_software: String,
    /// One path such as `/text/neon`, as written. Its case does not count.
    pub category: String,
    /// Who owns it.
    pub company: String,
    /// What it does.
    pub description: String,
    /// What to show a user who asks for help.
    pub help: String,
    /// The file's own revision.
    pub revision: String,
}

impl Header {
    /// The version is read first, since a newer file's keys may mean nothing to this release.
    pub(super) fn read(root: Node) -> Outcome<Self> {
        let find = |parent, key| {
            let found = Node::entries(parent)?.find(|entry| entry.name.eq_ignore_ascii_case(key));
            Outcome::Ok(found)
        };
        let missing =
            |parent: Node| MaterialErrorKind::Missing("effect.version").at(parent.key_position);
        let section = find(root, "effect")?;
        let version = optional(
            optional(section, |section| find(section, "version"))?.flatten(),
            Version::read,
        )?;
        root.table(["effect", "macros", "passes"])?;
        let section = section.ok_or_else(|| missing(root))?;
        let [_, texts @ ..] = section.table([
            "version",
            "author",
            "authoringSoftware",
            "category",
            "company",
            "description",
            "help",
            "revision",
        ])?;
        let [author, authoring_software, category, company, description, help, revision] = texts
            .map(|node| optional(node, Node::text).map(|text| text.unwrap_or_default().to_owned()));
        Ok(Self {
            version: version.ok_or_else(|| missing(section))?,
            author: author?,
            authoring_software: authoring_software?,
            category: category?,
            company: company?,
            description: description?,
            help: help?,
            revision: revision?,
        })
    }
}
