//! Showing results in the terminal.

pub mod animate;
pub mod table;

use anstyle::Style;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// A plan, ready to be printed or played.
pub struct Explanation {
    /// Stays on the screen throughout, under the title and the answer.
    pub heading: String,
    pub steps: Vec<String>,
    /// Whether each step replaces the last, or is a line below it.
    pub replaces: bool,
    /// Follows the last step.
    pub ending: String,
    /// The steps as plan text, one a line.
    pub plan: String,
}

/// The form of `noun` that goes with this `count`.
pub fn plural(noun: &str, count: u32) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
