//! The `.map` files of The Battle for Wesnoth.

use hexgis_core::{Attribute, ColRow, Extent, Map, Numbering, Problem, Reading, Sheet, Style, Terrain};

use crate::{
    assemble::restyle,
    lines::{content_lines, numbered_lines},
    markup::WHOLE_COPY,
    vocabulary,
};

/// What the game's own codes are, by how they start. The first that fits counts.
const MEANINGS: [(&str, &[&str]); 19] = [
    ("Sea", &["Wo"]),
    ("Water", &["W"]),
    ("Marsh", &["S"]),
    ("Grass", &["G"]),
    ("Pavement", &["R", "I"]),
    ("Ice", &["Ai"]),
    ("Snow", &["A"]),
    ("Sand", &["D"]),
    ("Hills", &["H"]),
    ("Mountain", &["M"]),
    ("Castle", &["C", "K"]),
    ("Rough", &["U", "T", "^Dr", "^Uf", "^Tf"]),
    ("Impassable", &["X", "Q", "_", "^X", "^Q"]),
    ("Forest", &["^F", "F"]),
    ("Village", &["^V"]),
    ("Fields", &["^Gv"]),
    ("Fort", &["^K", "^C"]),
    ("Building", &["^Wm"]),
    ("Pavement", &["^B"]),
];

/// The commonest ground, which few other tables of short words would be full of.
const USUAL: [&str; 24] = [
    "Gg", "Gs", "Gd", "Gl", "Ww", "Wo", "Hh", "Ha", "Hd", "Mm", "Md", "Ms", "Re", "Rr", "Rd", "Rb", "Dd", "Ds", "Ss",
    "Aa", "Uu", "Xu", "Xo", "Iw",
];

fn is_header(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| ["border_size", "usage"].contains(&key.trim()))
}

/// A cell's starting position, base code and overlay code with its `^`.
fn parts(cell: &str) -> Option<(Option<&str>, &str, Option<&str>)> {
    let (start, codes) =
        cell.trim().rsplit_once(' ').map_or((None, cell.trim()), |(start, codes)| (Some(start.trim()), codes));
    let (base, overlay) = codes.find('^').map_or((codes, None), |at| (&codes[..at], Some(&codes[at..])));
    let is_code = |code: &str| {
        (2..=4).contains(&code.len())
            && code.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_/|\\".contains(&byte))
    };
    (is_code(base) && overlay.is_none_or(|overlay| is_code(&overlay[1..]))).then_some((start, base, overlay))
}

pub(crate) fn recognises(head: &str) -> bool {
    let Some(first) = content_lines(head).next() else { return false };
    let cells = || content_lines(head).take(2).flat_map(|line| line.trim_end_matches(',').split(',')).take(200);
    let is_usual = |cell: &&str| {
        parts(cell).is_some_and(|(_, base, overlay)| {
            overlay.is_some() || USUAL.contains(&&base[..2]) && vocabulary::meanings(base).is_empty()
        })
    };
    is_header(first)
        || first.matches(',').count() >= 2
            && 4 * cells().filter(|cell| parts(cell).is_some()).count() >= 3 * cells().count()
            && 3 * cells().filter(is_usual).count() > cells().count()
}

pub(crate) fn read(source: &str) -> Result<Reading, Problem> {
    let lines = numbered_lines(source).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let has_border = !lines.clone().any(|(_, line)| line.replace(' ', "") == "border_size=0");
    let rows: Vec<_> =
        lines.filter(|(_, line)| !is_header(line)).map(|(at, line)| (at, line.trim_end_matches(','))).collect();
    let width = rows.first().map_or(0, |(_, line)| line.split(',').count());
    let border = i32::from(has_border);
    let playable = |count: usize| i32::try_from(count).unwrap_or(i32::MAX) - 2 * border;
    let mut map = Map::new(Sheet::default(), Extent::of_size(playable(width), playable(rows.len())))?;
    let mut numbering = Numbering::with_digits(1);
    numbering.pattern = "{col},{row}".parse()?;
    map.set_numbering(numbering)?;
    for (row, &(number, line)) in (1 - border..).zip(&rows) {
        let count = line.split(',').count();
        if count != width {
            let problem = Problem::new(format!("this row has {count} hexes, and the first has {width}"));
            return Err(problem.with_fix(format!("if the file is cut short, {WHOLE_COPY}")).on_line(number));
        }
        for (col, cell) in (1 - border..).zip(line.split(',')) {
            read_cell(&mut map, ColRow::new(col, row), cell).map_err(|problem| problem.on_line(number))?;
        }
    }
    Ok(Reading::new(map, Vec::new()))
}

fn read_cell(map: &mut Map, at: ColRow, text: &str) -> Result<(), Problem> {
    let (start, base, overlay) = parts(text).ok_or_else(|| {
        Problem::new(format!("`{}` is not a terrain code", text.trim())).with_fix("write it as in Gg, Gs^Fp or 1 Ke")
    })?;
    if !map.extent().contains(at) {
        return Ok(());
    }
    let cell = map.sheet().cell(at);
    for code in [base].into_iter().chain(overlay) {
        let terrain = terrain(map, code)?;
        map.add_terrain(cell, terrain)?;
    }
    start.map_or(Ok(()), |side| {
        map.set_attribute(cell, Attribute::new("start", hexgis_core::Value::guess(side))).map(drop)
    })
}

fn terrain(map: &mut Map, code: &str) -> Result<Terrain, Problem> {
    match map.legend.find(code) {
        Some(id) if map.legend.name(id) == code => return Ok(id.into()),
        // Wesnoth tells codes apart by their case, and a legend does not.
        Some(_) if code.len() < 20 => return terrain(map, &format!("{code}'")),
        _ => {}
    }
    let id = map.legend.intern(code)?;
    let meaning = MEANINGS.iter().find(|(_, starts)| starts.iter().any(|start| code.starts_with(start)));
    restyle(map, id, Style::for_name(meaning.map_or(code, |(name, _)| name)));
    Ok(id.into())
}
