//! Labels, entries, lengths, colours and the other small notations. Each that is printed reads back.

#![no_main]

use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

use hexgis_core::{
    Cell, Colour, Grid, Hex, Length, Pattern, Square,
    rules::{Coverage, Diagonals, Ground, Ruleset, SnapPoints},
    text,
    travel::Fraction,
};
use hexgis_fuzz::{accepted, texts};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [written, settings] = texts(data);
    reads_back::<Cell>(&written);
    reads_back::<Colour>(&written);
    reads_back::<Coverage>(&written);
    reads_back::<Diagonals>(&written);
    reads_back::<Grid>(&written);
    reads_back::<Hex>(&written);
    reads_back::<Length>(&written);
    reads_back::<Pattern>(&written);
    reads_back::<SnapPoints>(&written);
    reads_back::<Square>(&written);
    match written.parse::<Fraction>() {
        // So fine a fraction is printed to three decimals.
        Ok(fine) if fine.parts().1 > 100 => {
            assert!((fine.to_string().parse::<f64>().unwrap() - fine.to_f64()).abs() < 0.000_501);
        }
        _ => reads_back::<Fraction>(&written),
    }
    accepted(written.parse::<Ground>());
    assert!(accepted(Ruleset::default().length(&written)).is_none_or(f64::is_finite));

    let map = text::read(&settings).ok().map(|reading| reading.map);
    accepted(text::read_places(&written.split('|').collect::<Vec<_>>(), map.as_ref(), &mut Vec::new()));
    if let Some(map) = map
        && let Some(place) = accepted(map.place(&written))
        && place.cells().into_iter().all(|cell| map.contains(cell))
    {
        assert_eq!(map.place(&map.label(place)), Ok(place));
    }
});

fn reads_back<T: FromStr + Display + PartialEq + Debug>(written: &str) {
    if let Ok(value) = written.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value), "{}", std::any::type_name::<T>());
    }
}
