//! Prints a crate's public API, an item to a line, from the rustdoc JSON file that it is given.

/// What every type has, or what the `impl` line above it says already.
const NOISE: [&str; 14] = [
    "Freeze for ",
    "Unpin for ",
    "UnwindSafe for ",
    "StructuralPartialEq for ",
    "::clone(&self)",
    "::cmp(&self",
    "::default() ",
    "::deserialize<",
    "::eq(&self",
    "::fmt(&self",
    "::from_str(",
    "::hash<",
    "::partial_cmp(&self",
    "::serialize<",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("name a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let lines = api.items().map(ToString::to_string);
    lines.filter(|line| !NOISE.iter().any(|noise| line.contains(noise))).for_each(|line| println!("{line}"));
    Ok(())
}
