//! Choices that users write by name.

use crate::Problem;

/// Defines an enum whose values have one spelling in files, JSON and flags, and perhaps some synonyms.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $text:literal $(| $synonym:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every value, in an order that is only ever added to.
            $vis const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name used in files and flags.
            $vis const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Problem;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::internal::position($what, name, &[$(&[$text $(, $synonym)*]),+]).map(|index| Self::ALL[index])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub use __named as named;

/// Stores each type as the text that its `Display` writes and its `FromStr` reads.
#[cfg(feature = "rules")]
macro_rules! serde_as_text {
    ($($name:ident),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

#[cfg(feature = "rules")]
pub(crate) use serde_as_text;

/// Which list of spellings holds `given`.
pub fn position(what: &str, given: &str, spellings: &[&[&str]]) -> Result<usize, Problem> {
    spellings
        .iter()
        .position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(given.trim())))
        .ok_or_else(|| unknown(what, given, &mut spellings.iter().map(|names| names[0])))
}

/// Reads yes or no.
#[cfg(feature = "rules")]
pub(crate) fn answer(given: &str) -> Result<bool, Problem> {
    position("answer", given, &[&["false", "no"], &["true", "yes"]]).map(|index| index == 1)
}

/// [`Problem::unknown`], compiled once for all its callers.
pub(crate) fn unknown(what: &str, given: &str, known: &mut dyn Iterator<Item = &str>) -> Problem {
    Problem::unknown(what, given, known)
}
