//! Text as people save it.

use std::ops::Range;

/// Whether `c` is white space, or one of the invisible marks that editors and web pages leave.
#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// Whether `c` ends a line.
#[inline]
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The lines of `text` that are not blank, without their indentation and padding.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_line_end).map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// The lines of `text` that are not blank, whole, each with its number. The first line is 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.split("\r\n").flat_map(|lines| lines.split(is_line_end));
    (1..).zip(all).filter(|(_, line)| !line.chars().all(is_blank))
}

/// Where `part`, which is a slice of `text`, lies in it.
#[must_use]
pub fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    start..start + part.len()
}

/// `text` with every character that could steer a terminal replaced by a visible one.
#[must_use]
pub fn visible(text: &str) -> String {
    let show = |c: char| match c {
        '\t' => ' ',
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(show).collect()
}

/// A piece of the input, made fit for a message: in backticks, [`visible`] and not too long.
#[must_use]
pub fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("`{}…`", visible(&text[..end])),
        None => format!("`{}`", visible(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_and_any_padding() {
        let text = "\u{feff}a\r\n\tb\u{a0}\r\r c\u{2028}d\n\n";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "d"]);
        assert_eq!(numbered_lines(text).map(|it| it.0).collect::<Vec<_>>(), [1, 2, 4, 5]);
    }

    #[test]
    fn quotes_are_short_and_harmless() {
        assert_eq!(quote("\x1b[2J\u{9b}\u{202e}"), "`␛[2J\u{fffd}\u{fffd}`");
        assert_eq!(quote(&"é".repeat(500)).chars().count(), 83);
    }
}
