//! MegaMek's `.board` files.

mod build;
mod parse;

use hexgis_core::{Cell, Problem, Reading};

/// A board's first line, comments aside, is one of its keywords without a colon.
pub(crate) fn recognises(source: &str) -> bool {
    parse::lines(source).map(parse::tokens).find(|tokens| !tokens.is_empty()).is_some_and(|tokens| {
        let is = |keyword: &str| tokens[0].eq_ignore_ascii_case(keyword);
        match tokens.get(1) {
            Some(second) if is("option") => second.starts_with("exit_roads"),
            Some(second) if is("size") || is("hex") => second.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
            Some(second) => !second.starts_with([':', '=']) && (is("tag") || is("description")),
            None => false,
        }
    })
}

pub(crate) fn read(source: &str) -> Result<Reading, Problem> {
    let mut warnings = Vec::new();
    let board = parse::board(source, &mut warnings)?;
    let map = build::map(&board, &mut warnings)?;
    Ok(Reading::new(map, warnings))
}

/// The line that gives each hex of a board.
pub(crate) fn cell_lines(source: &str) -> Vec<(Cell, usize)> {
    let Ok(board) = parse::board(source, &mut Vec::new()) else { return Vec::new() };
    let lines = board.hexes.iter().enumerate();
    lines.map(|(index, hex)| (board.blank.sheet().cell(board.position(index)), hex.line)).collect()
}
