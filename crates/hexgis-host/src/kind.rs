//! Telling the kinds of plugin apart.

use std::{fmt, fs, io::Read, path::Path};

use hexgis_core::Problem;

/// What a plugin is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A game that comes with hexgis.
    BuiltIn,
    /// A ruleset in a TOML file.
    Toml,
    /// A WebAssembly module, which runs in a sandbox.
    Wasm,
    /// A shared library, which runs with all of the user's rights.
    Native,
}

impl Kind {
    /// `built-in`, `toml`, `wasm` or `native`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BuiltIn => "built-in",
            Self::Toml => "toml",
            Self::Wasm => "wasm",
            Self::Native => "native",
        }
    }

    /// What a file is, by its first bytes.
    pub(crate) fn of_file(path: &Path) -> Result<Self, Problem> {
        const LIBRARIES: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
        let mut head = Vec::new();
        // A pipe can be read only once, and whatever cannot be read is reported when it is read in full.
        if path.is_file() {
            let _ = fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut head));
        }
        match Self::by_extension(path) {
            _ if head == b"\0asm" => Ok(Self::Wasm),
            // Each Windows linker writes its own third byte.
            _ if LIBRARIES.contains(&&head[..]) || matches!(head[..], [b'M', b'Z', _, 0]) => Ok(Self::Native),
            Some(kind @ (Self::Wasm | Self::Native)) if path.is_file() => {
                Err(Problem::new(format!("the file is named like a {kind} plugin, but is not one"))
                    .with_fix("build it or download it again"))
            }
            _ => Ok(Self::Toml),
        }
    }

    pub(crate) fn by_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "wasm" => Some(Self::Wasm),
            "so" | "dylib" | "dll" => Some(Self::Native),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
