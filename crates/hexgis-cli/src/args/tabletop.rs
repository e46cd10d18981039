//! The rules, the grid and what is on it, as `measure`, `area`, `aim` and `snap` take them.

use std::{ffi::OsString, path::PathBuf};

use clap::builder::PossibleValuesParser;
use hexgis_core::{
    Cell, Grid, Map, Point, Problem,
    internal::POSITION_LIMIT,
    rules::{Footprint, Rules, Ruleset, Scene, Token, Wall},
};
use serde_json::{Value, json};

use super::{
    ReadFlags,
    rules::{RulesFlags, key_and_value},
};
use crate::Console;

/// The rules and the grid.
#[derive(clap::Args)]
pub(crate) struct Game {
    #[command(flatten)]
    rules: RulesFlags,
    /// The grid [default: the map's, or else the ruleset's]
    #[arg(long, value_parser = PossibleValuesParser::new(Grid::ALL.map(Grid::name).into_iter().chain(["none"])))]
    grid: Option<String>,
    /// Play on this map: cells are its labels, and its walls and terrain count
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
}

/// What is on the grid.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "On the table")]
pub(crate) struct Pieces {
    /// A foe, as [NAME=]CELL[:size=N][:reach=L][:height=N][:flipped], such as ogre=4,2:size=2
    #[arg(long, value_name = "TOKEN")]
    foe: Vec<String>,
    /// A friend, written the same way
    #[arg(long, value_name = "TOKEN")]
    friend: Vec<String>,
    /// A wall through two or more points of the plane
    #[arg(long, value_name = "X,Y:X,Y")]
    wall: Vec<String>,
    /// A cell's terrain: a name in the ruleset, or a cost, such as 2,0=difficult
    #[arg(long, value_name = "CELL=TERRAIN", value_parser = key_and_value)]
    terrain: Vec<(String, String)>,
}

pub(crate) const FRIENDS: u32 = 0;
const FOES: u32 = 1;

/// Everything that a command plays with.
pub(crate) struct Tabletop {
    pub(crate) rules: Box<dyn Rules>,
    pub(crate) scene: Scene,
    pub(crate) map: Option<Map>,
    /// The walls that flags added, which no map shows.
    pub(crate) added_walls: Vec<Vec<Point>>,
    /// The name of each token, by its id.
    names: Vec<String>,
}

impl Game {
    pub(crate) fn set_up(&self, pieces: &Pieces, console: &Console) -> Result<Tabletop, Problem> {
        let rules = self.rules.load(console)?;
        let map = self.map.as_ref().map(|path| self.reading.open(path, console)).transpose()?;
        let grid = self.grid.as_ref().map(|name| name.parse::<Grid>().ok());
        let scene = match &map {
            Some(map) if grid.is_some_and(|grid| grid != Some(map.grid())) => {
                return Err(Problem::new(format!("the map's grid is {}", map.grid())).with_fix("leave out --grid"));
            }
            Some(map) => {
                console.warn(&rules.ruleset().warnings(map));
                Scene::from_map(map, rules.ruleset())?
            }
            None => Scene::new(grid.unwrap_or(rules.ruleset().grid())),
        };
        let mut table = Tabletop { rules, scene, map, added_walls: Vec::new(), names: Vec::new() };
        table.add_pieces(pieces)?;
        Ok(table)
    }
}

impl Tabletop {
    pub(crate) fn ruleset(&self) -> &Ruleset {
        self.rules.ruleset()
    }

    fn add_pieces(&mut self, pieces: &Pieces) -> Result<(), Problem> {
        for text in &pieces.wall {
            let points = text.split(':').map(plane_point).collect::<Result<Vec<_>, _>>()?;
            if points.len() < 2 {
                return Err(Problem::new(format!("the wall `{}` has one end", text.trim())).with_fix("write 2,-1:2,3"));
            }
            points.windows(2).try_for_each(|ends| self.scene.add_wall(Wall::new(ends[0], ends[1])))?;
            self.added_walls.push(points);
        }
        for (place, name) in &pieces.terrain {
            let ground = self.ruleset().ground(name)?;
            self.scene.set_ground(self.cell(place)?, ground)?;
        }
        for (texts, side, kind) in [(&pieces.foe, FOES, "foe"), (&pieces.friend, FRIENDS, "friend")] {
            for (index, text) in texts.iter().enumerate() {
                self.add_token(text, side, &format!("{kind} {}", index + 1))?;
            }
        }
        Ok(())
    }

    /// Puts a token on the table from its text, and gives its id.
    pub(crate) fn add_token(&mut self, text: &str, side: u32, unnamed: &str) -> Result<u32, Problem> {
        let mut parts = text.split(':');
        let first = parts.next().unwrap_or_default();
        let (name, place) = first.split_once('=').unwrap_or((unnamed, first));
        let mut token = Token::default();
        let mut flipped = false;
        for option in parts {
            match option.split_once('=').unwrap_or((option, "")) {
                ("size", size) => token.footprint = footprint(size)?,
                ("reach", reach) => token.reach = Some(self.ruleset().length(reach)?),
                ("height", height) => token.height = Some(number(height)?),
                ("flipped", "") => flipped = true,
                (key, _) => return Err(Problem::unknown("token option", key, ["size", "reach", "height", "flipped"])),
            }
        }
        (token.footprint.flipped, token.side) = (flipped, side);
        (token.at, token.level) = self.place(place, token.footprint)?;
        self.add(token, name.trim())
    }

    /// Puts a token on the table, and gives its id.
    pub(crate) fn add(&mut self, mut token: Token, name: &str) -> Result<u32, Problem> {
        token.id = self.names.len() as u32;
        self.scene.set_tokens([self.scene.tokens(), &[token]].concat())?;
        self.names.push(name.to_owned());
        Ok(token.id)
    }

    /// The centre and the level of a token whose anchor is at `CELL[,level]`.
    pub(crate) fn place(&self, text: &str, footprint: Footprint) -> Result<(Point, f64), Problem> {
        let whole = self.place_on_ground(text, footprint).map(|at| (at, 0.0));
        whole.or_else(|problem| match text.rsplit_once(',') {
            Some((cell, level)) if self.map.is_some() || cell.contains(',') => {
                Ok((self.place_on_ground(cell, footprint)?, number(level)?))
            }
            _ => Err(problem),
        })
    }

    fn place_on_ground(&self, text: &str, footprint: Footprint) -> Result<Point, Problem> {
        if self.scene.is_gridless() {
            plane_point(text)
        } else {
            Ok(footprint.centre(self.scene.grid(), self.cell(text)?))
        }
    }

    fn cell(&self, text: &str) -> Result<Cell, Problem> {
        if let Some(map) = &self.map {
            return map.cell(text.trim());
        }
        text.trim().parse().map_err(|_| {
            Problem::new(format!("`{}` is not a cell", text.trim()))
                .with_fix(format!("write two whole numbers within {POSITION_LIMIT} of zero, as in 3,-2, or give --map"))
        })
    }

    /// A cell as the user would write it.
    pub(crate) fn label(&self, cell: Cell) -> String {
        self.map.as_ref().map_or_else(|| cell.to_string(), |map| map.label(cell))
    }

    /// A cell in JSON: a label on a map, and otherwise `[x, y]`.
    pub(crate) fn json(&self, cell: Cell) -> Value {
        self.map.as_ref().map_or_else(|| json!(cell), |map| json!(map.label(cell)))
    }

    pub(crate) fn name(&self, token: u32) -> &str {
        &self.names[token as usize]
    }

    pub(crate) fn names(&self, tokens: &[u32]) -> Vec<&str> {
        tokens.iter().map(|&token| self.name(token)).collect()
    }

    /// A length with its unit, for a person.
    pub(crate) fn length(&self, length: f64) -> String {
        format!("{} {}", rounded(length, 2), self.ruleset().unit())
    }
}

pub(crate) fn rounded(value: f64, digits: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 10f64.powi(digits)).round() / 10f64.powi(digits) + 0.0
}

/// A point for a person, with enough digits to be typed back in.
pub(crate) fn point_text(point: Point) -> String {
    format!("{},{}", rounded(point.x, 9), rounded(point.y, 9))
}

pub(crate) fn number(text: &str) -> Result<f64, Problem> {
    text.trim().parse().map_err(|_| Problem::new(format!("`{}` is not a number", text.trim())))
}

pub(crate) fn plane_point(text: &str) -> Result<Point, Problem> {
    super::point(text).map_err(|fix| Problem::new(format!("`{}` is not a point", text.trim())).with_fix(fix))
}

/// A token's size: `2`, `0.5` or `2x3`.
pub(crate) fn footprint(text: &str) -> Result<Footprint, Problem> {
    let (width, length) = text.split_once('x').unwrap_or((text, text));
    let sizes = number(width).and_then(|width| Ok(Footprint::new(width, number(length)?)));
    let footprint = sizes.map_err(|problem| problem.with_fix("give a size in cells, such as 2 or 2x3"))?;
    footprint.cells(Grid::Square, Cell::default()).map(|_| footprint)
}

/// The program's arguments, with a space put before each one such as `-3,2`, which clap would take for a flag.
///
/// Letting a list of cells take hyphens instead would make it swallow every flag that follows it.
pub(crate) fn shield_negative_cells(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let command = arguments.iter().skip(1).filter_map(|word| word.to_str()).find(|word| !word.starts_with('-'));
    if matches!(command, Some("measure" | "area" | "aim" | "snap")) {
        for argument in &mut arguments {
            let text = argument.to_str().unwrap_or_default();
            if text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.')) {
                *argument = format!(" {text}").into();
            }
        }
    }
    arguments
}
