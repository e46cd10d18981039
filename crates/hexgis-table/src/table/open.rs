//! Setting the table up from its file, its map or the demo encounter.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use hexgis_core::{Map, Problem, text};
use tokio::sync::watch;

use super::{
    Snapshot, Table, Writer,
    change::{Change, Record, State},
    source::{Source, map_fingerprint},
    store::{Door, Store},
};
use crate::{
    Options, Start,
    game::{Game, Menu},
    pieces::Token,
    secrets::{Keys, fingerprint, new_id},
};

const DEMO_MAP: &str = include_str!("../../demo/keep.hexmap");
const DEMO_TOKENS: &str = include_str!("../../demo/tokens.json");

impl Table {
    pub(crate) fn open(options: Options, warnings: &mut Vec<Problem>) -> Result<(Self, Door), Problem> {
        let Options { map, file, start, host, plugins, chart, choice, rules, .. } = options;
        let (map, path) = match map {
            Some((map, path)) => (map, Some(path)),
            None => (text::read(DEMO_MAP)?.map, None),
        };
        let mut store = Store::open(&file.map_or_else(|| usual_file(path.as_deref()), Ok)?)?;
        let (source, map) = (path.as_deref().map(Source::new), Arc::new(map));
        let (door, mut state) = match if start == Start::Afresh { None } else { store.load()? } {
            Some(saved) => saved,
            None => (Door { keys: Keys::new()?, port: None }, first_state(&map, source.is_none())?),
        };
        let changes = take_up_map(&mut state, map, source.as_ref(), start, warnings)?;
        let menu = Menu::new(host, plugins, chart, choice);
        // A slip in the chart's flags is told now, and not when someone first switches to the chart.
        if menu.choice != Default::default() {
            menu.load(Options::CHART, &state.map)?;
        }
        let game = choose_game(&menu, rules, &mut state, warnings)?;
        warnings.extend(game.gaps(&state.map));
        let snapshot = Snapshot::new(state, Arc::new(game), None, &[], source.as_ref())?;
        store.save_door(&door)?;
        store.save(&snapshot.state, &changes)?;
        let writer = Mutex::new(Writer { store, history: Default::default() });
        let current = watch::Sender::new(Arc::new(snapshot));
        Ok((Self { menu, source, writer, current, upload: Mutex::default() }, door))
    }
}

/// One file for each map, out of the way so that nobody shares its keys with the map.
fn usual_file(map: Option<&Path>) -> Result<PathBuf, Problem> {
    let folder = hexgis_host::internal::data_folder().ok_or_else(|| {
        Problem::new("there is no home folder to keep the table in").with_fix("name a file with --table")
    })?;
    let name = map.map_or("demo".into(), |path| {
        let whole = path.canonicalize().unwrap_or_else(|_| path.into());
        let stem: String = whole.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        format!("{stem}-{}", &fingerprint(&[whole.as_os_str().as_encoded_bytes()])[..12])
    });
    Ok(folder.join("tables").join(format!("{name}.hextable")))
}

fn first_state(map: &Arc<Map>, is_demo: bool) -> Result<State, Problem> {
    let mut tokens = BTreeMap::new();
    if is_demo {
        let listed: Vec<Token> = serde_json::from_str(DEMO_TOKENS).map_err(|error| Problem::new(error.to_string()))?;
        for token in listed {
            tokens.insert(new_id()?, token);
        }
    }
    let record = Record { rules: Menu::usual_for(map).into(), tokens, ..Record::default() };
    Ok(State { map: Arc::clone(map), record })
}

/// Puts the map as it was just read in place of the table's, if it has changed and no edit would be lost.
fn take_up_map(
    state: &mut State,
    map: Arc<Map>,
    source: Option<&Source>,
    start: Start,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Change>, Problem> {
    let as_read = map_fingerprint(&map);
    let has_changed = as_read != state.record.map_as_read;
    let is_taken_up = start == Start::ReloadMap || has_changed && !state.record.map_is_edited;
    if has_changed && !is_taken_up {
        let problem = Problem::new("the map has changed both in its file and on the table, which keeps its own");
        warnings.push(problem.with_fix("download the table's map to keep it, then start with --reload-map"));
        return Ok(Vec::new());
    }
    let changes = Vec::from_iter(is_taken_up.then_some(Change::Map { map, is_new: false }));
    state.apply(&changes)?;
    let (record, as_seen) = (&mut state.record, source.and_then(Source::as_seen));
    if is_taken_up || as_seen.is_some() {
        record.file_as_seen = as_seen;
    }
    record.map_is_edited &= !is_taken_up;
    record.map_as_read = as_read;
    Ok(changes)
}

fn choose_game(
    menu: &Menu,
    asked_for: Option<String>,
    state: &mut State,
    warnings: &mut Vec<Problem>,
) -> Result<Game, Problem> {
    let name = &mut state.record.rules;
    if let Some(asked_for) = asked_for {
        *name = asked_for;
        return menu.load(name, &state.map);
    }
    menu.load(name, &state.map).or_else(|problem| {
        let cause = format!("the table's rules `{name}` cannot be loaded: {}", problem.cause());
        *name = Menu::usual_for(&state.map).into();
        warnings.push(Problem::new(cause).with_fix(format!("it uses `{name}` until you give them with --rules")));
        menu.load(name, &state.map)
    })
}
