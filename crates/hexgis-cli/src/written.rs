use std::{
    fmt,
    path::{Path, PathBuf},
};

use hexgis_core::Problem;
use serde::{Serialize, Serializer};

/// The files that a command wrote: `files` in JSON, and a line for a person unless there are none.
#[derive(Default)]
pub(crate) struct Written(pub(crate) Vec<PathBuf>);

impl Serialize for Written {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|file| file.to_string_lossy()))
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Of a Shapefile's many companions, only the file to open is worth naming.
        let is_shapefile =
            |file: &PathBuf| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shp"));
        let any_shapefile = self.0.iter().any(is_shapefile);
        let named = self.0.iter().filter(|file| !any_shapefile || is_shapefile(file));
        let names: Vec<_> = named.map(|file| file.to_string_lossy()).collect();
        if names.is_empty() { Ok(()) } else { writeln!(f, "Wrote {}", names.join(", ")) }
    }
}

/// For a command that starts a file which its user then fills.
pub(crate) fn refuse_existing(path: &Path) -> Result<(), Problem> {
    if !path.exists() {
        return Ok(());
    }
    let problem = Problem::new("the file is there already, and may hold your work");
    Err(problem.with_fix("name a new one, or delete it first").in_file(path))
}
