//! A text as lines.

/// How much of each end of a text is looked at to tell its format.
pub(crate) const GLANCE: usize = 1 << 16;

/// The whole lines at the start of a text.
pub(crate) fn head(source: &str) -> &str {
    let end = source.floor_char_boundary(GLANCE);
    if end == source.len() { source } else { &source[..source[..end].rfind(['\n', '\r']).unwrap_or(end)] }
}

/// The lines of a text, whichever of LF, CRLF and CR ends them, each after its number.
pub(crate) fn numbered_lines(source: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = source.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_blank)))
}

/// Blank space, with the marks that joining files and pasting from the web leave behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(crate) fn content_lines(source: &str) -> impl Iterator<Item = &str> + Clone {
    numbered_lines(source).map(|(_, line)| line).filter(|line| !line.is_empty() && !line.starts_with('#'))
}
