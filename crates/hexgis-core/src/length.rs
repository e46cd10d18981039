use std::{fmt, str::FromStr};

use crate::Problem;

/// A length with its unit, as people write one: `500m`, `6 mi`, `20ft`.
///
/// ```
/// let spacing: hexgis_core::Length = "6 miles".parse()?;
/// assert_eq!(spacing.metres(), 9656.064);
/// assert_eq!(spacing.to_string(), "6mi");
/// # Ok::<(), hexgis_core::Problem>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    amount: f64,
    unit: &'static Unit,
}

#[derive(Debug, PartialEq)]
struct Unit {
    /// The symbol, then other spellings.
    names: &'static [&'static str],
    // Whole tenths of a millimetre, so that conversions such as 3 ft to 1 yd are exact.
    size: f64,
}

/// Far past any real length, and still finite in every unit.
pub(crate) const GREATEST_AMOUNT: f64 = 1e100;

const METRE: Unit = Unit { names: &["m", "metre", "metres", "meter", "meters"], size: 10_000.0 };
const UNITS: [Unit; 9] = [
    METRE,
    Unit { names: &["km", "kilometre", "kilometres", "kilometer", "kilometers"], size: 10_000_000.0 },
    Unit { names: &["cm"], size: 100.0 },
    Unit { names: &["mm"], size: 10.0 },
    Unit { names: &["in", "inch", "inches"], size: 254.0 },
    Unit { names: &["ft", "foot", "feet", "'"], size: 3_048.0 },
    Unit { names: &["yd", "yard", "yards"], size: 9_144.0 },
    Unit { names: &["mi", "mile", "miles"], size: 16_093_440.0 },
    Unit { names: &["nmi"], size: 18_520_000.0 },
];

fn find_unit(name: &str) -> Option<&'static Unit> {
    UNITS.iter().find(|unit| unit.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

impl Length {
    pub(crate) const KILOMETRE: Self = Self { amount: 1.0, unit: &UNITS[1] };

    /// A length in metres.
    pub const fn from_metres(amount: f64) -> Self {
        Self { amount, unit: &METRE }
    }

    /// The length in metres.
    pub fn metres(self) -> f64 {
        self.amount * self.unit.size / METRE.size
    }

    /// The length in the unit with this name, if there is one.
    pub fn in_unit(self, name: &str) -> Option<f64> {
        find_unit(name).map(|unit| self.amount * self.unit.size / unit.size)
    }

    pub(crate) fn divided_by(self, divisor: f64) -> Self {
        Self { amount: self.amount / divisor, ..self }
    }

    /// The number, as it was written.
    pub const fn amount(self) -> f64 {
        self.amount
    }

    /// The symbol of the unit that it was written in.
    pub const fn unit(self) -> &'static str {
        self.unit.names[0]
    }
}

impl FromStr for Length {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        let number = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '\'');
        let amount = number.trim().parse().ok().filter(|amount| (0.0..=GREATEST_AMOUNT).contains(amount));
        let amount = amount.ok_or_else(|| {
            Problem::new(format!("`{text}` is not a length")).with_fix(
                "write a number that is not negative, with a point for decimals, and a unit: 500m, 1.5km, 6mi",
            )
        })?;
        let name = &text[number.len()..];
        if name.is_empty() {
            return Err(Problem::new(format!("the length `{text}` has no unit"))
                .with_fix(format!("write {text}m, {text}km, {text}ft or {text}mi")));
        }
        let unit =
            find_unit(name).ok_or_else(|| Problem::unknown("unit", name, UNITS.iter().map(|unit| unit.names[0])))?;
        Ok(Self { amount, unit })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit())
    }
}
