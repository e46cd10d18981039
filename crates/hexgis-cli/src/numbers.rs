//! Numbers as a person reads them. JSON keeps every digit.

use hexgis_core::{Length, Point};

pub(crate) fn rounded(value: f64, digits: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 10f64.powi(digits)).round() / 10f64.powi(digits) + 0.0
}

/// A point, with enough digits to be typed back in.
pub(crate) fn point_text(point: Point) -> String {
    format!("{},{}", rounded(point.x, 9), rounded(point.y, 9))
}

/// A length to six figures.
pub(crate) fn length_text(length: Length) -> String {
    let amount = format!("{:.5e}", length.amount()).parse().unwrap_or(length.amount());
    format!("{amount}{}", length.unit())
}
