//! Text Mapper text, alone or in a fenced block of an Obsidian note.

mod parse;

use std::collections::BTreeSet;

use hexgis_core::{
    Attribute, Cell, Colour, Edge, Grid, Lie, Map, Numbering, Parity, Place, Problem, Reading, Sheet, Style, Terrain,
};
use parse::{Line, Spot, Words};

use crate::{ReadOptions, assemble, lines::numbered_lines, markup};

const MOST_PATH_STEPS: usize = 5_000_000;

/// The words that only tint a hex.
const TINTS: [(&str, u32); 14] = [
    ("white", 0xffffff),
    ("light-grey", 0xdcddbe),
    ("grey", 0xafbc9e),
    ("gray", 0xafbc9e),
    ("dark-grey", 0x859d70),
    ("blue-green", 0x6f9487),
    ("light-green", 0xb7c18c),
    ("green", 0x8fb56a),
    ("dark-green", 0x6f9a52),
    ("light-soil", 0xebe785),
    ("soil", 0xb0b446),
    ("dark-soil", 0xc97457),
    ("red", 0xd98880),
    ("black", 0x555555),
];

/// The libraries that come with Text Mapper, which hold icons and no hexes.
const LIBRARIES: [&str; 8] =
    ["default", "gnomeyland", "apocalypse", "bright", "traveller", "dungeon", "gridmapper", "island"];

fn is_fence(line: &str) -> bool {
    line.strip_prefix("```")
        .or_else(|| line.strip_prefix("~~~"))
        .is_some_and(|kind| kind.trim_start_matches(['`', '~']).trim() == "text-mapper")
}

fn tint(word: &str) -> Option<Colour> {
    TINTS.iter().find(|(name, _)| *name == word).map(|(_, rgb)| Colour::hex(*rgb))
}

/// Whether the ends of a text have a line that the native text cannot have. With `by_tints`, a hex such as
/// `0101 dark-green trees` counts too.
pub(crate) fn recognises(ends: [&str; 2], by_tints: bool) -> bool {
    ends.into_iter().flat_map(numbered_lines).any(|(_, text)| match parse::line(text) {
        Line::Places(spots, words) => {
            let tinted = words.types.len() > 1 && tint(words.types[0]).is_some() && !text.contains(',');
            by_tints && (spots.len() > 2 || tinted)
        }
        Line::Drawing => !text.starts_with('<'),
        Line::Include(name) => name.contains('.'),
        Line::Option(name, _) => ["horizontal", "swap-even-odd", "coordinates-format"].contains(&name),
        Line::Licence(_) | Line::Attributes(..) => true,
        Line::Comment => false,
        Line::Unknown => is_fence(text),
    })
}

struct Entry<'a> {
    line: usize,
    spots: Vec<Spot>,
    words: Words<'a>,
}

#[derive(Default)]
struct Text<'a> {
    entries: Vec<Entry<'a>>,
    sheet: Sheet,
    label_format: Option<&'a str>,
    licence: Option<&'a str>,
    fills: Vec<(&'a str, Colour)>,
    warnings: Vec<Problem>,
}

pub(crate) fn read(source: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    let mut text = Text::new(source);
    text.keep_one_level(options.part.as_deref())?;
    let sheet = options.sheet(text.sheet);
    let (hexes, paths): (Vec<_>, Vec<_>) = text.entries.iter().partition(|entry| entry.spots.len() == 1);
    let steps = fill_gaps(sheet, &paths)?;
    let cells = hexes.iter().map(|hex| Place::from(sheet.cell(hex.spots[0].at)));
    let extent = assemble::extent_holding(sheet, cells.chain(steps.iter().flatten().map(|&edge| edge.into())))?;
    let mut map = Map::empty(sheet, extent)?;
    text.apply_settings(&mut map)?;
    for hex in hexes {
        read_hex(&mut map, hex).map_err(|problem| problem.on_line(hex.line))?;
    }
    for (path, steps) in paths.iter().zip(&steps) {
        read_path(&mut map, &path.words, steps).map_err(|problem| problem.on_line(path.line))?;
    }
    for &(word, colour) in &text.fills {
        if let Some(id) = map.legend.find(word) {
            let mut style = map.legend.style(id);
            style.colour = colour;
            map.legend.set_style(id, style);
        }
    }
    Ok(Reading::new(map, text.warnings))
}

impl<'a> Text<'a> {
    fn new(source: &'a str) -> Self {
        let mut text = Self::default();
        let fences: Vec<_> = numbered_lines(source).filter(|(_, line)| is_fence(line)).map(|(at, _)| at).collect();
        if let Some(&second) = fences.get(1) {
            let problem = Problem::new("only the note's first map is read").with_fix("put each in a file of its own");
            text.warnings.push(problem.on_line(second));
        }
        let lines = numbered_lines(source).skip(fences.first().copied().unwrap_or(0));
        for (number, line) in lines.take_while(|(_, line)| !line.starts_with("```") && !line.starts_with("~~~")) {
            text.take_in(number, line);
        }
        text
    }

    fn take_in(&mut self, number: usize, line: &'a str) {
        let mut warn = |cause: &str, fix: &str| self.warnings.push(Problem::new(cause).with_fix(fix).on_line(number));
        match parse::line(line) {
            Line::Places(spots, words) => self.entries.push(Entry { line: number, spots, words }),
            Line::Option("horizontal", _) => self.sheet.grid = Grid::HexPointy,
            Line::Option("swap-even-odd", _) => self.sheet.shifted = Parity::Odd,
            Line::Option("coordinates-format", format) => self.label_format = Some(format),
            Line::Licence(licence) => self.licence = Some(licence),
            Line::Attributes(word, attributes) => {
                let fill = attributes.split_whitespace().find_map(|pair| pair.strip_prefix("fill=\""));
                self.fills.extend(fill.and_then(|fill| Some((word, fill.trim_end_matches('"').parse().ok()?))));
            }
            Line::Include(name) => {
                let stem = name.rsplit('/').next().unwrap_or(name).trim_end_matches(".txt");
                if !LIBRARIES.contains(&stem) {
                    warn(&format!("`{name}` is not included"), "if it holds hexes, paste them in");
                }
            }
            Line::Unknown => warn("this line is skipped, as Text Mapper skips it", "a hex is `0101 forest`"),
            Line::Option(..) | Line::Drawing | Line::Comment => {}
        }
    }

    fn keep_one_level(&mut self, wanted: Option<&str>) -> Result<(), Problem> {
        let levels: Vec<_> =
            BTreeSet::from_iter(self.entries.iter().map(|entry| entry.spots[0].level)).into_iter().collect();
        let names: Vec<_> = levels.iter().map(u32::to_string).collect();
        let chosen = match wanted {
            Some(wanted) => levels
                .iter()
                .position(|level| wanted.parse() == Ok(*level))
                .ok_or_else(|| Problem::unknown("level", wanted, &names))?,
            None => {
                self.warnings.extend(assemble::other_parts("level", &names, 0));
                0
            }
        };
        self.entries.retain(|entry| entry.spots[0].level == levels[chosen]);
        Ok(())
    }

    fn apply_settings(&self, map: &mut Map) -> Result<(), Problem> {
        map.about.credit = self.licence.map(markup::without_tags).filter(|credit| !credit.is_empty());
        let dotted = self.entries.iter().flat_map(|entry| &entry.spots).any(|spot| spot.dotted);
        let stated = self.label_format.map(|format| format.replace("{X}", "{col}").replace("{Y}", "{row}"));
        if let Some(pattern) =
            stated.and_then(|format| format.parse().ok()).or(dotted.then_some("{col}.{row}".parse()?))
        {
            let mut numbering = Numbering::default();
            numbering.pattern = pattern;
            map.set_numbering(numbering)?;
        }
        Ok(())
    }
}

/// The steps of each path, with the gaps between waypoints filled as Text Mapper fills them: by whichever neighbour
/// is nearest in column and row numbers, and of equals the first clockwise from the north-west.
fn fill_gaps(sheet: Sheet, paths: &[&Entry]) -> Result<Vec<Vec<Edge>>, Problem> {
    let next = |from: Cell, goal: Spot| {
        let neighbours = [6, 1, 2, 3, 4, 5].into_iter().filter_map(|way| sheet.grid.compass_neighbour(from, way));
        let nearest = neighbours.min_by_key(|&cell| {
            let at = sheet.col_row(cell);
            i64::from(at.col - goal.at.col).pow(2) + i64::from(at.row - goal.at.row).pow(2)
        });
        sheet.grid.edge(from, nearest.filter(|_| from != sheet.cell(goal.at))?)
    };
    let mut left = MOST_PATH_STEPS;
    let steps = paths.iter().map(|path| {
        let legs = path.spots.windows(2).flat_map(|leg| {
            std::iter::successors(next(sheet.cell(leg[0].at), leg[1]), |edge| next(edge.facing(), leg[1]))
        });
        let steps: Vec<_> = legs.take(left + 1).collect();
        left = left.checked_sub(steps.len()).ok_or_else(|| {
            let problem = Problem::new(format!("the paths have over {MOST_PATH_STEPS} steps"));
            problem.with_fix("check this one's coordinates").on_line(path.line)
        })?;
        Ok(steps)
    });
    steps.collect()
}

fn read_hex(map: &mut Map, hex: &Entry) -> Result<(), Problem> {
    let cell = map.sheet().cell(hex.spots[0].at);
    let mut stack = map.terrain(cell).to_vec();
    for word in &hex.words.types {
        stack.push(hex_terrain(map, word)?);
    }
    // So that the base terrain is `trees`, and not the green behind them.
    stack.sort_by_key(|terrain| tint(map.legend.name(terrain.id)).is_some());
    map.set_terrain(cell, &stack)?;
    for attribute in attributes(&hex.words) {
        assemble::append(map, cell, attribute)?;
    }
    Ok(())
}

fn hex_terrain(map: &mut Map, word: &str) -> Result<Terrain, Problem> {
    let is_new = map.legend.find(word).is_none();
    let terrain = assemble::hex_terrain(map, word)?;

    let mut style = map.legend.style(terrain.id);
    if let Some(colour) = tint(word).filter(|_| is_new) {
        style = Style::for_name("Clear");
        style.colour = colour;
    } else if is_new && word.ends_with(|c: char| c.is_ascii_digit()) {
        // Marks such as `cliff0` to `cliff5` must not hide the ground.
        style.lie = Lie::Sits;
    }
    assemble::restyle(map, terrain.id, style);
    Ok(terrain)
}

fn attributes<'a>(words: &'a Words) -> impl Iterator<Item = Attribute> + 'a {
    let label = words.label.filter(|label| !label.trim().is_empty());
    let (link, name) =
        label.and_then(|label| label.split_once('|')).map_or((None, label), |(link, name)| (Some(link), Some(name)));
    let named = [name.map(|name| (Attribute::NAME, name)), link.map(|link| ("link", link))];
    named.into_iter().flatten().chain(words.pairs.iter().copied()).map(|(key, value)| Attribute::new(key, value))
}

fn read_path(map: &mut Map, words: &Words, steps: &[Edge]) -> Result<(), Problem> {
    let word = words
        .types
        .first()
        .ok_or_else(|| Problem::new("the path has no type").with_fix("write it as in `0101-0303 road`"))?;
    let terrain = assemble::line_terrain(map, word, Lie::Across)?;
    steps.iter().try_for_each(|&edge| map.add_path(edge.hexside(), terrain))?;
    let Some(middle) = steps.get(steps.len() / 2) else { return Ok(()) };
    attributes(words).try_for_each(|attribute| assemble::append(map, middle.hexside(), attribute))
}
